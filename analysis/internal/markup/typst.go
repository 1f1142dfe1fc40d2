package markup

import (
	"strings"
)

// Typst is the markup of the Typst typesetter.
var Typst = Syntax{
	read: func(b *builder) {
		r := &typstReader{flowReader: flowReader{builder: b}}
		r.flow(0, r.markup, r.atLine)
	},
	escape: func(s string) string {
		return backslashed(s, func(i int) bool {
			return oneOf(s[i], "\\*_`$#@<[]~") || s[i] == '/' && oneOf(byteAt(s, i+1), "/*")
		})
	},
}

type typstReader struct {
	flowReader
	brackets []typstBracket
}

// typstBracket is an open "[".
type typstBracket struct {
	kind   bracketKind
	quote  bool
	resume typstCode // the code that goes on after a block's "]"
}

type bracketKind uint8

const (
	literalBracket bracketKind = iota
	inlineBracket
	blockBracket
)

// typstCode is a place inside code.
type typstCode struct {
	depth     int  // of parentheses and braces
	statement bool // runs to the end of the line
	quote     bool
}

// atLine reads the mark of a heading or a list item.
func (r *typstReader) atLine(i int) int {
	if r.role.Heading {
		r.boundary(i)
	}
	src := r.src
	mark := skipAny(src, i, "=")
	if oneOf(byteAt(src, i), "-+/") {
		mark = i + 1
	} else if digits := skipWhile(src, i, isDigit); digits > i && byteAt(src, digits) == '.' {
		mark = digits + 1
	}
	if mark == i || byteAt(src, mark) != ' ' {
		return i
	}
	r.boundary(i)
	r.role.Heading = src[i] == '='
	return mark + 1
}

func (r *typstReader) markup(i, end int) int {
	src := r.src
	rest, before, next := src[i:], byteAt(src, i-1), byteAt(src, i+1)
	switch src[i] {
	case '\\':
		if isSpace(next) {
			return r.hidden(i, i+1) // a line break
		}
		if strings.HasPrefix(rest, `\u{`) {
			return r.opaque(i, max(i, after(src, i, "}")))
		}
		return r.backslash(i, end)
	case '/':
		if next == '/' {
			return r.comment(i, i+2, end)
		}
		if next == '*' {
			return r.comment(i, i+2, blockCommentEnd(src, i, slashStar, true))
		}
	case '*', '_':
		return r.toggle(i)
	case '`':
		if strings.HasPrefix(rest, "```") {
			fence := skipAny(src, i, "`")
			return r.boundary(max(fence, r.seek(fence, src[i:fence])))
		}
		return r.backticks(i, len(src))
	case '$':
		if stop := stringEnd(near(src, i), i+1, quoting{closer: "$", multiline: true}); stop > 0 && isSpace(next) {
			return r.display(i, stop)
		} else if stop > 0 && !hasBlankLine(src[i:stop]) {
			return r.opaque(i, stop)
		}
	case '<':
		if stop := skipWhile(src, i+1, isLabelPart); stop > i+1 && byteAt(src, stop) == '>' {
			return r.hidden(i, stop+1)
		}
	case '@':
		if label := strings.TrimRight(src[i+1:skipWhile(src, i+1, isLabelPart)], ".:"); label != "" && !isAlnum(before) {
			return r.opaque(i, skipOptions(src, i+1+len(label)))
		}
	case '~':
		return r.encoded(i, i+1, " ")
	case '#':
		return r.hash(i)
	case '[':
		return r.push(typstBracket{kind: literalBracket}, i)
	case ']':
		return r.closeBracket(i)
	}
	return i
}

func isLabelPart(c byte) bool { return isAlnum(c) || oneOf(c, "-_.:") }

// toggle reads a mark of emphasis. Inside a word it is plain text.
func (r *typstReader) toggle(i int) int {
	before, next := byteAt(r.src, i-1), byteAt(r.src, i+1)
	switch {
	case isAlnum(before) && isAlnum(next):
		return i
	case !isSpace(next) && (isAlnum(next) || isSpace(before) || oneOf(before, `(["`)):
		return r.open(i, i+1)
	}
	return r.close(i, i+1)
}

