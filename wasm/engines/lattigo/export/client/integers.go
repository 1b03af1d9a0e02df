package main

// The program's numbers, as text and in slots. A fixed-point number is held as an integer times 2^-fraction.

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	. "program/shared"
)

type Number = *big.Int

func isLess(a, b Number) bool {
	return a.Cmp(b) < 0
}

func numberIn(text string, fraction int) Number {
	if exact, isWhole := new(big.Int).SetString(text, 10); isWhole {
		return exact.Lsh(exact, uint(fraction))
	}
	scaled := min(max(math.Ldexp(realIn(text), fraction), -0x1p300), 0x1p300)
	if fraction == 0 && scaled != math.Floor(scaled) {
		Fail("`%s` is not a whole number.", text)
	}
	number, _ := big.NewFloat(math.Floor(scaled)).Int(nil)
	return number
}

func slotOf(value Number, bit string) Slot {
	if bit != "whole" {
		return Slot(value.Bit(integer(bit)))
	}
	return new(big.Int).Mod(value, new(big.Int).SetUint64(Parameters.PlaintextModulus())).Uint64()
}

// centred gives the number nearest to zero that has a residue for each ring, by the Chinese remainder theorem.
func centred(residues []Slot) *big.Int {
	value, product := new(big.Int), big.NewInt(1)
	for i, ring := range Rings {
		modulus, step := new(big.Int).SetUint64(ring.PlaintextModulus), new(big.Int).SetUint64(residues[i])
		step.Sub(step, value).Mul(step, new(big.Int).ModInverse(product, modulus)).Mod(step, modulus)
		value.Add(value, step.Mul(step, product))
		product.Mul(product, modulus)
	}
	if isLess(product, new(big.Int).Lsh(value, 1)) {
		value.Sub(value, product)
	}
	return value
}

func shown(kind string, fraction int, digits []Slot) string {
	if kind == "centred" {
		return centred(digits).String()
	}
	if kind == "residue" {
		return fmt.Sprint(digits[0])
	}
	bits := ""
	for _, digit := range slices.Backward(digits) {
		if digit > 1 {
			Fail("A bit decrypted to neither 0 nor 1: its noise is too large.")
		}
		bits += fmt.Sprint(digit)
	}
	if kind == "binary" {
		return bits
	}
	value, _ := new(big.Int).SetString(bits, 2)
	if kind == "signed" && bits[0] == '1' {
		value.Sub(value, new(big.Int).Lsh(big.NewInt(1), uint(len(bits))))
	}
	if scaled, _ := value.Float64(); fraction > 0 {
		return fmt.Sprint(math.Ldexp(scaled, -fraction))
	}
	return value.String()
}
