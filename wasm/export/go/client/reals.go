package main

// The program's numbers, as text and in slots. CKKS takes them times a power of two that suits their size.

import (
	"fmt"
	"math"
)

type Number = float64

func isLess(a, b Number) bool {
	return a < b
}

func numberIn(text string, _ int) Number {
	return realIn(text)
}

func slotOf(value Number, fraction string) float64 {
	if fraction == "whole" {
		return value
	}
	return math.Ldexp(value, integer(fraction))
}

func shown(_ string, fraction int, digits []float64) string {
	return fmt.Sprint(math.Ldexp(digits[0], -fraction))
}
