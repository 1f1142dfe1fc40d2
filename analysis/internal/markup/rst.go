package markup

import (
	"strings"
)

// ReStructuredText is the markup of Docutils and Sphinx.
var ReStructuredText = Syntax{
	read: func(b *builder) {
		r := &rstReader{lineReader: lineReader{builder: b, lines: splitLines(b.src)}, margin: -1, quoteIndent: -1}
		r.rule = r.inlineMarkup
		r.each(r.line)
	},
	escape: func(s string) string {
		return backslashed(s, func(i int) bool {
			return oneOf(s[i], "\\*`|") || s[i] == '_' && !isAlnum(byteAt(s, i+1))
		})
	},
}

type rstReader struct {
	lineReader
	margin      int // the indent of the last paragraph; -1 if anything may follow it
	quoteIndent int // the indent of the open block quotation, or -1
}

func (r *rstReader) line(l line) {
	if l.text == "" {
		return
	}
	if l.indent < r.quoteIndent {
		r.quoteIndent = -1
	}
	margin := r.margin
	r.margin = -1
	switch under := r.peek(); {
	case isGridBorder(l.text):
		r.gridTable()
	case strings.HasPrefix(l.text, "==") && strings.Trim(l.text, "= ") == "" && strings.Contains(l.text, " "):
		r.simpleTable(l)
	case isRule(l.text):
	case l.text == ".." || strings.HasPrefix(l.text, ".. "):
		r.explicit(l)
	case strings.HasPrefix(l.text, ">>>"), strings.HasPrefix(l.text, "__ "):
		r.skipParagraph()
	case isRule(under.text) && under.indent <= l.indent:
		r.alone(l, Role{Heading: true, Bounded: true})
	default:
		if margin >= 0 && l.indent > margin && r.quoteIndent < 0 && rstMarkerLength(l.text) == 0 {
			r.quoteIndent = l.indent
		}
		r.body(l, l)
	}
}

// body reads the paragraph that starts with text, the rest of the line whole.
func (r *rstReader) body(whole, text line) {
	for n := rstMarkerLength(text.text); n > 0; n = rstMarkerLength(text.text) {
		text = text.from(n)
	}
	hangs := text.Start > whole.Start
	role, last := Role{Quoted: r.quoteIndent >= 0}, text
	r.extend(text, role)
	indent := text.indent
	if next := r.peek(); hangs && next.text != "" && next.indent > whole.indent {
		indent = next.indent
	}
	for next := r.peek(); next.text != "" && next.indent == indent && (!hangs || rstMarkerLength(next.text) == 0); next = r.peek() {
		r.extend(next, role)
		last = next
		r.next++
	}
	r.flush()
	if hangs && last == text && bulletLength(whole.text) == 0 {
		indent = min(indent, whole.indent+3) // only the first line has shown, so guess the usual
	}
	if strings.HasSuffix(last.text, "::") {
		r.skipIndented(indent)
	}
	if r.peek().text == "" && (!hangs || last != text) { // else a definition or an item's body follows
		r.margin = indent
	}
}

func (r *rstReader) skipIndented(indent int) {
	r.skipWhile(func(l line) bool { return l.text == "" || l.indent > indent })
}

// rstMarkerLength returns the length of the bullet, number, field name, option or bar that starts a line, or 0.
func rstMarkerLength(text string) int {
	if n := max(bulletLength(text), fieldLength(text)); n > 0 {
		return n
	}
	word, rest, _ := strings.Cut(text, " ")
	number := strings.TrimRight(strings.TrimPrefix(word, "("), ".)")
	switch {
	case word == "|", word == "#.", word == "-", word == "*":
		return len(word)
	case rest == "" || number == "" || len(number) == len(word) || !oneOf(word[len(word)-1], ".)"):
		return 0
	case len(number) == 1 && (number[0] >= 'a' || word[len(word)-1] == ')'), strings.Trim(number, "ivx") == "", word[0] == '(' && skipWhile(number, 0, isDigit) == len(number):
		return len(word)
	}
	return 0
}

// fieldLength returns the length of the ":name:" that starts a line, or 0.
func fieldLength(text string) int {
	if !strings.HasPrefix(text, ":") {
		return 0
	}
	if end := after(text, 1, ":"); end > 2 && isSpace(byteAt(text, end)) {
		return end
	}
	return 0
}

