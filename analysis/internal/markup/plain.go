package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// PlainText is text with only the conventions of e-mail: blank lines, bullets,
// underlined titles, ">" before quotations, and backticks around code.
var PlainText = Syntax{read: func(b *builder) { b.plainText(false, b.backticks) }, resumable: true}

// plainLine is a line without its quotation marks and bullet.
type plainLine struct {
	line
	quotes int
	bullet bool
}

// plainText reads src as paragraphs. With amongCode, it leaves out lines that
// look like code, and paragraphs indented further than the prose before them.
func (b *builder) plainText(amongCode bool, markup rule) {
	lines := b.plainLines(amongCode)
	margin := -1
	for i := 0; i < len(lines); {
		first := lines[i]
		i++
		if first.text == "" || amongCode && !first.bullet && margin >= 0 && first.indent >= margin+2 {
			continue
		}
		last := first
		for ; i < len(lines) && continuesParagraph(last, lines[i], amongCode); i++ {
			last = lines[i]
		}
		margin = last.indent
		underlined := last == first && i < len(lines) && lines[i].text == "" && lines[i].Start < lines[i].End
		b.block(first.Start, last.End, Role{Heading: underlined, Quoted: first.quotes > 0}, markup)
	}
}

// plainLines splits src into lines, with no text for those that hold no prose.
func (b *builder) plainLines(amongCode bool) []plainLine {
	var lines []plainLine
	masked := []byte(b.src)
	fenced, afterBlank := false, b.resumed
	for _, whole := range splitLines(b.src) {
		if afterBlank && !fenced && whole.text != "" {
			b.mask.restarts = append(b.mask.restarts, lineStart(b.src, whole.Start))
		}
		afterBlank = whole.text == ""
		prefix := skipAny(whole.text, 0, "> \t")
		blank(masked[whole.Start : whole.Start+prefix])
		l := plainLine{line: whole.from(prefix), quotes: strings.Count(whole.text[:prefix], ">")}
		fence := strings.HasPrefix(l.text, "```") && !strings.Contains(strings.TrimLeft(l.text, "`"), "`")
		fenced = fenced != fence
		directive := skipAny(l.text, 0, "<!-#/%;.* \t")
		switch n := bulletLength(l.text); {
		case fenced || fence:
			l.line = line{}
		case strings.HasPrefix(l.text[directive:], "reword-disable"), strings.HasPrefix(l.text[directive:], "reword-enable"):
			b.mask.Comments = append(b.mask.Comments, Span{l.Start + directive, l.End})
			l.line = line{}
		case isRule(l.text):
			l.text = ""
		case n > 0:
			l.line, l.bullet = l.from(n), true
		case amongCode && docTagLength(l.text) > 0:
			l.line, l.bullet = l.from(docTagLength(l.text)), true
			l.indent = whole.indent
		case amongCode && looksLikeCode(l.text):
			l.line = line{}
		}
		lines = append(lines, l)
	}
	b.src = string(masked)
	return lines
}

func continuesParagraph(last, next plainLine, amongCode bool) bool {
	if next.text == "" || next.bullet || next.quotes != last.quotes {
		return false
	}
	if amongCode && next.indent >= last.indent+2 && strings.HasSuffix(last.text, ":") {
		return false
	}
	// A title or a greeting: no wrapping would have broken the line so early.
	first, _ := utf8.DecodeRuneInString(next.text)
	end, _ := utf8.DecodeLastRuneInString(last.text)
	short := utf8.RuneCountInString(last.text) < min(40, utf8.RuneCountInString(next.text)/2)
	return !short || !unicode.IsUpper(first) || strings.ContainsRune(".!?", end)
}

// bulletLength returns the length of the list marker that starts a line, or 0.
func bulletLength(text string) int {
	n := skipWhile(text, 0, isDigit)
	if r, size := utf8.DecodeRuneInString(text); strings.ContainsRune("-*+•◦‣", r) {
		n = size
	} else if n > 0 && n <= 3 && oneOf(byteAt(text, n), ".)") {
		n++
	} else {
		return 0
	}
	if skipSpace(text, n) == n {
		return 0
	}
	return n
}

// isRule reports whether a line is one punctuation mark, repeated.
func isRule(text string) bool {
	return len(text) >= 3 && isPunct(text[0]) && skipAny(text, 0, text[:1]) == len(text)
}
