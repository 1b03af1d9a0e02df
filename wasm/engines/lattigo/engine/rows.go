package main

// A row of slots is filled with the values, over and over.
func repeated[T any](values []T, count int) []T {
	row := make([]T, count)
	for slot := range row {
		row[slot] = values[slot%len(values)]
	}
	return row
}
