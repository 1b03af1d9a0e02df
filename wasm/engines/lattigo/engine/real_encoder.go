package main

import (
	"math/bits"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
)

// RealEncoder turns reals into plaintexts of CKKS, and back.
type RealEncoder struct {
	parameters ckks.Parameters
	library    *ckks.Encoder
	slots      int
	inputScale float64
}

func NewRealEncoder(parameters ckks.Parameters, slots int, inputScale float64) *RealEncoder {
	return &RealEncoder{parameters, ckks.NewEncoder(parameters), slots, inputScale}
}

// LogSlots is that of Lattigo's sparse packing, which repeats the values along the row and starts at two slots.
func (e *RealEncoder) LogSlots() int {
	return max(1, bits.TrailingZeros(uint(e.slots)))
}

func (e *RealEncoder) EncodeAt(values []float64, level int, scale float64) *rlwe.Plaintext {
	plain := ckks.NewPlaintext(e.parameters, level)
	plain.Scale, plain.LogDimensions.Cols = rlwe.NewScale(scale), e.LogSlots()
	check(e.library.Encode(repeated(values, plain.Slots()), plain))
	// Decoding a sparse packing averages the repeats. The other libraries do not, so neither does this one.
	plain.LogDimensions = e.parameters.LogMaxDimensions()
	return plain
}

// Encode is for an input.
func (e *RealEncoder) Encode(values []float64) *rlwe.Plaintext {
	return e.EncodeAt(values, e.parameters.MaxLevel(), e.inputScale)
}

func (e *RealEncoder) Decode(plain *rlwe.Plaintext) []float64 {
	values := make([]float64, e.slots)
	check(e.library.Decode(plain, values))
	return values
}
