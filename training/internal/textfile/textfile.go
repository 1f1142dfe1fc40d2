// Package textfile reads the lines of plain or gzipped text files.
package textfile

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxBytes bounds a file once unzipped: over a million pairs.
const maxBytes = 512 << 20

// Read returns all of a file's lines, so that an index gives a line's number. A name that ends in .gz is unzipped.
func Read(path string) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var reader io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if reader, err = gzip.NewReader(file); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(reader, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(data) > maxBytes {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MB", path, maxBytes>>20)
	}
	lines := strings.Split(strings.TrimSuffix(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n"), "\n")
	for i, line := range lines {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return nil, fmt.Errorf("%s:%d: not UTF-8 text; save the file as UTF-8", path, i+1)
		}
	}
	return lines, nil
}

// Lines returns a file's lines that are not blank.
func Lines(path string) ([]string, error) {
	lines, err := Read(path)
	return slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" }), err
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
