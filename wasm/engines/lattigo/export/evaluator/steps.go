package main

import (
	_ "embed"
	"slices"
	"strconv"

	. "program/shared"
)

type Step struct {
	call      string
	variables []string
	// The constants, read in each way. Each call knows which it wants.
	integers []int64
	reals    []float64
	slots    []Slot
}

//go:embed steps.txt
var stepsText string

// They are read once, before the clock starts.
var steps = func() (all []Step) {
	for _, row := range Rows(stepsText) {
		row = slices.DeleteFunc(row, func(word string) bool { return word == "=" })
		step := Step{call: row[0], variables: row[1:]}
		if colon := slices.Index(row, ":"); colon >= 0 {
			step.variables = row[1:colon]
			for _, word := range row[colon+1:] {
				integer, _ := strconv.ParseInt(word, 10, 64)
				step.integers = append(step.integers, integer)
				step.reals = append(step.reals, Must(strconv.ParseFloat(word, 64)))
				// if bfv bgv
				step.slots = append(step.slots, Slot(integer))
				// end
			}
		}
		all = append(all, step)
	}
	return all
}()
