// Lattigo as its examples use it, with their parameter sets. e2e/bench/libraries.ts describes the arguments and the
// output.
package main

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/examples"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

type evaluator interface {
	Automorphism(in *rlwe.Ciphertext, element uint64, out *rlwe.Ciphertext) error
	MulRelin(a *rlwe.Ciphertext, b rlwe.Operand, out *rlwe.Ciphertext) error
	Rescale(in, out *rlwe.Ciphertext) error
}

// Returns the milliseconds of evaluation, and the last row decrypted.
func run(ring *rlwe.Parameters, plain *rlwe.Plaintext, with func(rlwe.EvaluationKeySet) evaluator) (float64, *rlwe.Plaintext) {
	depth, copies := must(strconv.Atoi(os.Args[2])), must(strconv.Atoi(os.Args[3]))
	generator := rlwe.NewKeyGenerator(ring)
	secret, public := generator.GenKeyPairNew()
	left := ring.GaloisElement(1)
	library := with(rlwe.NewMemEvaluationKeySet(generator.GenRelinearizationKeyNew(secret), generator.GenGaloisKeyNew(left, secret)))
	rows := make([]*rlwe.Ciphertext, copies)
	for i := range rows {
		rows[i] = must(rlwe.NewEncryptor(ring, public).EncryptNew(plain))
	}
	start := time.Now()
	for _, row := range rows {
		for range depth {
			turned := rlwe.NewCiphertext(ring, 1, row.Level())
			check(library.Automorphism(row, left, turned))
			check(library.MulRelin(row, turned, row))
			check(library.Rescale(row, row))
		}
	}
	return 1000 * time.Since(start).Seconds(), rlwe.NewDecryptor(ring, secret).DecryptNew(rows[copies-1])
}

func main() {
	scheme := os.Args[1]
	set := map[string]int{"4096": 0, "8192": 1, "16384": 2, "32768": 3}[os.Args[4]]
	var reals []float64
	var integers []uint64
	for _, word := range os.Args[5:] {
		reals = append(reals, must(strconv.ParseFloat(word, 64)))
		integers = append(integers, uint64(reals[len(reals)-1]))
	}
	if scheme == "ckks" {
		chosen := must(ckks.NewParametersFromLiteral(examples.CKKSComplexParams[set]))
		encoder, plain := ckks.NewEncoder(chosen), ckks.NewPlaintext(chosen, chosen.MaxLevel())
		check(encoder.Encode(reals, plain))
		ms, result := run(chosen.GetRLWEParameters(), plain, func(keys rlwe.EvaluationKeySet) evaluator {
			return ckks.NewEvaluator(chosen, keys)
		})
		check(encoder.Decode(result, reals))
		fmt.Println(ms, chosen.N(), reals[0])
		return
	}
	sets := map[string][]bgv.ParametersLiteral{"bfv": examples.BGVScaleInvariantParams, "bgv": examples.BGVParams}
	chosen := must(bgv.NewParametersFromLiteral(sets[scheme][set]))
	encoder, plain := bgv.NewEncoder(chosen), bgv.NewPlaintext(chosen, chosen.MaxLevel())
	check(encoder.Encode(integers, plain))
	ms, result := run(chosen.GetRLWEParameters(), plain, func(keys rlwe.EvaluationKeySet) evaluator {
		return bgv.NewEvaluator(chosen, keys, scheme == "bfv")
	})
	check(encoder.Decode(result, integers))
	fmt.Println(ms, chosen.N(), integers[0])
}
