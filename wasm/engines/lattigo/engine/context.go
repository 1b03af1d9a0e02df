package main

// Lattigo's parameters and encoders, shared by the client and the evaluator.

import (
	"math"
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
	integerEncoder *IntegerEncoder
	realEncoder    *RealEncoder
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
		c.ring, c.integerEncoder = c.integers.GetRLWEParameters(), NewIntegerEncoder(c.integers, c.slots, c.scheme == schemeBfv)
	case schemeCkks:
		logScale := max(1, min(int(math.Round(math.Log2(c.scale))), largestDefaultScale))
		literal := ckks.ParametersLiteral{LogN: logN, Q: c.primes, P: c.specialPrimes, LogDefaultScale: logScale}
		c.reals = must(ckks.NewParametersFromLiteral(literal))
		c.ring, c.realEncoder = c.reals.GetRLWEParameters(), NewRealEncoder(c.reals, c.slots, c.scale)
	default:
		panic("Lattigo does not have this scheme")
	}
	if c.bootstraps {
		c.bootstrapping = newBootstrapCircuit(c.reals, c.realEncoder.LogSlots())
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

func (c *context) integerRows(residues []int64) []int64 {
	return repeated(residues, c.integers.MaxSlots())
}

func (c *context) encode(values slots) *rlwe.Plaintext {
	if c.scheme == schemeCkks {
		return c.realEncoder.Encode(values.reals)
	}
	return c.integerEncoder.Encode(converted[uint64](values.integers))
}

func (c *context) decode(plain *rlwe.Plaintext) slots {
	if c.scheme == schemeCkks {
		return slots{reals: c.realEncoder.Decode(plain)}
	}
	return slots{integers: converted[int64](c.integerEncoder.Decode(plain))}
}

func converted[To, From int64 | uint64](values []From) (all []To) {
	for _, value := range values {
		all = append(all, To(value))
	}
	return all
}
