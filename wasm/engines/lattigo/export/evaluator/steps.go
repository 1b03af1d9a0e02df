package main

import (
	_ "embed"
	"slices"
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

type Table struct {
	steps         []Step
	variableCount int
}

// There is one for each ring. They are read once, before the clock starts.
var tables = func() (all []Table) {
	for ring := range Rings {
		all = append(all, tableFor(ring))
	}
	return all
}()

func tableFor(ring int) Table {
	var all []Step
	numbers := map[string]int{}
	for _, row := range Rows(stepsText) {
		step, colons := Step{call: row[0]}, 0
		differs := slices.Contains(row[slices.Index(row, ":")+1:], ":")
		for _, word := range row[1:] {
			switch {
			case word == ":":
				colons++
			case word == "=" || (differs && colons > 0 && colons != ring+1):
			case colons > 0:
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
	return Table{all, len(numbers)}
}
