package main

// The program's numbers, as text and in slots. CKKS takes them as they are.

import "fmt"

type Number = float64

func isLess(a, b Number) bool {
	return a < b
}

func numberIn(text string, _ int) Number {
	return realIn(text)
}

func slotOf(value Number, _ string) float64 {
	return value
}

func shown(_ string, _ int, digits []float64) string {
	return fmt.Sprint(digits[0])
}
