package markup

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// MaxDepth is how deep quotations, lists and inline markup may nest.
const MaxDepth = 100

// ErrTooDeep reports nesting past MaxDepth.
var ErrTooDeep = fmt.Errorf("markup is nested more than %d levels deep", MaxDepth)

// ErrTangled reports markup that would take more than linear time to read.
var ErrTangled = errors.New("too many brackets or other marks that never close")

// Syntax is how one format is read and written.
type Syntax struct {
	read   func(*builder)
	escape func(string) string
	// resumable says that read notes landmarks, so that Reread can read a part.
	resumable      bool
	hasFrontMatter bool
}

// Line is the syntax of a lone sentence of plain text.
var Line = Syntax{read: func(b *builder) { b.block(0, len(b.src), Role{}, b.backticks) }}

// Read finds the prose in source, which must be valid UTF-8.
func (s Syntax) Read(source string) (Mask, error) {
	return s.build(&builder{src: normalizeLineEnds(source)})
}

func (s Syntax) build(b *builder) (Mask, error) {
	s.read(b)
	b.endBlock()
	slices.SortFunc(b.mask.Blocks, func(x, y Block) int { return cmp.Compare(x.Pieces[0].Start, y.Pieces[0].Start) })
	slices.SortFunc(b.mask.Comments, func(x, y Span) int { return cmp.Compare(x.Start, y.Start) })
	return b.mask, b.err
}

// Escape returns source that reads as text in a block with this role.
func (s Syntax) Escape(role Role, text string) string {
	switch {
	case role.HTML:
		return htmlEscaper.Replace(text)
	case s.escape == nil:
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
