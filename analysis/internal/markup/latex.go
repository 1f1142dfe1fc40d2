package markup

import (
	"strings"
)

// LaTeX is a LaTeX document, or a file that one includes.
var LaTeX = Syntax{
	read: func(b *builder) {
		r := &latexReader{flowReader: flowReader{builder: b}}
		r.flow(r.skipPreamble(), r.markup, func(i int) int { return i })
	},
	escape: strings.NewReplacer(
		`\`, `\textbackslash{}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`,
		"|", `\textbar{}`, "#", `\#`, "$", `\$`, "%", `\%`, "&", `\&`, "_", `\_`, "{", `\{`, "}", `\}`,
		"“", "``", "”", "''", "‘", "`", "—", "---", "–", "--", "…", `\ldots{}`).Replace,
}

type latexReader struct {
	flowReader
	groups []bool // for each open brace, whether it holds a block of its own
}

// skipPreamble returns where the document's body starts. Ignore comments count in the preamble too.
func (r *latexReader) skipPreamble() int {
	var comments []Span
	for _, l := range splitLines(r.src) {
		code, _, _ := strings.Cut(l.text, "%")
		if n := strings.Index(code, `\begin{document}`); n >= 0 && !strings.Contains(code, `\verb`) {
			r.mask.Comments = comments
			return l.Start + n
		}
		if code == "" && l.text != "" {
			comments = append(comments, l.Span)
		}
		if strings.HasPrefix(code, `\section`) {
			break // an included file that quotes a whole document further down
		}
	}
	return 0
}

func (r *latexReader) markup(i, end int) int {
	src := r.src
	switch rest := src[i:]; src[i] {
	case '%':
		return r.comment(i, i+1, end)
	case '\\':
		return r.command(i)
	case '$':
		if strings.HasPrefix(rest, "$$") {
			return r.display(i, after(src, i+2, "$$"))
		}
		if stop := stringEnd(near(src, i), i+1, quoting{closer: "$", multiline: true}); stop > 0 && !hasBlankLine(src[i:stop]) {
			return r.opaque(i, stop)
		}
	case '{':
		return r.openGroup(i, i+1, false)
	case '}':
		return r.closeGroup(i)
	case '&':
		return r.boundary(i + 1)
	case '~':
		return r.encoded(i, i+1, " ")
	case '`', '\'', '-':
		for _, ligature := range [...][2]string{{"``", "“"}, {"''", "”"}, {"`", "‘"}, {"---", "—"}, {"--", "–"}} {
			if strings.HasPrefix(rest, ligature[0]) {
				return r.encoded(i, i+len(ligature[0]), ligature[1])
			}
		}
	}
	return i
}

func (r *latexReader) openGroup(start, body int, ownBlock bool) int {
	if r.groups = append(r.groups, ownBlock); len(r.groups) > MaxDepth {
		r.err = ErrTooDeep
		return len(r.src)
	}
	if ownBlock {
		return r.boundary(body)
	}
	return r.open(start, body)
}

func (r *latexReader) closeGroup(i int) int {
	last := len(r.groups) - 1
	if last < 0 {
		return r.hidden(i, i+1)
	}
	ownBlock := r.groups[last]
	r.groups = r.groups[:last]
	if ownBlock {
		return r.boundary(i + 1)
	}
	return r.close(i, i+1)
}

// display reads displayed math that ends at stop. A sentence may run on through it.
func (b *builder) display(start, stop int) int {
	if stop == 0 || hasBlankLine(b.src[start:stop]) {
		return b.opaque(start, min(len(b.src), start+2))
	}
	b.opaque(start, stop)
	if next := byteAt(b.src, skipSpace(b.src, stop)); next >= 'A' && next <= 'Z' {
		b.endBlock()
	}
	return stop
}

func (r *latexReader) command(i int) int {
	src := r.src
	nameEnd := skipWhile(src, i+1, isLetter)
	if stop, letter := latexAccent(src, i); stop > 0 {
		return r.encoded(i, stop, letter)
	}
	if nameEnd == i+1 {
		return r.symbol(i)
	}
	name := src[i+1 : nameEnd]
	if byteAt(src, nameEnd) == '*' {
		nameEnd++
	}
	if reads, found := latexSymbols()[name]; found {
		if strings.HasPrefix(src[nameEnd:], "{}") {
			nameEnd += len("{}")
		} else if isWordRune([]rune(reads)[0]) {
			nameEnd = skipAny(src, nameEnd, " ")
		}
		return r.encoded(i, nameEnd, reads)
	}
	switch name {
	case "begin", "end":
		return r.environment(i, nameEnd)
	case "verb", "lstinline":
		if at := skipOptions(src, nameEnd); isPunct(byteAt(src, at)) && src[at] != '{' {
			return r.opaque(i, max(at, after(src, at+1, src[at:at+1])))
		}
	case "iffalse":
		return r.boundary(max(nameEnd, r.seekCommand(nameEnd, `\fi`)))
	case "def", "gdef", "let":
		return r.boundary(skipArguments(src, skipWhile(src, nameEnd, func(c byte) bool { return c != '{' && c != '\n' })))
	case "item":
		return r.boundary(skipOptions(src, nameEnd))
	}
	return r.macro(i, nameEnd, latexCommands()[name])
}

