package markup

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxInline bounds each search for a closing mark, so that a line of marks
// that never close takes linear time.
const maxInline = 2000

// maxName does the same for the name of a role, a macro or a link.
const maxName = 60

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isSpace(c byte) bool  { return c == ' ' || c >= '\t' && c <= '\r' }
func isPunct(c byte) bool  { return c > ' ' && c < 0x7F && !isAlnum(c) }

func oneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// byteAt returns s[i], or a line end outside s.
func byteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return '\n'
	}
	return s[i]
}

func skipWhile(s string, i int, match func(byte) bool) int {
	for i < len(s) && match(s[i]) {
		i++
	}
	return i
}

func skipAny(s string, i int, set string) int {
	for i < len(s) && oneOf(s[i], set) {
		i++
	}
	return i
}

func skipSpace(s string, i int) int {
	return len(s) - len(strings.TrimLeftFunc(s[i:], unicode.IsSpace))
}

// near cuts s off where a search from i should give up.
func near(s string, i int) string { return s[:min(len(s), i+maxInline)] }

// after returns the end of the first nearby mark at or after i, or 0.
func after(s string, i int, mark string) int {
	if i <= len(s) {
		if n := strings.Index(near(s, i)[i:], mark); n >= 0 {
			return i + n + len(mark)
		}
	}
	return 0
}

// afterOrEnd returns the end of the first mark at or after i, or the end of s.
func afterOrEnd(s string, i int, mark string) int {
	if n := strings.Index(s[i:], mark); n >= 0 {
		return i + n + len(mark)
	}
	return len(s)
}

// lineEnd returns the offset of the line end at or after i.
func lineEnd(s string, i int) int {
	if n := strings.IndexByte(s[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(s)
}

// lineStart returns the start of the line that holds s[i].
func lineStart(s string, i int) int { return strings.LastIndexByte(s[:i], '\n') + 1 }

// blank turns bytes into spaces, keeping the line ends.
func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

// line is a line of the source. Its span leaves out the space at both ends.
type line struct {
	Span
	text   string
	indent int // in columns
}

func splitLines(src string) []line {
	lines := make([]line, 0, strings.Count(src, "\n")+1)
	for start := 0; start < len(src); {
		end := lineEnd(src, start)
		first := skipSpace(src[:end], start)
		text := strings.TrimRightFunc(src[first:end], unicode.IsSpace)
		indent := 0
		for _, r := range src[start:first] {
			if indent++; r == '\t' {
				indent = (indent + 7) / 8 * 8
			}
		}
		lines = append(lines, line{Span{first, first + len(text)}, text, indent})
		start = end + 1
	}
	return lines
}

// from returns the line without its first n bytes and the space after them.
func (l line) from(n int) line {
	n = skipSpace(l.text, n)
	return line{Span{l.Start + n, l.End}, l.text[n:], l.indent + utf8.RuneCountInString(l.text[:n])}
}

// entity reads an HTML character reference.
func (b *builder) entity(i, end int) int {
	src := b.src[:min(end, i+40)]
	stop := skipWhile(src, i+1, func(c byte) bool { return isAlnum(c) || c == '#' })
	if src[i] != '&' || byteAt(src, stop) != ';' {
		return i
	}
	// A name that only starts like an entity is decoded in part, and keeps its semicolon.
	reads := html.UnescapeString(src[i : stop+1])
	if len(reads) > 1 && strings.HasSuffix(reads, ";") {
		return i
	}
	return b.encoded(i, stop+1, reads)
}

// backslash reads a backslash that makes a punctuation mark literal.
func (b *builder) backslash(i, end int) int {
	if b.src[i] != '\\' || !isPunct(byteAt(b.src[:end], i+1)) {
		return i
	}
	return b.encoded(i, i+2, b.src[i+1:i+2])
}

// backticks reads code between equal runs of backticks.
func (b *builder) backticks(i, end int) int {
	src := b.src[:end]
	if src[i] != '`' || byteAt(src, i-1) == '`' {
		return i
	}
	body := skipAny(src, i, "`")
	if stop := after(src, body, src[i:body]); stop > 0 {
		return b.opaque(i, stop)
	}
	return i
}

// dollarMath returns the end of the $math$ or $$math$$ at i, or 0. As in
// Pandoc, "$5 and $6" is money.
func dollarMath(s string, i int) int {
	if byteAt(s, i+1) == '$' {
		return after(s, i+2, "$$")
	}
	end := after(s, i+1, "$")
	if end == 0 || isSpace(s[i+1]) || isSpace(s[end-2]) || s[end-2] == '\\' || isDigit(byteAt(s, end)) {
		return 0
	}
	return end
}

// balanced returns the end of the nearby bracket that closes the one at i, or 0.
func balanced(s string, i int) int {
	opener := s[i]
	closer := ")]}"[strings.IndexByte("([{", opener)]
	s = near(s, i)
	if strings.IndexByte(s[i:], closer) < 0 {
		return 0
	}
	for depth := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case opener:
			depth++
		case closer:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// skipBack returns the start of the short run of matching bytes that ends at i.
func skipBack(s string, i int, match func(byte) bool) int {
	for limit := max(0, i-maxName); i > limit && match(s[i-1]); {
		i--
	}
	return i
}

// hasWord reports whether a list of words, one space apart, has the word.
func hasWord(list, word string) bool {
	for w := range strings.SplitSeq(list, " ") {
		if w == word {
			return true
		}
	}
	return false
}

func hasBlankLine(s string) bool {
	for at := lineEnd(s, 0); at < len(s); at = lineEnd(s, at+1) {
		if next := skipAny(s, at+1, " \t\r"); next < len(s) && s[next] == '\n' {
			return true
		}
	}
	return false
}
