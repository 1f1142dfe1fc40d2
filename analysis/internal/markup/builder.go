package markup

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// builder collects pieces into blocks. A reader hands it the source from left to right.
type builder struct {
	// src is the source, with what the reader has ruled out turned into spaces.
	// A comment's "//" or a quotation's ">" is thus just part of a line wrap.
	src  string
	role Role // of the block being built
	mask Mask
	err  error
	// When src is only a part of a document, resumed says that some of it comes
	// before, and defined holds the link labels of the whole.
	resumed bool
	defined []label

	text   []byte
	pieces []Piece
	absent map[string]bool // closing marks that the rest of the source lacks
}

// add appends a piece that reads as the given text.
func (b *builder) add(kind Kind, start, end int, reads string) {
	if start >= end {
		return
	}
	n := len(b.pieces)
	if reads == " " && (len(b.text) == 0 || b.text[len(b.text)-1] == ' ') {
		reads = ""
		if kind == Break {
			kind = Hidden
		} else {
			kind = Invisible
		}
	}
	if kind == Literal && n > 0 && b.pieces[n-1].Kind == Literal {
		b.pieces[n-1].End = end
	} else {
		b.pieces = append(b.pieces, Piece{Span{start, end}, len(b.text), kind})
	}
	b.text = append(b.text, reads...)
}

// opaque, open, close, hidden and encoded add one piece and return its end.

func (b *builder) opaque(start, end int) int {
	b.add(Opaque, start, end, Object)
	return end
}

func (b *builder) open(start, end int) int {
	b.add(Open, start, end, "")
	return end
}

func (b *builder) close(start, end int) int {
	// A link around code is one thing, and moves as one.
	if n := len(b.pieces); n >= 2 && b.pieces[n-1].Kind == Opaque && b.pieces[n-2].Kind == Open {
		b.pieces = b.pieces[:n-1]
		b.pieces[n-2].Kind, b.pieces[n-2].End = Opaque, end
		return end
	}
	b.add(Close, start, end, "")
	return end
}

func (b *builder) hidden(start, end int) int {
	b.add(Hidden, start, end, "")
	return end
}

func (b *builder) encoded(start, end int, reads string) int {
	switch r, size := utf8.DecodeRuneInString(reads); {
	case reads == "" || size == len(reads) && isInvisible(r):
		b.add(Invisible, start, end, "")
	case unicode.IsSpace(r):
		b.add(Encoded, start, end, " ")
	case reads == Object:
		b.opaque(start, end)
	default:
		b.add(Encoded, start, end, norm.NFC.String(reads))
	}
	return end
}

// lineBreak adds a visible line break, with the space that follows it.
func (b *builder) lineBreak(start, end, limit int) int {
	end = skipSpace(b.src[:limit], end)
	b.add(Break, start, end, " ")
	return end
}

// comment hides src[start:end], and notes what follows its opening mark.
func (b *builder) comment(start, body, end int) int {
	b.mask.Comments = append(b.mask.Comments, Span{body, end})
	return b.hidden(start, end)
}

// literal adds text that holds no markup.
func (b *builder) literal(start, end int) {
	src := b.src[:end]
	for i := start; i < end; {
		next := plainRun(src, i)
		if next > i {
			b.add(Literal, i, next, src[i:next])
		} else if next = skipSpace(src, i); next > i {
			b.space(i, next)
		} else {
			next = b.character(i, end)
		}
		i = next
	}
}

// plainRun returns the end of the ASCII words, one space apart, that start at i.
func plainRun(s string, i int) int {
	visible := func(at int) bool { return at < len(s) && s[at] > ' ' && s[at] < 0x7F }
	end := i
	for visible(end) || end > i && end < len(s) && s[end] == ' ' && visible(end+1) {
		end++
	}
	if end > i && end < len(s) && s[end] >= utf8.RuneSelf && !norm.NFC.PropertiesString(s[end:]).BoundaryBefore() {
		end-- // an accent follows, and belongs with the last letter
	}
	return end
}

func (b *builder) space(start, end int) {
	switch gap := b.src[start:end]; {
	case gap == " ":
		b.add(Literal, start, end, " ")
	case strings.Contains(gap, "\n"):
		b.add(Wrap, start, end, " ")
	default:
		b.add(Encoded, start, end, " ")
	}
}

// character adds one character with its accents.
func (b *builder) character(start, limit int) int {
	r, size := utf8.DecodeRuneInString(b.src[start:limit])
	if isInvisible(r) || r == '\uFFFC' {
		return b.encoded(start, start+size, b.src[start:start+size])
	}
	end := start + max(size, norm.NFC.NextBoundaryInString(b.src[start:limit], true))
	if char := b.src[start:end]; norm.NFC.IsNormalString(char) {
		b.add(Literal, start, end, char)
	} else {
		b.encoded(start, end, char)
	}
	return end
}

