// Package textfile reads the lines of plain or gzipped UTF-8 files.
package textfile

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"
)

// Lines returns a file's lines that are not blank. A name that ends in .gz is unzipped.
func Lines(path string) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	var reader io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if reader, err = gzip.NewReader(file); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var lines []string
	for i, line := range strings.Split(strings.TrimPrefix(string(data), "\uFEFF"), "\n") {
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return nil, fmt.Errorf("%s: line %d is not UTF-8 text", path, i+1)
		}
		if strings.TrimSpace(line) != "" {
			lines = append(lines, strings.TrimSuffix(line, "\r"))
		}
	}
	return lines, nil
}

// Rows returns a tab-separated file's rows, each with at least the given number of columns.
func Rows(path string, columns int) ([][]string, error) {
	lines, err := Lines(path)
	if err != nil {
		return nil, err
	}
	rows := make([][]string, len(lines))
	for i, line := range lines {
		if rows[i] = strings.Split(line, "\t"); len(rows[i]) < columns {
			return nil, fmt.Errorf("%s: row %d has %d columns, not %d", path, i+1, len(rows[i]), columns)
		}
	}
	return rows, nil
}
