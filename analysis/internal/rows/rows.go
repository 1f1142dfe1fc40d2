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
		start := low + strings.LastIndexByte(text[low:(low+high)/2], '\n') + 1
		line, _, _ := strings.Cut(text[start:], "\n")
		if line < key {
			low = start + len(line) + 1
		} else {
			high = start
		}
	}
	return min(low, len(text))
}

// Split fills columns from tab-separated fields; missing ones are empty.
func Split(fields string, columns []string) {
	for i := range columns {
		columns[i], fields, _ = strings.Cut(fields, "\t")
	}
}
