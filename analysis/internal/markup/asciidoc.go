package markup

import (
	"fmt"
	"slices"
	"strings"
)

// AsciiDoc is the markup of Asciidoctor.
var AsciiDoc = Syntax{
	read: func(b *builder) {
		lines := splitLines(b.src)
		front := skipFrontMatter(b.src)
		lines = slices.DeleteFunc(lines, func(l line) bool { return l.Start < front })
		r := &asciidocReader{lineReader: lineReader{builder: b, lines: lines}}
		r.rule = r.inlineMarkup
		r.each(r.line)
	},
	// A backslash escapes only where markup would really start, so use character references.
	escape: func(s string) string {
		return spelled(s, func(i int) string {
			if oneOf(s[i], "|{`^~") || oneOf(s[i], "*_#+[<") && opensMark(s, i) {
				return fmt.Sprintf("&#%d;", s[i])
			}
			return ""
		})
	},
}

type asciidocReader struct {
	lineReader
	style   string // from the [attributes] above the next block
	quoted  bool
	inTable bool
	inList  bool
}

func (r *asciidocReader) line(l line) {
	if l.indent == 0 && r.structure(l) {
		r.flush()
		return
	}
	style := r.style
	r.style = ""
	role := Role{Quoted: r.quoted || style == "quote" || style == "verse"}
	switch n := asciidocMarkerLength(l.text); {
	case l.text == "":
		r.flush()
		r.style = style
	case r.inTable:
		r.tableRow(l, role)
	case isVerbatimStyle(style):
		r.skipParagraph()
	case n > 0 && (r.inList || !r.inParagraph()):
		r.flush()
		r.inList = true
		l = l.from(n)
		r.extend(l.from(checkboxLength(l.text)), role)
	case termLength(l.text) > 0 && (r.inList || !r.inParagraph()):
		r.inList = true
		r.alone(l.upTo(len(strings.TrimRight(l.text[:termLength(l.text)], ":"))), role)
		r.extend(l.from(termLength(l.text)), role)
	case r.inParagraph():
		r.extend(l, role)
	case l.indent > 0 && (r.next < 2 || termLength(r.lines[r.next-2].text) == 0):
		r.skipParagraph() // a literal paragraph
	default:
		r.inList = r.inList && r.next >= 2 && r.lines[r.next-2].text != ""
		if label, _, found := strings.Cut(l.text, ": "); found && hasWord("NOTE TIP IMPORTANT WARNING CAUTION", label) {
			l = l.from(len(label) + 1)
		}
		role.Quoted = role.Quoted || strings.HasPrefix(l.text, "> ")
		r.extend(l, role)
	}
}

func isVerbatimStyle(style string) bool {
	return hasWord("source listing literal stem latexmath asciimath pass comment", style)
}

