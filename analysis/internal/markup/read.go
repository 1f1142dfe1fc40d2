package markup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// MaxDepth is how deep quotations, lists and inline markup may nest.
const MaxDepth = 100

// ErrTooDeep reports nesting past MaxDepth.
var ErrTooDeep = fmt.Errorf("markup is nested more than %d levels deep", MaxDepth)

// Syntax is how one format is read and written.
type Syntax struct {
	read   func(*builder)
	escape func(string) string
}

// Line is the syntax of a lone sentence of plain text.
var Line = Syntax{read: func(b *builder) { b.block(0, len(b.src), Role{}, b.backticks) }}

// Read finds the prose in source, which must be valid UTF-8.
func (s Syntax) Read(source string) (Mask, error) {
	b := &builder{src: normalizeLineEnds(source)}
	s.read(b)
	b.endBlock()
	slices.SortFunc(b.mask.Blocks, func(x, y Block) int { return cmp.Compare(x.Pieces[0].Start, y.Pieces[0].Start) })
	slices.SortFunc(b.mask.Comments, func(x, y Span) int { return cmp.Compare(x.Start, y.Start) })
	return b.mask, b.err
}

// Escape returns source that reads as text.
func (s Syntax) Escape(text string) string {
	if s.escape == nil {
		return text
	}
	return s.escape(text)
}

// normalizeLineEnds spares the readers a byte order mark and lone carriage
// returns. Both become line feeds, so that no offset moves.
func normalizeLineEnds(source string) string {
	if rest, found := strings.CutPrefix(source, "\uFEFF"); found {
		source = "\n\n\n" + rest
	}
	if strings.Count(source, "\r") == strings.Count(source, "\r\n") {
		return source
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(source)
}

// backslashed puts a backslash before each byte of text that is special where it stands.
func backslashed(text string, special func(i int) bool) string {
	var out strings.Builder
	for i := range len(text) {
		if special(i) {
			out.WriteByte('\\')
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
