package markup

import "strings"

// quoting is one kind of string or block comment.
type quoting struct {
	opener, closer string
	multiline      bool
	raw            bool // a backslash escapes nothing
}

// lexicon is as much of a programming language as it takes to tell comments from strings.
type lexicon struct {
	lineComments []string
	blockComment quoting
	strings      []quoting // longest opener first

	nested     bool // block comments nest
	spaced     bool // a comment starts only after a space: $# is none
	characters bool // 'x' is a character, and another ' is not a string
	docstrings bool
	heredocs   bool
	regexps    bool
}

// comment is one comment, or a run of line comments that stand alone on their lines.
type comment struct {
	Span
	marks  string // what the start of each line may hold besides prose
	closer string // empty for line comments
	alone  bool
}

func (l lexicon) syntax() Syntax {
	return Syntax{read: func(b *builder) {
		for _, c := range l.comments(b) {
			b.codeComment(c)
		}
	}}
}

func (l lexicon) comments(b *builder) (found []comment) {
	src := b.src
	for i := 0; i < len(src); {
		if !isPunct(src[i]) && src[i] != 'r' && src[i] != 'R' {
			i++
			continue
		}
		c, ok := l.commentAt(src, i)
		if !ok {
			i = max(i+1, l.literalEnd(b, i))
			continue
		}
		i = c.End
		if byteAt(src, len(strings.TrimRight(src[:c.Start], " \t"))-1) == '\n' {
			c.Start, c.alone = len(strings.TrimRight(src[:c.Start], " \t")), true
		}
		if n := len(found) - 1; n >= 0 && c.alone && found[n].alone && c.closer+found[n].closer == "" && found[n].End+1 == c.Start {
			found[n].End = c.End
		} else {
			found = append(found, c)
		}
	}
	return found
}

func (l lexicon) commentAt(src string, i int) (comment, bool) {
	rest := src[i:]
	if q := l.blockComment; q.opener != "" && strings.HasPrefix(rest, q.opener) {
		end := blockCommentEnd(src, i, q, l.nested)
		return comment{Span: Span{i, end}, marks: q.opener + "*!", closer: q.closer}, true
	}
	for _, mark := range l.lineComments {
		if strings.HasPrefix(rest, mark) && (!l.spaced || isSpace(byteAt(src, i-1))) {
			return comment{Span: Span{i, lineEnd(src, i)}, marks: strings.Join(l.lineComments, "")}, true
		}
	}
	if l.docstrings && (strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, `'''`)) && opensBody(src[:i]) {
		if end := stringEnd(src, i+3, quoting{closer: rest[:3], multiline: true}); end > 0 {
			return comment{Span: Span{i, end}, marks: rest[:1], closer: rest[:3]}, true
		}
	}
	return comment{}, false
}

// opensBody reports whether a string after this source is the first statement of a module, class or function.
func opensBody(before string) bool {
	code := strings.TrimRight(before, " \t\r\n")
	if code == "" {
		return true
	}
	if !strings.Contains(before[len(code):], "\n") {
		return false
	}
	return strings.HasSuffix(code, ":") || strings.HasSuffix(before, "\n") && code[strings.LastIndexByte(code, '\n')+1] == '#'
}

func blockCommentEnd(src string, i int, q quoting, nested bool) int {
	i += len(q.opener)
	for depth := 1; i < len(src); {
		switch {
		case strings.HasPrefix(src[i:], q.closer):
			i += len(q.closer)
			if depth--; depth == 0 {
				return i
			}
		case nested && strings.HasPrefix(src[i:], q.opener):
			i += len(q.opener)
			depth++
		default:
			i++
		}
	}
	return len(src)
}

// literalEnd returns the end of the string, character, pattern or escape at i, or 0.
func (l lexicon) literalEnd(b *builder, i int) int {
	src := b.src
	switch c := src[i]; {
	case c == '\\':
		return i + 2
	case c == '\'' && l.characters:
		return stringEnd(src[:min(len(src), i+characterLength(src[i:]))], i+1, quoting{closer: "'"})
	case c == '/' && l.regexps:
		if before := strings.TrimRight(src[:i], " "); before == "" || oneOf(before[len(before)-1], "(,=:[!&|?{;~\n") {
			return stringEnd(near(src, i), i+1, quoting{closer: "/"})
		}
	case c == '<' && l.heredocs && strings.HasPrefix(src[i:], "<<"):
		return b.heredocEnd(i)
	}
	for _, q := range l.strings {
		if strings.HasPrefix(src[i:], q.opener) && (isPunct(src[i]) || !isAlnum(byteAt(src, i-1)) || src[i-1] == 'b') {
			end := stringEnd(src, i+len(q.opener), q)
			if end == 0 && q.multiline {
				return len(src)
			}
			return end
		}
	}
	return 0
}

// characterLength bounds the character literal that may start s.
func characterLength(s string) int {
	if next := byteAt(s, 1); next == '\\' || next >= 0x80 {
		return len(`'\u{10FFFF}'`)
	}
	return len(`'x'`)
}

// stringEnd returns the end of the string whose body starts at i, or 0.
func stringEnd(src string, i int, q quoting) int {
	for ; i < len(src) && (q.multiline || src[i] != '\n'); i++ {
		if src[i] == '\\' && !q.raw {
			i++
		} else if src[i] == q.closer[0] && strings.HasPrefix(src[i:], q.closer) {
			return i + len(q.closer)
		}
	}
	return 0
}

// heredocEnd returns the end of the <<WORD document at i, or 0.
func (b *builder) heredocEnd(i int) int {
	src := b.src
	start := skipAny(src[:min(len(src), i+len(`<<< "`))], i, `<-~ '"`)
	word := src[start:skipWhile(src, start, func(c byte) bool { return c >= 'A' && c <= 'Z' || c == '_' })]
	if len(word) < 2 || !b.maySeek(word) {
		return 0
	}
	at := start
	for line := range strings.Lines(src[start:]) {
		if at > start && strings.Trim(line, " \t\r\n;,)") == word {
			return at + len(line)
		}
		at += len(line)
	}
	b.markAbsent(word)
	return 0
}
