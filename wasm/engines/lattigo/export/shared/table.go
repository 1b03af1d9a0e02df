package shared

import "strings"

// Rows reads a table that is compiled into a program: a row is a line of words, and `#` starts a comment.
func Rows(table string) (rows [][]string) {
	for line := range strings.Lines(table) {
		words, _, _ := strings.Cut(line, "#")
		if row := strings.Fields(words); len(row) > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}
