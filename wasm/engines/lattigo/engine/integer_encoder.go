package main

import (
	"math/big"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
)

// IntegerEncoder turns residues into plaintexts of BFV or BGV, and back.
type IntegerEncoder struct {
	parameters bgv.Parameters
	library    *bgv.Encoder
	slots      int
	isBfv      bool
}

func NewIntegerEncoder(parameters bgv.Parameters, slots int, isBfv bool) *IntegerEncoder {
	return &IntegerEncoder{parameters, bgv.NewEncoder(parameters), slots, isBfv}
}

// Encode repeats the values along both rows, so that they agree however they are rotated.
func (e *IntegerEncoder) Encode(residues []uint64) *rlwe.Plaintext {
	plain := bgv.NewPlaintext(e.parameters, e.parameters.MaxLevel())
	if e.isBfv {
		// A product divides the scale by −Q modulo t. At that very scale, s·s/s leaves it alone, so no sum has to match
		// two scales, which would multiply the noise by up to t. Dropping a prime divides both Q and the scale by it.
		scale := new(big.Int).Neg(e.parameters.QBigInt())
		plain.Scale = e.parameters.NewScale(scale.Mod(scale, new(big.Int).SetUint64(e.parameters.PlaintextModulus())))
	}
	check(e.library.Encode(repeated(residues, e.parameters.MaxSlots()), plain))
	return plain
}

// Decode gives residues from zero. Lattigo would centre signed integers, and by another rule than the language's.
func (e *IntegerEncoder) Decode(plain *rlwe.Plaintext) []uint64 {
	rows := make([]uint64, e.parameters.MaxSlots())
	check(e.library.Decode(plain, rows))
	return rows[:e.slots]
}