// seekCommand is seek for a command's whole name: \figref is no \fi.
func (r *latexReader) seekCommand(i int, command string) int {
	for {
		if i = r.seek(i, command); i == 0 || !isLetter(byteAt(r.src, i)) {
			return i
		}
	}
}

// macro reads a command and its arguments.
func (r *latexReader) macro(i, nameEnd int, kind latexCommand) int {
	src := r.src
	brace := skipOptions(src, nameEnd)
	if kind == secondArgumentIsText && byteAt(src, brace) == '{' {
		brace = max(brace, balanced(src, brace))
	}
	if kind == footnote && !r.afterSentence() {
		kind = readsAsNothing // a block cannot hold another, and the sentence matters more
	}
	if kind >= argumentIsText && byteAt(src, brace) == '{' {
		next := r.openGroup(i, brace+1, kind >= heading)
		r.role.Heading = r.role.Heading || kind == heading
		return next
	}
	stop := skipArguments(src, nameEnd)
	switch {
	case kind == readsAsNothing && stop == nameEnd:
		return r.hidden(i, skipAny(src, stop, " "))
	case kind == readsAsNothing:
		return r.hidden(i, stop)
	case kind == endsParagraph, r.atBlockStart() && byteAt(src, skipAny(src, stop, " \t\r")) == '\n':
		return r.boundary(stop)
	}
	return r.opaque(i, stop)
}

// symbol reads a backslash before something other than a letter.
func (r *latexReader) symbol(i int) int {
	src := r.src
	switch next := byteAt(src, i+1); {
	case next == '\\':
		return r.boundary(skipOptions(src, skipAny(src, i+2, "*")))
	case next == '(':
		return r.opaque(i, max(i+2, after(src, i, `\)`)))
	case next == '[':
		return r.display(i, after(src, i, `\]`))
	case oneOf(next, " ,;:"):
		return r.encoded(i, i+2, " ")
	case oneOf(next, "-/@!"):
		return r.encoded(i, i+2, "")
	case oneOf(next, "#$%&_{}"):
		return r.backslash(i, len(src))
	}
	return r.hidden(i, i+1)
}

func (r *latexReader) environment(i, brace int) int {
	src := r.src
	stop := after(src, brace, "}")
	if byteAt(src, brace) != '{' || stop == 0 {
		return r.hidden(i, brace)
	}
	name, begins := strings.TrimSuffix(src[brace+1:stop-1], "*"), src[i+1] == 'b'
	isQuote := hasWord("quote quotation verse displayquote", name)
	switch {
	case !begins && name == "document":
		stop = len(src)
	case !begins && isQuote:
		r.quotes = max(0, r.quotes-1)
	case !begins:
	case hasWord(mathEnvironments, name):
		if end := r.seek(stop, `\end`+src[brace:stop]); end > 0 && !hasBlankLine(src[i:end]) {
			return r.display(i, end)
		} else if end > 0 {
			stop = end
		}
	case hasWord(verbatimEnvironments, name):
		stop = max(stop, r.seek(stop, `\end`+src[brace:stop]))
	case isQuote:
		r.quotes++
	default:
		stop = skipArguments(src, stop)
	}
	return r.boundary(stop)
}

// skipOptions skips the [optional] and Beamer's <overlay> arguments at i.
func skipOptions(s string, i int) int {
	for {
		end := 0
		if byteAt(s, i) == '[' {
			end = balanced(s, i)
		} else if byteAt(s, i) == '<' && oneOf(byteAt(s, i+1), "0123456789+-") {
			end = after(s, i, ">")
		}
		if end == 0 {
			return i
		}
		i = end
	}
}

// skipArguments skips all the arguments that touch a command.
func skipArguments(s string, i int) int {
	for i = skipOptions(s, i); byteAt(s, i) == '{'; {
		end := balanced(s, i)
		if end == 0 {
			break
		}
		i = skipOptions(s, end)
	}
	return i
}
