package main

import (
	_ "embed"
	"strconv"

	. "program/shared"
)

type Step struct {
	call string
	// Each variable's name has become a number.
	variables []int
	// The constants, read in each way. Each call knows which it wants.
	integers []int64
	reals    []float64
	slots    []Slot
}

//go:embed steps.txt
var stepsText string

// They are read once, before the clock starts.
var steps, variableCount = func() (all []Step, count int) {
	numbers := map[string]int{}
	for _, row := range Rows(stepsText) {
		step, isConstant := Step{call: row[0]}, false
		for _, word := range row[1:] {
			switch {
			case word == "=" || word == ":":
				isConstant = word == ":"
			case isConstant:
				integer, _ := strconv.ParseInt(word, 10, 64)
				step.integers = append(step.integers, integer)
				step.reals = append(step.reals, Must(strconv.ParseFloat(word, 64)))
				// if bfv bgv
				step.slots = append(step.slots, Slot(integer))
				// end
			default:
				if _, isKnown := numbers[word]; !isKnown {
					numbers[word] = len(numbers)
				}
				step.variables = append(step.variables, numbers[word])
			}
		}
		all = append(all, step)
	}
	return all, len(numbers)
}()