// isInvisible leaves out the joiners, which emoji and some scripts need.
func isInvisible(r rune) bool {
	return !unicode.IsSpace(r) && r != '\u200C' && r != '\u200D' && r <= '\uFEFF' && unicode.In(r, unicode.Cc, unicode.Cf)
}

// rule reads a format's markup at src[i:end], and returns where it stops: i if there is none.
type rule func(i, end int) int

// inline reads src[start:end] as prose, trying the rule at each ASCII
// punctuation mark. It returns end, or where a rule that read past it stopped.
func (b *builder) inline(start, end int, markup rule) int {
	src := b.src[:end]
	for i := start; i < end; {
		if i == start || startsToken(src[i-1]) {
			if n := addressLength(src[i:]); n > 0 {
				b.literal(start, i)
				i = b.opaque(i, i+n)
				start = i
				continue
			}
		}
		if markup != nil && isPunct(src[i]) {
			b.literal(start, i)
			start = markup(i, end)
			if start > i {
				i = start
				continue
			}
		}
		i++
	}
	b.literal(start, end)
	return max(start, end)
}

// flow reads the rest of a format whose markup ignores lines. Blank lines end
// blocks. atLine reads what only the start of a line can hold, and returns its end.
func (b *builder) flow(i int, markup rule, atLine func(i int) int) {
	for i = atLine(skipSpace(b.src, i)); i < len(b.src); {
		line := strings.TrimRightFunc(b.src[i:lineEnd(b.src, i)], unicode.IsSpace)
		end := i + len(line)
		if i = b.inline(i, end, markup); i > end {
			continue
		}
		next := skipSpace(b.src, i)
		if strings.Count(b.src[i:next], "\n") > 1 {
			b.endBlock()
		}
		b.space(i, next)
		i = atLine(next)
	}
}

// flowReader is the frame of the formats that flow reads: LaTeX and Typst.
type flowReader struct {
	*builder
	quotes int // open block quotations
}

// boundary ends the block, and goes on at next.
func (r *flowReader) boundary(next int) int {
	r.endBlock()
	r.role = Role{Quoted: r.quotes > 0}
	return next
}

// takeBack unreads the literal text from start on, which has turned out to be markup.
func (b *builder) takeBack(start int) bool {
	n := len(b.pieces)
	if n == 0 || b.pieces[n-1].Kind != Literal || start < b.pieces[n-1].Start {
		return false
	}
	last := &b.pieces[n-1]
	b.text = b.text[:last.At+start-last.Start]
	if last.End = start; last.Start == start {
		b.pieces = b.pieces[:n-1]
	}
	return true
}

// atBlockStart reports whether the block has no text yet.
func (b *builder) atBlockStart() bool { return len(b.text) == 0 }

// afterSentence reports whether the block's text is empty, or ends as a sentence does.
func (b *builder) afterSentence() bool {
	text := bytes.TrimRight(b.text, ` "')”’`)
	return len(text) == 0 || oneOf(text[len(text)-1], ".!?")
}

// block reads src[start:end] as one block.
func (b *builder) block(start, end int, role Role, markup rule) {
	b.role = role
	b.inline(start, end, markup)
	b.endBlock()
}

// endBlock keeps the pieces so far as a block, if they hold any prose.
func (b *builder) endBlock() {
	pieces, text := b.pieces, b.text
	b.pieces, b.text = b.pieces[:0], b.text[:0]
	if !slices.ContainsFunc(text, func(c byte) bool { return c != ' ' }) {
		return
	}
	b.mask.Blocks = append(b.mask.Blocks, Block{b.role, string(text), slices.Clone(pieces)})
}

// maySeek reports whether a search to the end of the source may find a closing
// mark. Each is sought in vain only once, and only so many are, to stay linear.
func (b *builder) maySeek(closer string) bool { return !b.absent[closer] && len(b.absent) < 20 }

func (b *builder) markAbsent(closer string) {
	if b.absent == nil {
		b.absent = map[string]bool{}
	}
	b.absent[closer] = true
}

// seek returns the end of the first closing mark at or after i, however far, or 0.
func (b *builder) seek(i int, closer string) int {
	if b.maySeek(closer) {
		if n := strings.Index(b.src[i:], closer); n >= 0 {
			return i + n + len(closer)
		}
		b.markAbsent(closer)
	}
	return 0
}
