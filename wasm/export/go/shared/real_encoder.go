package shared

import (
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
)

type Slot = float64

var encoder = ckks.NewEncoder(Parameters)

// EncodeAt packs the values sparsely, which repeats them along the row.
func EncodeAt(values []Slot, level int, scale float64) *rlwe.Plaintext {
	plain := ckks.NewPlaintext(Parameters, level)
	plain.Scale = rlwe.NewScale(scale)
	plain.LogDimensions.Cols = LogSlots
	Check(encoder.Encode(Repeated(values, 1<<LogSlots), plain))
	plain.LogDimensions = Parameters.LogMaxDimensions()
	return plain
}

// Encode is for an input.
func Encode(values []Slot) *rlwe.Plaintext {
	return EncodeAt(values, Parameters.MaxLevel(), Scale)
}

func Decode(plain *rlwe.Plaintext) []Slot {
	values := make([]Slot, Slots)
	Check(encoder.Decode(plain, values))
	return values
}