func (r *typstReader) push(b typstBracket, next int) int {
	if r.brackets = append(r.brackets, b); len(r.brackets) > MaxDepth {
		r.err = ErrTooDeep
		return len(r.src)
	}
	return next
}

func (r *typstReader) closeBracket(i int) int {
	last := len(r.brackets) - 1
	if last < 0 {
		return i
	}
	b := r.brackets[last]
	r.brackets = r.brackets[:last]
	switch b.kind {
	case inlineBracket:
		return r.close(i, i+1)
	case blockBracket:
		if b.quote {
			r.quotes--
		}
		return r.code(r.boundary(i+1), b.resume)
	}
	return i
}

// hash reads code. Within a sentence it stands for a word, or marks up the words in its [content].
func (r *typstReader) hash(i int) int {
	src := r.src
	nameEnd := typstNameEnd(src, i+1)
	name := src[i+1 : nameEnd]
	if name == "" && !oneOf(byteAt(src, i+1), `({["`) {
		return i
	}
	if hasWord("let set show import include if for while context", name) {
		return r.code(r.boundary(nameEnd), typstCode{statement: true})
	}
	stop := typstCallEnd(src, nameEnd)
	marksWords := hasWord("emph strong link text underline highlight strike smallcaps overline", name)
	standsAlone := stop == 0 || oneOf(byteAt(src, skipAny(src, stop, " \t\r")), "\n[<]")
	if r.afterSentence() && !marksWords && (standsAlone && r.atBlockStart() || name == "footnote") || stop == 0 || name == "quote" && byteAt(src, stop) == '[' {
		return r.code(r.boundary(nameEnd), typstCode{quote: name == "quote"})
	}
	switch {
	case name == "footnote":
		return r.hidden(i, skipOptions(src, stop))
	case byteAt(src, stop) == '[':
		return r.push(typstBracket{kind: inlineBracket}, r.open(i, stop+1))
	}
	return r.opaque(i, stop)
}

// typstNameEnd skips "name.field". A full stop with no letter after it belongs to the sentence.
func typstNameEnd(s string, i int) int {
	for i < len(s) && (isAttributePart(s[i]) || s[i] == '.' && isLetter(byteAt(s, i+1))) {
		i++
	}
	return i
}

// typstCallEnd skips the arguments and methods after a name. It returns 0 if they do not close nearby.
func typstCallEnd(s string, i int) int {
	for {
		switch c := byteAt(s, i); {
		case c == '(' || c == '{':
			if i = balanced(s, i); i == 0 {
				return 0
			}
		case c == '"' && s[i-1] == '#':
			return stringEnd(near(s, i), i+1, double)
		case c == '.' && isLetter(byteAt(s, i+1)):
			i = typstNameEnd(s, i)
		default:
			return i
		}
	}
}

// code skips code until it ends, or until content starts: that is a block of its own.
func (r *typstReader) code(i int, at typstCode) int {
	src := r.src
	for ; i < len(src); i++ {
		switch c, next := src[i], byteAt(src, i+1); {
		case c == '[':
			if at.quote {
				r.quotes++
			}
			r.boundary(i)
			return r.push(typstBracket{blockBracket, at.quote, at}, r.atLine(i+1))
		case c == '(' || c == '{':
			at.depth++
		case at.depth == 0 && (!at.statement || oneOf(c, "\n;]")):
			return i
		case c == ')' || c == '}':
			at.depth = max(0, at.depth-1)
		case c == '"' || c == '$' || c == '`':
			i = max(i, stringEnd(near(src, i), i+1, quoting{closer: src[i : i+1], multiline: true})-1)
		case c == '/' && next == '/':
			r.mask.Comments = append(r.mask.Comments, Span{i, lineEnd(src, i)})
			i = lineEnd(src, i) - 1
		case c == '/' && next == '*':
			i = blockCommentEnd(src, i, slashStar, true) - 1
		case c == '\n' && isLetter(next) && next < 'a' && hasBlankLine(src[max(0, i-2):i+1]):
			return i // prose after a parenthesis that was never closed
		}
	}
	return i
}