// explicit reads a footnote, a directive, a target or a comment.
func (r *rstReader) explicit(l line) {
	rest := l.from(len(".."))
	name, _, isDirective := strings.Cut(rest.text, "::")
	isDirective = isDirective && !strings.Contains(name, " ")
	switch name = strings.ToLower(name); {
	case strings.HasPrefix(rest.text, "[") && after(rest.text, 0, "]") > 0:
		r.body(l, rest.from(after(rest.text, 0, "]")))
	case !isDirective:
		r.mask.Comments = append(r.mask.Comments, rest.Span)
		if rest.text != "" || r.peek().text != "" {
			r.skipIndented(l.indent)
		}
	case hasWord("attention caution danger error hint important note tip warning seealso todo", name):
		if text := rest.from(after(rest.text, 0, "::")); text.text != "" {
			r.body(l, text)
		} else {
			r.skipWhile(func(next line) bool { return next.indent > l.indent && fieldLength(next.text) > 0 })
		}
	case hasWord("versionadded versionchanged versionremoved deprecated", name):
	case strings.Contains(name, ":") || hasWord(proseDirectives, name):
		r.skipWhile(func(next line) bool { return next.text != "" && next.indent > l.indent }) // arguments and options
		if hasWord("epigraph pull-quote", name) {
			r.quoteIndent = l.indent + 1
		}
	default:
		r.skipIndented(l.indent)
	}
}

// proseDirectives have prose for a body. That of any other directive is left alone.
const proseDirectives = "admonition topic sidebar figure table list-table container compound only glossary epigraph " +
	"pull-quote highlights rubric hlist tab tabs tab-set tab-item dropdown card grid grid-item-card module class function " +
	"method classmethod staticmethod attribute property data exception decorator option envvar confval describe object"

func isGridBorder(text string) bool {
	return len(text) > 2 && text[0] == '+' && oneOf(text[1], "-=") && strings.Trim(text, "+-=") == ""
}

func (r *rstReader) gridTable() {
	for l := r.peek(); oneOf(byteAt(l.text, 0), "+|"); l = r.peek() {
		r.cells(l, Role{Aligned: true})
		r.next++
	}
}

// simpleTable reads up to the border that a blank line follows. Two spaces part its cells.
func (r *rstReader) simpleTable(border line) {
	for r.next < len(r.lines) {
		l := r.peek()
		r.next++
		if l.text == border.text && r.peek().text == "" {
			return
		}
		for strings.Trim(l.text, "=- ") != "" {
			n := afterOrEnd(l.text, 0, "  ")
			r.alone(l.upTo(n), Role{Aligned: true})
			l = l.from(n)
		}
	}
}

func (r *rstReader) inlineMarkup(i, end int) int {
	src := r.src[:end]
	next := byteAt(src, i+1)
	switch src[i] {
	case '\\':
		if next == ' ' {
			return r.hidden(i, i+2)
		}
		return r.backslash(i, end)
	case '*':
		return r.emphasis(i, end, src[i:skipAny(src[:min(end, i+2)], i, "*")], r.backslash)
	case '`':
		return r.interpreted(i, i, end)
	case ':':
		if i+2 == end && next == ':' { // announces a literal block
			r.literal(i, i+1)
			return r.hidden(i+1, end)
		}
		role := skipWhile(src[:min(end, i+maxName)], i, func(c byte) bool { return isAlnum(c) || oneOf(c, ":-_.+") })
		if role > i+2 && src[role-1] == ':' && byteAt(src, role) == '`' {
			return r.interpreted(i, role, end)
		}
	case '|':
		if stop := markEnd(src, i, "|"); stop > 0 {
			return r.opaque(i, skipAny(src, stop, "_"))
		}
	case '[':
		if stop := after(src, i, "]"); stop > 0 && byteAt(src, stop) == '_' {
			return r.opaque(i, stop+1)
		}
	case '_':
		return r.namedReference(i, end)
	}
	return i
}

// interpreted reads what starts with a backtick: a literal, a role or a link.
func (r *rstReader) interpreted(start, tick, end int) int {
	src := r.src[:end]
	if byteAt(src, tick+1) == '`' {
		if stop := after(src, tick+3, "``"); stop > 0 {
			return r.opaque(start, skipAny(src, stop, "`"))
		}
		return start
	}
	closed := after(src, tick+1, "`")
	if closed == 0 {
		return start
	}
	stop := skipAny(src, closed, "_")
	// Only a link that carries its own address can change its words.
	if target := strings.LastIndexByte(src[tick:closed], '<'); target > 1 && src[closed-2] == '>' && (stop > closed || hasWord(":ref: :doc:", src[start:tick])) {
		text := strings.TrimRight(src[:tick+target], " \t\r\n")
		return r.marked(Span{start, stop}, Span{tick + 1, max(tick+1, len(text))}, r.backslash)
	}
	return r.opaque(start, stop)
}

// namedReference reads the underscore of "Python_", which makes the word the name of a link.
func (r *rstReader) namedReference(i, end int) int {
	src := r.src[:end]
	stop := skipAny(src[:min(end, i+2)], i, "_")
	if !isAlnum(byteAt(src, i-1)) || isAlnum(byteAt(src, stop)) {
		return i
	}
	start := skipBack(src, i, func(c byte) bool { return isAlnum(c) || oneOf(c, "-_.") })
	if !r.takeBack(start) {
		return i
	}
	return r.opaque(start, stop)
}
