// Package tomlfile reads TOML that people edit by hand, and adds to it without
// disturbing their comments and layout.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

const (
	maxSize       = 1 << 20
	byteOrderMark = "\uFEFF"
)

// File is a parsed TOML file.
type File struct {
	Values map[string]any

	mark string // the byte order mark, if the file starts with one
	body []byte // the rest
}

// Read parses the file at path. Its errors name the path and, where there is one, the line.
func Read(path string) (*File, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		// Reading a pipe or a device might never end.
		return nil, fmt.Errorf("%s: not a regular file", path)
	case info.Size() > maxSize:
		return nil, fmt.Errorf("%s: larger than the limit of 1 MiB", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// ReadOrEmpty is Read, but takes a missing file for an empty one.
func ReadOrEmpty(path string) (*File, error) {
	f, err := Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &File{}, nil
	}
	return f, err
}

// Parse parses data, and calls it name in errors.
func Parse(name string, data []byte) (*File, error) {
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return nil, fmt.Errorf("%s: not UTF-8 text; save it as UTF-8", name)
	}
	f := &File{body: data}
	if body, ok := bytes.CutPrefix(data, []byte(byteOrderMark)); ok {
		f.mark, f.body = byteOrderMark, body
	}
	if err := toml.Unmarshal(f.body, &f.Values); err != nil {
		reason := strings.TrimPrefix(err.Error(), "toml: ")
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := syntax.Position()
			if r := runeAt(f.body, line, column); r >= utf8.RuneSelf {
				// The library names only the first byte of a curly quote or a no-break space.
				reason = fmt.Sprintf("unexpected %#U; use plain spaces and straight quotation marks", r)
			}
			return nil, fmt.Errorf("%s:%d: %s", name, line, reason)
		}
		return nil, fmt.Errorf("%s: %s", name, reason)
	}
	return f, nil
}

// runeAt takes a line and a column in bytes, both from 1. It returns 0 if there is no such place.
func runeAt(body []byte, line, column int) rune {
	for text := range bytes.Lines(body) {
		if line--; line == 0 && column >= 1 && column <= len(text) {
			r, _ := utf8.DecodeRune(text[column-1:])
			return r
		}
	}
	return 0
}

// Line returns the line of a key, given as its parts: {"override", "0", "tone"} is
// the tone of the first [[override]]. A key inside an inline table or an array is
// placed at the key that holds it.
func (f *File) Line(key []string) int {
	var (
		parser        unstable.Parser
		table         []string
		repeats       = map[string]int{}
		best, longest int
	)
	for parser.Reset(f.body); parser.NextExpression(); {
		node := parser.Expression()
		parts, start, _ := keyOf(node)
		switch node.Kind {
		case unstable.Table:
			// [override.severity] belongs to the latest [[override]].
			if n := repeats[parts[0]]; n > 0 {
				parts = append([]string{parts[0], strconv.Itoa(n - 1)}, parts[1:]...)
			}
			table = parts
		case unstable.ArrayTable:
			name := strings.Join(parts, ".")
			parts = append(parts, strconv.Itoa(repeats[name]))
			repeats[name]++
			table = parts
		default:
			parts = append(table[:len(table):len(table)], parts...)
		}
		shared := 0
		for shared < min(len(parts), len(key)) && parts[shared] == key[shared] {
			shared++
		}
		if shared > longest {
			best, longest = start, shared
		}
	}
	return 1 + bytes.Count(f.body[:best], []byte("\n"))
}

// keyOf returns the parts of an expression's key, and the bytes that the key covers.
func keyOf(node *unstable.Node) (parts []string, start, end int) {
	for keys := node.Key(); keys.Next(); {
		part := keys.Node()
		if parts == nil {
			start = int(part.Raw.Offset)
		}
		end = int(part.Raw.Offset + part.Raw.Length)
		parts = append(parts, string(part.Data))
	}
	return parts, start, end
}
