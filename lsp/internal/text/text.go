// Package text converts between byte offsets and the protocol's positions, and
// follows a place in a document through later changes.
package text

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"go.lsp.dev/protocol"
)

// Convention is how a client counts lines and columns.
type Convention struct {
	// Encoding is the unit of a column. Empty means UTF-16.
	Encoding protocol.PositionEncodingKind
	// OnlyLF makes a carriage return an ordinary character. The protocol has it end a
	// line, but Neovim shows a stray one as ^M and counts on.
	OnlyLF bool
}

// checkpointGap bounds the bytes read to find a column, however long the line.
const checkpointGap = 256

// Text is one state of a document. It never changes, and is safe for concurrent use.
type Text struct {
	content     string
	convention  Convention
	lineStarts  func() []int
	checkpoints func() []int // the columns before each multiple of checkpointGap, as if all were one line
}

// New returns the text for content, which must be valid UTF-8.
func New(content string, convention Convention) *Text {
	t := &Text{content: content, convention: convention}
	t.lineStarts = sync.OnceValue(t.findLineStarts)
	t.checkpoints = sync.OnceValue(t.findCheckpoints)
	return t
}

func (t *Text) String() string { return t.content }

func (t *Text) findLineStarts() []int {
	// This runs at every keystroke, and searching for one byte is far faster than testing each for two.
	content := t.content
	if !t.convention.OnlyLF && strings.Count(content, "\r") > strings.Count(content, "\r\n") {
		content = strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(content)
	}
	starts := make([]int, 1, strings.Count(content, "\n")+1)
	for line := range strings.Lines(content) {
		if strings.HasSuffix(line, "\n") {
			starts = append(starts, starts[len(starts)-1]+len(line))
		}
	}
	return starts
}

func (t *Text) findCheckpoints() []int {
	columns := make([]int, len(t.content)/checkpointGap+1)
	for i := 1; i < len(columns); i++ {
		columns[i] = columns[i-1] + t.width(t.content[(i-1)*checkpointGap:i*checkpointGap])
	}
	return columns
}

// width counts columns. It gives all of a character's width to its first byte, so
// the widths of two parts add up wherever the cut falls.
func (t *Text) width(s string) int {
	if t.convention.Encoding == protocol.PositionEncodingKindUTF8 {
		return len(s)
	}
	surrogates := t.convention.Encoding != protocol.PositionEncodingKindUTF32
	columns := 0
	for i := range len(s) {
		if utf8.RuneStart(s[i]) {
			columns++
		}
		if surrogates && s[i] >= 0xF0 {
			columns++
		}
	}
	return columns
}

func (t *Text) columnsBefore(offset int) int {
	i := offset / checkpointGap
	return t.checkpoints()[i] + t.width(t.content[i*checkpointGap:offset])
}

// Position returns the position of a byte offset.
func (t *Text) Position(offset int) protocol.Position {
	starts := t.lineStarts()
	line := sort.SearchInts(starts, offset+1) - 1
	return protocol.Position{Line: uint32(line), Character: uint32(t.columns(starts[line], offset))}
}

// columns needs the checkpoints, which take a pass over all the text, only on a long line.
func (t *Text) columns(from, to int) int {
	if to-from <= 4*checkpointGap {
		return t.width(t.content[from:to])
	}
	return t.columnsBefore(to) - t.columnsBefore(from)
}

// Range returns the range of the bytes from start to end.
func (t *Text) Range(start, end int) protocol.Range {
	return protocol.Range{Start: t.Position(start), End: t.Position(end)}
}

// Offset returns the byte offset of a position. One past the end of its line or of
// the text moves back to that end, and one inside a character to its start.
func (t *Text) Offset(p protocol.Position) int {
	starts := t.lineStarts()
	if int(p.Line) >= len(starts) {
		return len(t.content)
	}
	at, left := starts[p.Line], int(p.Character)
	for at < len(t.content) {
		r, size := utf8.DecodeRuneInString(t.content[at:])
		left -= t.width(t.content[at : at+size])
		if left < 0 || r == '\n' || r == '\r' && !t.convention.OnlyLF {
			break
		}
		at += size
	}
	return at
}

// Offsets returns the bytes that a range covers, whichever way round it runs.
func (t *Text) Offsets(r protocol.Range) (start, end int) {
	start, end = t.Offset(r.Start), t.Offset(r.End)
	return min(start, end), max(start, end)
}

// Replace returns the text with its bytes from start to end replaced, and the smallest
// change that says so: clients often send whole lines, or all the text, for one keystroke.
func (t *Text) Replace(start, end int, with string) (*Text, Change) {
	next := New(t.content[:start]+with+t.content[end:], t.convention)
	for start < end && with != "" && t.content[start] == with[0] {
		start, with = start+1, with[1:]
	}
	for start < end && with != "" && t.content[end-1] == with[len(with)-1] {
		end, with = end-1, with[:len(with)-1]
	}
	return next, Change{Start: start, End: end, Length: len(with)}
}
