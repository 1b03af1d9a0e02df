package main

// Reads a JSON object of numbers and lists.

import (
	"encoding/json"
	"fmt"
	"strings"

	. "program/shared"
)

// Lists within lists are read row by row, as one.
func flattened(value any) (cells []Cell) {
	items, isList := value.([]any)
	if !isList {
		return []Cell{{text: fmt.Sprint(value)}}
	}
	for _, item := range items {
		cells = append(cells, flattened(item)...)
	}
	return cells
}

func readJSON(path, text string) Given {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var object map[string]any
	if err := decoder.Decode(&object); err != nil {
		Fail("%s is not a JSON object of numbers: %v.", path, err)
	}
	given := Given{}
	for name, value := range object {
		if _, isKnown := given[strings.ToLower(name)]; isKnown {
			Fail("%s has `%s` twice.", path, name)
		}
		given[strings.ToLower(name)] = flattened(value)
	}
	return given
}
