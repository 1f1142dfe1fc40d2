// Package rows searches sorted, tab-separated text in place, so that a table
// costs nothing to load and stays readable in an editor and in a diff.
package rows

import (
	"iter"
	"strings"
)

// Sorted is lines that each end in a line feed, in byte order. A line's key is
// the text before its first tab.
type Sorted string

// Find returns the fields that follow key, still joined by tabs.
func (s Sorted) Find(key string) (fields string, ok bool) {
	line, _, _ := strings.Cut(string(s[s.search(key):]), "\n")
	if found, fields, _ := strings.Cut(line, "\t"); found == key && key != "" {
		return fields, true
	}
	return "", false
}

// Prefixed yields the key and fields of each line whose key starts with prefix.
func (s Sorted) Prefixed(prefix string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(string(s[s.search(prefix):])) {
			key, fields, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
			if !strings.HasPrefix(key, prefix) || !yield(key, fields) {
				return
			}
		}
	}
}

// search returns the offset of the first line that does not sort before key.
func (s Sorted) search(key string) int {
	text := string(s)
	low, high := 0, len(text)
	for low < high {
		middle := (low + high) / 2
		// Lines that start below low sort before key; those that start from high on do not.
		if start := lineStart(text, middle); start < high && sortsBefore(text[start:], key) {
			low = start + 1
		} else {
			high = middle
		}
	}
	return lineStart(text, low)
}

// lineStart returns the first start of a line at or after an offset.
func lineStart(text string, at int) int {
	if at == 0 {
		return 0
	}
	if n := strings.IndexByte(text[at-1:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
}

// sortsBefore compares the first line of text without seeking its end: most lines differ from key at once.
func sortsBefore(text, key string) bool {
	for i := range len(key) {
		if i == len(text) || text[i] == '\n' {
			return true
		}
		if text[i] != key[i] {
			return text[i] < key[i]
		}
	}
	return false
}

// Split fills columns from tab-separated fields; missing ones are empty.
func Split(fields string, columns []string) {
	for i := range columns {
		columns[i], fields, _ = strings.Cut(fields, "\t")
	}
}
