package main

import (
	"fmt"
	"strings"

	"reword/analysis"
)

const byteOrderMark = "\uFEFF"

// An input is one file, or standard input, ready to be checked.
type input struct {
	path          string // as the user knows it
	text          string
	parts         []part
	unknownFormat bool
	settings      analysis.Settings
	checker       *analysis.Checker
}

// A part is the whole input or, with --lines, one line of it.
type part struct {
	*analysis.Document
	offset int
}

func (in *input) parse(format analysis.Format, byLine bool) error {
	whole, err := analysis.Parse(in.text, format) // also by line: it names the line of a bad byte
	if err != nil {
		return err
	}
	if !byLine {
		in.parts = []part{{whole, 0}}
		return nil
	}
	offset := len(in.text) - len(strings.TrimPrefix(in.text, byteOrderMark))
	for offset < len(in.text) {
		line := in.text[offset:]
		if end := strings.IndexAny(line, "\r\n"); end >= 0 {
			line = line[:end]
		}
		document, err := analysis.PlainSentence(line)
		if err != nil {
			return fmt.Errorf("line %d: %w", newCursor(in.text).moveTo(offset).line, err)
		}
		if len(document.Sentences) > 0 {
			in.parts = append(in.parts, part{document, offset})
		}
		offset += len(line) + 1
	}
	return nil
}

// A position counts from 1, and its column counts code points.
type position struct{ line, column int }

// A cursor finds positions in linear time, so long as offsets come in order.
type cursor struct {
	text   string
	offset int
	position
}

func newCursor(text string) *cursor { return &cursor{text: text, position: position{1, 1}} }

func (c *cursor) moveTo(offset int) position {
	if offset < c.offset {
		*c = *newCursor(c.text)
	}
	for i, r := range c.text[c.offset:offset] {
		switch at := c.offset + i; {
		case at == 0 && string(r) == byteOrderMark:
		case r == '\n' && at > 0 && c.text[at-1] == '\r':
		case r == '\n' || r == '\r':
			c.position = position{c.line + 1, 1}
		default:
			c.column++
		}
	}
	c.offset = offset
	return c.position
}

// peek returns the position of an offset without moving there.
func (c cursor) peek(offset int) position { return c.moveTo(offset) }
