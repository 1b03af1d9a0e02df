package main

// Reads a JSON object of numbers and lists, and checks it against the layout.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	. "program/shared"
)

func realIn(text string) float64 {
	if text == "true" {
		return 1
	}
	value, err := strconv.ParseFloat(text, 64)
	if text != "false" && (err != nil || math.IsNaN(value) || math.IsInf(value, 0)) {
		Fail("`%s` is not a number.", text)
	}
	return value
}

// Lists within lists are read row by row, as one.
func flattened(value any) (texts []string) {
	items, isList := value.([]any)
	if !isList {
		return []string{fmt.Sprint(value)}
	}
	for _, item := range items {
		texts = append(texts, flattened(item)...)
	}
	return texts
}

// By name in lower case.
func readFile(path string) map[string][]string {
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(Must(os.ReadFile(path)), []byte("\uFEFF"))))
	decoder.UseNumber()
	var object map[string]any
	if err := decoder.Decode(&object); err != nil {
		Fail("%s is not a JSON object of numbers: %v.", path, err)
	}
	given := map[string][]string{}
	for name, value := range object {
		if _, isKnown := given[strings.ToLower(name)]; isKnown {
			Fail("%s has `%s` twice.", path, name)
		}
		given[strings.ToLower(name)] = flattened(value)
	}
	return given
}

// The row is: input NAME COUNT FRACTION LEAST MOST.
func checked(row, texts []string) (numbers []Number) {
	if len(texts) != integer(row[2]) {
		Fail("it takes %s values, and the file has %d.", row[2], len(texts))
	}
	fraction := integer(row[3])
	least, most := numberIn(row[4], fraction), numberIn(row[5], fraction)
	for _, text := range texts {
		number := numberIn(text, fraction)
		if isLess(number, least) || isLess(most, number) {
			Fail("%s is outside its range of %s to %s.", text, row[4], row[5])
		}
		numbers = append(numbers, number)
	}
	return numbers
}

func numbersFor(path string, row, given []string) (numbers []Number) {
	defer func() {
		if fault := recover(); fault != nil {
			Fail("%s, `%s`: %v", path, row[1], fault)
		}
	}()
	switch {
	case row[0] == "input":
		return checked(row, given)
	case row[0] == "fixed" && len(given) > 0:
		Fail("it is part of the program, and no input.")
	case row[0] == "fixed":
		for _, text := range row[3:] {
			numbers = append(numbers, numberIn(text, integer(row[2])))
		}
	case len(given) > 0 && !slices.EqualFunc(given, row[2:], func(a, b string) bool { return realIn(a) == realIn(b) }):
		Fail("it is plain, so the export fixed it. Export again to change it.")
	}
	return numbers
}

// Every value, under a name such as hours[2].
func readInputs(path string) map[string]Number {
	given, values := readFile(path), map[string]Number{"0": numberIn("0", 0)}
	for _, row := range layout {
		if !slices.Contains([]string{"input", "fixed", "public"}, row[0]) {
			continue
		}
		for i, number := range numbersFor(path, row, given[strings.ToLower(row[1])]) {
			values[fmt.Sprintf("%s[%d]", row[1], i)] = number
		}
		delete(given, strings.ToLower(row[1]))
	}
	for name := range given {
		Fail("%s: the program has no input `%s`.", path, name)
	}
	return values
}