// structure reads a line that is not part of a paragraph, if it is one.
func (r *asciidocReader) structure(l line) bool {
	text := l.text
	if text == "" {
		return false
	}
	delimiter := len(text) >= 4 && isRule(text)
	level := skipAny(text, 0, "=#")
	switch {
	case delimiter && oneOf(text[0], "-.+/"), text == "--" && isVerbatimStyle(r.style), text == ",===", text == ":===":
		r.skipThrough(text)
	case strings.HasPrefix(text, "```"):
		r.skipThrough("```")
	case strings.HasPrefix(text, "//"):
		r.mask.Comments = append(r.mask.Comments, l.Span)
		return true
	case delimiter && text[0] == '_':
		r.quoted = !r.quoted
	case isRule(text), text == "--", text == "+":
	case strings.HasPrefix(text, "|==="):
		r.inTable = !r.inTable
	case text[0] == '[' && balanced(text, 0) == len(text):
		if style := text[1:skipWhile(text, 1, isLetter)]; style != "" || byteAt(text, 1) != ',' {
			r.style = style
		} else {
			r.style = "source"
		}
		return true
	case text[0] == ':' && fieldLength(text) > 0:
		for strings.HasSuffix(l.text, `\`) && r.peek().text != "" {
			l = r.peek()
			r.next++
		}
	case isBlockMacro(text):
	case r.inParagraph():
		return false
	case level > 0 && byteAt(text, level) == ' ':
		r.alone(l.from(level), Role{Heading: true})
		if level == 1 && len(r.mask.Blocks) == 1 {
			r.skipWhile(func(l line) bool { return l.text != "" && !strings.HasPrefix(l.text, "//") }) // author and revision
		}
	case text[0] == '.' && len(text) > 1 && !oneOf(text[1], ". "):
		r.alone(l.from(1), Role{Heading: true})
		return true
	default:
		return false
	}
	r.style = ""
	return true
}

// isBlockMacro reports whether a line is like "image::a.png[]".
func isBlockMacro(text string) bool {
	name := skipWhile(text, 0, isAlnum)
	return name > 0 && strings.HasPrefix(text[name:], "::") && byteAt(text, name+2) != ' ' && strings.HasSuffix(text, "]")
}

func asciidocMarkerLength(text string) int {
	n := skipAny(text, 0, "*.")
	if strings.HasPrefix(text, "<") && byteAt(text, skipAny(text, 1, "0123456789.")) == '>' {
		n = after(text, 0, ">")
	}
	if n > 0 && byteAt(text, n) == ' ' {
		return n
	}
	return bulletLength(text)
}

// termLength returns the length of the "term::" that starts a line, or 0.
func termLength(text string) int {
	if end := after(text, 1, "::"); end > 0 && isSpace(byteAt(text, skipAny(text, end, ":"))) {
		return skipAny(text, end, ":")
	}
	return 0
}

func (r *asciidocReader) tableRow(l line, role Role) {
	// A cell may have a specifier, such as "2+" or "a", before its bar.
	if bar := skipAny(l.text, 0, "0123456789.+*<^>adehlms"); byteAt(l.text, bar) == '|' {
		r.flush()
		l = l.from(bar + 1)
	}
	r.extend(r.cells(l, role), role)
}

func (r *asciidocReader) inlineMarkup(i, end int) int {
	src := r.src[:end]
	next := byteAt(src, i+1)
	switch c := src[i]; c {
	case '\\':
		return r.backslash(i, end)
	case '&':
		return r.entity(i, end)
	case '*', '_', '#':
		if stop := after(src, i+3, src[i:i+1]+src[i:i+1]); next == c && stop > 0 {
			return r.marked(Span{i, stop}, Span{i + 2, stop - 2}, r.inlineMarkup)
		}
		return r.emphasis(i, end, src[i:i+1], r.inlineMarkup)
	case '"':
		if stop := after(src, i+2, "`\""); next == '`' && stop > 0 {
			r.encoded(i, i+2, "“")
			r.inline(i+2, stop-2, r.inlineMarkup)
			return r.encoded(stop-2, stop, "”")
		}
	case '`':
		if next == '\'' && isAlnum(byteAt(src, i-1)) {
			return r.encoded(i, i+2, "’")
		}
		return r.backticks(i, end)
	case '+':
		if byteAt(src, i-1) == ' ' && oneOf(next, "\r\n") {
			if r.takeBack(i - 1) {
				return r.lineBreak(i-1, i+1, end)
			}
			return r.lineBreak(i, i+1, end)
		}
		return r.opaque(i, max(i, markEnd(src, i, src[i:skipAny(src[:min(end, i+3)], i, "+")])))
	case '^', '~':
		if stop := after(src, i+2, src[i:i+1]); stop > 0 && !strings.ContainsAny(src[i:stop], " \n") {
			return r.hidden(i, stop)
		}
	case '{':
		if stop := skipWhile(src, i+1, isAttributePart); stop > i+1 && byteAt(src, stop) == '}' {
			if oneOf(byteAt(src, stop+1), "/#") { // {site}/page
				return r.opaque(i, stop+1+urlLength(src[stop+1:]))
			}
			return r.opaque(i, stop+1)
		}
	case '<':
		if next == '<' {
			return r.opaque(i, max(i, after(src, i, ">>")))
		}
	case '(':
		if strings.HasPrefix(src[i:], "(((") {
			return r.hidden(i, max(i, after(src, i, ")))")))
		}
	case '[':
		return r.brackets(i, end)
	case ':':
		return r.macro(i, end)
	}
	return i
}

func isAttributePart(c byte) bool { return isAlnum(c) || c == '-' || c == '_' }

// brackets reads an anchor, a role, or the text of a link whose address was just read.
func (r *asciidocReader) brackets(i, end int) int {
	src := r.src[:end]
	stop := balanced(src, i)
	switch n := len(r.pieces); {
	case stop == 0:
	case n > 0 && r.pieces[n-1].Kind == Opaque && src[i-1] != '`':
		start := r.pieces[n-1].Start
		r.pieces, r.text = r.pieces[:n-1], r.text[:r.pieces[n-1].At]
		return r.link(start, i, stop)
	case oneOf(src[i+1], "[.#"), oneOf(byteAt(src, stop), "#*_`"):
		return r.hidden(i, stop)
	}
	return i
}

// macro reads from the colon of "name:target[text]".
func (r *asciidocReader) macro(colon, end int) int {
	src := r.src[:end]
	bracket := skipWhile(near(src, colon), colon, func(c byte) bool { return c != '[' && !isSpace(c) })
	if byteAt(src, bracket) != '[' {
		return colon
	}
	start, stop := skipBack(src, colon, func(c byte) bool { return isLetter(c) && c >= 'a' }), balanced(src, bracket)
	if strings.HasSuffix(src[:colon], "footnote") {
		start = colon - len("footnote") // it touches the word before it
	}
	if start == colon || stop == 0 || !r.takeBack(start) {
		return colon
	}
	switch src[start:colon] {
	case "link", "xref":
		return r.link(start, bracket, stop)
	case "footnote", "indexterm", "anchor":
		return r.hidden(start, stop)
	}
	return r.opaque(start, stop)
}

func (r *asciidocReader) link(start, bracket, stop int) int {
	text := strings.TrimSuffix(r.src[bracket+1:stop-1], "^")
	if text == "" || strings.ContainsAny(text, "=[") {
		return r.opaque(start, stop)
	}
	return r.marked(Span{start, stop}, Span{bracket + 1, bracket + 1 + len(text)}, r.inlineMarkup)
}
