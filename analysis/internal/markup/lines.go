package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// lineReader is the frame of the formats whose blocks are told by how lines
// start: reStructuredText, AsciiDoc and Org.
type lineReader struct {
	*builder
	lines []line
	next  int // the first line not yet read
	rule  rule

	paragraph Span // the open one; empty if there is none
	opened    Role
}

// each calls read for every line that read has not itself taken.
func (r *lineReader) each(read func(l line)) {
	for r.next < len(r.lines) {
		r.next++
		read(r.lines[r.next-1])
	}
	r.flush()
}

func (r *lineReader) peek() line {
	if r.next < len(r.lines) {
		return r.lines[r.next]
	}
	return line{}
}

func (r *lineReader) inParagraph() bool { return r.paragraph.End > r.paragraph.Start }

// extend adds a line to the open paragraph, or opens one.
func (r *lineReader) extend(l line, role Role) {
	if !r.inParagraph() {
		r.paragraph.Start, r.opened = l.Start, role
	}
	r.paragraph.End = l.End
}

func (r *lineReader) flush() {
	if r.inParagraph() {
		r.block(r.paragraph.Start, r.paragraph.End, r.opened, r.rule)
	}
	r.paragraph = Span{}
}

// alone reads a line as a whole block.
func (r *lineReader) alone(l line, role Role) {
	r.flush()
	r.block(l.Start, l.End, role, r.rule)
}

func (r *lineReader) skipWhile(match func(line) bool) {
	for r.next < len(r.lines) && match(r.lines[r.next]) {
		r.next++
	}
}

func (r *lineReader) skipParagraph() { r.skipWhile(func(l line) bool { return l.text != "" }) }

// skipThrough skips past the line that closes a block. If none does, it skips
// one paragraph, so that a forgotten delimiter does not hide the rest.
func (r *lineReader) skipThrough(closer string) {
	start := r.next
	if r.maySeek(closer) {
		r.skipWhile(func(l line) bool { return !strings.EqualFold(l.text, closer) })
		if r.next++; r.next <= len(r.lines) {
			return
		}
		r.markAbsent(closer)
	}
	r.next = start
	r.skipParagraph()
}

// cells reads the parts of a line between unescaped bars, and returns the last, which no bar closes.
func (r *lineReader) cells(l line, role Role) line {
	for at := 0; at < len(l.text); at++ {
		if l.text[at] == '|' && byteAt(l.text, at-1) != '\\' {
			r.extend(l.upTo(at), role)
			r.flush()
			l, at = l.from(at+1), -1
		}
	}
	return l
}

// upTo returns the first n bytes of a line, without the space after them.
func (l line) upTo(n int) line {
	text := strings.TrimRightFunc(l.text[:n], unicode.IsSpace)
	return line{Span{l.Start, l.Start + len(text)}, text, l.indent}
}

// checkboxLength returns the length of the [x] that starts a list item, or 0.
func checkboxLength(text string) int {
	if len(text) >= 3 && text[0] == '[' && oneOf(text[1], " xX*-") && text[2] == ']' {
		return 3
	}
	return 0
}

// markEnd returns the end of the mark that closes the one at i, or 0. As in
// all three formats, marks hug their text and do not touch a word outside.
func markEnd(s string, i int, mark string) int {
	body := i + len(mark)
	before, _ := utf8.DecodeLastRuneInString(s[:i])
	if isWordRune(before) || before == rune(mark[0]) || isSpace(byteAt(s, body)) || byteAt(s, body) == mark[0] {
		return 0
	}
	s = near(s, i)
	for end := after(s, body+1, mark); end > 0; end = after(s, end-len(mark)+1, mark) {
		next, _ := utf8.DecodeRuneInString(s[end:])
		if last := s[end-len(mark)-1]; !isSpace(last) && !isWordRune(next) && next != rune(mark[0]) {
			return end
		}
	}
	return 0
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// marked reads src[body.Start:body.End] as prose between an opening and a closing mark.
func (b *builder) marked(whole, body Span, markup rule) int {
	b.open(whole.Start, body.Start)
	b.inline(body.Start, body.End, markup)
	return b.close(body.End, whole.End)
}

// emphasis reads text between a pair of marks.
func (b *builder) emphasis(i, end int, mark string, markup rule) int {
	stop := markEnd(b.src[:end], i, mark)
	if stop == 0 {
		return i
	}
	return b.marked(Span{i, stop}, Span{i + len(mark), stop - len(mark)}, markup)
}
