package main

// Lattigo's parameters and encoders, shared by the client and the evaluator.

import (
	"math"
	"math/big"
	"math/bits"
	"runtime/debug"
	"strings"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
)

const (
	schemeBfv = iota
	schemeBgv
	schemeCkks
)

// Above a default scale of 2^53 Lattigo encodes in multiple precision, and above 2^64 it drops primes in pairs.
// Every ciphertext carries the plan's own scale, so the default decides nothing else.
const largestDefaultScale = 53

type parameters struct {
	scheme, threads, ringDegree uint32
	// A plaintext has this many slots, repeated to fill the row.
	slots                    int
	plainModulus             uint64
	scale                    float64
	primes, specialPrimes    []uint64
	relinearizes, bootstraps bool
	dropsPrimes              bool
	rotations                []int64
}

// Residues or, for CKKS, reals.
type slots struct {
	integers []int64
	reals    []float64
}

type context struct {
	parameters
	ring           *rlwe.Parameters
	integers       bgv.Parameters
	reals          ckks.Parameters
	integerEncoder *bgv.Encoder
	realEncoder    *ckks.Encoder
	bootstrapping  *bootstrapping.Parameters
}

func newContext(chosen parameters) *context {
	chosen.check()
	c := &context{parameters: chosen}
	logN := bits.TrailingZeros32(c.ringDegree)
	switch c.scheme {
	case schemeBfv, schemeBgv:
		literal := bgv.ParametersLiteral{LogN: logN, Q: c.primes, P: c.specialPrimes, PlaintextModulus: c.plainModulus}
		c.integers = must(bgv.NewParametersFromLiteral(literal))
		c.ring, c.integerEncoder = c.integers.GetRLWEParameters(), bgv.NewEncoder(c.integers)
	case schemeCkks:
		logScale := max(1, min(int(math.Round(math.Log2(c.scale))), largestDefaultScale))
		literal := ckks.ParametersLiteral{LogN: logN, Q: c.primes, P: c.specialPrimes, LogDefaultScale: logScale}
		c.reals = must(ckks.NewParametersFromLiteral(literal))
		c.ring, c.realEncoder = c.reals.GetRLWEParameters(), ckks.NewEncoder(c.reals)
	default:
		panic("Lattigo does not have this scheme")
	}
	if c.bootstraps {
		c.bootstrapping = newBootstrapCircuit(c.reals, c.logSlots())
	}
	return c
}

func libraryVersion() string {
	info, _ := debug.ReadBuildInfo()
	for _, module := range info.Deps {
		if strings.Contains(module.Path, "/lattigo/") {
			return "Lattigo " + strings.TrimPrefix(module.Version, "v")
		}
	}
	return "Lattigo"
}

// The primes of the largest modulus that any key is published under.
func (c *context) widestModulus() []uint64 {
	if c.bootstrapping != nil {
		return c.bootstrapping.BootstrappingParameters.QP()
	}
	return c.ring.QP()
}

// Lattigo's sparse packing, which repeats the values along the row, starts at two slots.
func (c *context) logSlots() int {
	return max(1, bits.TrailingZeros(uint(c.slots)))
}

func repeat[T any](values []T, count int) []T {
	row := make([]T, count)
	for slot := range row {
		row[slot] = values[slot%len(values)]
	}
	return row
}

// Both rows get the same values, so that they agree however they are rotated.
func (c *context) integerRows(residues []int64) []int64 {
	return repeat(residues, c.integers.MaxSlots())
}

// A BFV product divides the scale by −Q modulo t. At that very scale, s·s/s leaves it alone, and so no sum ever has
// to match two scales, which would multiply the noise by up to t. Dropping a prime divides both Q and the scale by it.
func (c *context) steadyScale() rlwe.Scale {
	scale := new(big.Int).Neg(c.ring.QBigInt())
	return c.integers.NewScale(scale.Mod(scale, new(big.Int).SetUint64(c.plainModulus)))
}

func (c *context) encodeReals(values []float64, level int, scale float64) *rlwe.Plaintext {
	plain := ckks.NewPlaintext(c.reals, level)
	plain.Scale, plain.LogDimensions.Cols = rlwe.NewScale(scale), c.logSlots()
	check(c.realEncoder.Encode(repeat(values, plain.Slots()), plain))
	// Decoding a sparse packing averages the repeats. The other libraries do not, so neither does this one.
	plain.LogDimensions = c.reals.LogMaxDimensions()
	return plain
}

func (c *context) encode(values slots) *rlwe.Plaintext {
	if c.scheme == schemeCkks {
		return c.encodeReals(values.reals, c.ring.MaxLevel(), c.scale)
	}
	plain := bgv.NewPlaintext(c.integers, c.ring.MaxLevel())
	if c.scheme == schemeBfv {
		plain.Scale = c.steadyScale()
	}
	check(c.integerEncoder.Encode(c.integerRows(values.integers), plain))
	return plain
}

func (c *context) decode(plain *rlwe.Plaintext) (values slots) {
	if c.scheme == schemeCkks {
		values.reals = make([]float64, c.slots)
		check(c.realEncoder.Decode(plain, values.reals))
		return values
	}
	// Decoding into signed integers would centre them, and by another rule than the language's.
	residues := make([]uint64, c.integers.MaxSlots())
	check(c.integerEncoder.Decode(plain, residues))
	for _, residue := range residues[:c.slots] {
		values.integers = append(values.integers, int64(residue))
	}
	return values
}
