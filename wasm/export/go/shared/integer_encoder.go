package shared

// if bfv
import (
	"math/big"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
)

// end
// if bgv
import (
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
)

// end

// Slot is a residue modulo the plaintext modulus.
type Slot = uint64

var encoder = bgv.NewEncoder(Parameters)

// Encode repeats the values along both rows, so that they agree however they are rotated.
func Encode(values []Slot) *rlwe.Plaintext {
	plain := bgv.NewPlaintext(Parameters, Parameters.MaxLevel())
	// if bfv
	// A product divides the scale by −Q modulo t. At this one it stays as it is, so no sum has to match two scales.
	scale := new(big.Int).Neg(Parameters.QBigInt())
	plain.Scale = Parameters.NewScale(scale.Mod(scale, big.NewInt(PlainModulus)))
	// end
	Check(encoder.Encode(Repeated(values, Parameters.MaxSlots()), plain))
	return plain
}

func Decode(plain *rlwe.Plaintext) []Slot {
	rows := make([]Slot, Parameters.MaxSlots())
	Check(encoder.Decode(plain, rows))
	return rows[:Slots]
}
