// Package rows searches sorted, tab-separated text in place, so that a table
// costs nothing to load and stays readable in an editor and in a diff.
package rows

import (
	"iter"
	"math"
	"strings"
	"sync/atomic"
)

// markSpacing is in bytes. A search reads about one such stretch of the text.
const markSpacing = 256

// Sorted is lines that each end in a line feed, in byte order. A line's key is
// the text before its first tab. It is safe for concurrent use.
type Sorted struct {
	text string
	// marks[i] is the opening of the first line from i*markSpacing on, or 0 until a search has needed it.
	// Unlike the text, they fit in the processor's cache.
	marks []atomic.Uint64
}

// New reads none of text.
func New(text string) Sorted { return Sorted{text, make([]atomic.Uint64, len(text)/markSpacing)} }

func (s Sorted) String() string { return s.text }

// Find returns the fields that follow key, still joined by tabs.
func (s Sorted) Find(key string) (fields string, ok bool) {
	line, _ := cut(s.text[s.search(key):], '\n')
	if found, fields := cut(line, '\t'); found == key && key != "" {
		return fields, true
	}
	return "", false
}

// Prefixed yields the key and fields of each line whose key starts with prefix.
func (s Sorted) Prefixed(prefix string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for rest := s.text[s.search(prefix):]; rest != "" && strings.HasPrefix(rest, prefix); {
			var line string
			line, rest = cut(rest, '\n')
			if key, fields := cut(line, '\t'); len(key) < len(prefix) || !yield(key, fields) {
				return
			}
		}
	}
}

// search returns the offset of the first line that does not sort before key.
func (s Sorted) search(key string) int {
	wanted := opening(key)
	low, high := 0, len(s.marks)
	for high-low > 1 {
		middle := (low + high) / 2
		if mark := s.mark(middle); mark < wanted || mark == wanted && sortsBefore(s.fromMark(middle), key) {
			low = middle
		} else {
			high = middle
		}
	}
	rest := s.fromMark(low)
	for rest != "" && sortsBefore(rest, key) {
		_, rest = cut(rest, '\n')
	}
	return len(s.text) - len(rest)
}

func (s Sorted) mark(i int) uint64 {
	mark := s.marks[i].Load()
	if mark == 0 {
		mark = math.MaxUint64 // past the last line
		if rest := s.fromMark(i); rest != "" {
			mark = opening(rest)
		}
		s.marks[i].Store(mark)
	}
	return mark
}

// fromMark returns the text from the line that mark i stands for.
func (s Sorted) fromMark(i int) string {
	if i == 0 {
		return s.text
	}
	_, rest := cut(s.text[i*markSpacing-1:], '\n')
	return rest
}

// opening packs a line's first eight bytes into a number that sorts as they do.
func opening(line string) (packed uint64) {
	for i := 0; i < min(8, len(line)) && line[i] != '\n'; i++ {
		packed |= uint64(line[i]) << (56 - 8*i)
	}
	return packed
}

// cut is strings.Cut for one byte, without its detours.
func cut(text string, separator byte) (before, after string) {
	if i := strings.IndexByte(text, separator); i >= 0 {
		return text[:i], text[i+1:]
	}
	return text, ""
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
		end := 0
		for end < len(fields) && fields[end] != '\t' { // too short to repay a call
			end++
		}
		columns[i], fields = fields[:end], fields[min(end+1, len(fields)):]
	}
}
