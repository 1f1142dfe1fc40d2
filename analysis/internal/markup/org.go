package markup

import (
	"strings"
)

// Org is the markup of Emacs's Org mode.
var Org = Syntax{
	read: func(b *builder) {
		r := &orgReader{lineReader: lineReader{builder: b, lines: splitLines(b.src)}}
		r.rule = r.inlineMarkup
		r.each(r.line)
	},
	escape: func(s string) string {
		return spelled(s, func(i int) string {
			if n := strings.IndexByte(orgMarks, s[i]); n >= 0 && (s[i] == '|' || opensMark(s, i)) {
				return orgEntities[n]
			}
			return ""
		})
	},
}

// Org has no escape character. These entities spell the marks, in the same order.
const orgMarks = "*/_=~+|"

var orgEntities = [...]string{`\ast{}`, `\slash{}`, `\under{}`, `\equal{}`, `\tilde{}`, `\plus{}`, `\vert{}`}

type orgReader struct {
	lineReader
	quoted bool
	item   int // the indent of the open list item's text, or 0
}

func (r *orgReader) line(l line) {
	role := Role{Quoted: r.quoted}
	if l.indent < r.item {
		r.flush()
		r.item = 0
	}
	word, _, _ := strings.Cut(l.text, " ")
	switch n := bulletLength(l.text); {
	case l.indent == 0 && word != "" && strings.Trim(word, "*") == "":
		r.alone(orgHeadline(l.from(len(word))), Role{Heading: true})
	case n > 0:
		r.flush()
		r.item = l.indent + 1
		l = l.from(n)
		l = l.from(checkboxLength(l.text))
		if term := strings.Index(l.text, " :: "); term >= 0 {
			r.alone(l.upTo(term), role)
			l = l.from(term + len(" :: "))
		}
		r.extend(l, role)
	case l.indent == 0 && strings.HasPrefix(word, "[fn:") && strings.HasSuffix(word, "]"):
		r.flush()
		r.extend(l.from(len(word)), role)
	case r.structure(l, strings.ToLower(word)):
		r.flush()
	default:
		r.extend(l, role)
	}
}

// structure reads a line that is not part of a paragraph, if it is one. word is its first, in lower case.
func (r *orgReader) structure(l line, word string) bool {
	switch {
	case hasWord("#+begin_quote #+end_quote #+begin_verse #+end_verse", word):
		r.quoted = strings.Contains(word, "begin")
	case hasWord("#+begin_src #+begin_example #+begin_export #+begin_comment", word):
		r.skipThrough(strings.Replace(word, "begin", "end", 1))
	case hasWord("#+title: #+subtitle: #+caption:", word):
		r.alone(l.from(min(len(word), len(l.text))), Role{Heading: word != "#+caption:"})
	case word == "#":
		r.mask.Comments = append(r.mask.Comments, l.Span)
	case word == ":properties:" || word == ":logbook:":
		r.skipThrough(":end:")
	case strings.HasPrefix(l.text, `\begin{`) && strings.Contains(word, "}"):
		r.skipThrough(`\end` + l.text[len(`\begin`):afterOrEnd(l.text, 0, "}")])
	case strings.HasPrefix(word, "|"):
		r.flush()
		if !strings.HasPrefix(word, "|-") {
			role := Role{Quoted: r.quoted}
			r.alone(r.cells(l, role), role)
		}
	default:
		return word == "" || word == ":" || isRule(l.text) || isGridBorder(l.text) || strings.HasPrefix(word, "#+") ||
			fieldLength(l.text) == len(l.text) || hasWord("scheduled: deadline: closed: clock:", word) && strings.ContainsAny(l.text, "<[")
	}
	return true
}

// orgHeadline leaves out the keyword, the priority and the tags.
func orgHeadline(l line) line {
	if word, _, _ := strings.Cut(l.text, " "); hasWord("TODO DONE NEXT WAITING CANCELLED COMMENT", word) {
		l = l.from(len(word))
	}
	if strings.HasPrefix(l.text, "[#") {
		l = l.from(after(l.text, 0, "]"))
	}
	if last := strings.LastIndexAny(l.text, " \t") + 1; len(l.text)-last > 2 && l.text[last] == ':' && strings.HasSuffix(l.text, ":") {
		l = l.upTo(last)
	}
	return l
}

func (r *orgReader) inlineMarkup(i, end int) int {
	src := r.src[:end]
	rest, next := src[i:], byteAt(src, i+1)
	switch src[i] {
	case '*', '/', '_', '+':
		return r.emphasis(i, end, rest[:1], r.inlineMarkup)
	case '=', '~':
		return r.opaque(i, max(i, markEnd(src, i, rest[:1])))
	case '$':
		return r.opaque(i, max(i, dollarMath(src, i)))
	case '\\':
		return r.command(i, end)
	case '[':
		return r.brackets(i, end)
	case '<':
		if next == '<' {
			return r.hidden(i, max(i, after(src, i, ">>")))
		}
		if isDigit(next) || addressLength(rest[1:]) > 0 {
			return r.opaque(i, max(i, after(src, i, ">")))
		}
	case '{':
		if strings.HasPrefix(rest, "{{{") {
			return r.opaque(i, max(i, after(src, i, "}}}")))
		}
		if start := skipBack(src, i, isAttributePart); strings.HasPrefix(src[start:], "src_") && balanced(src, i) > 0 && r.takeBack(start) {
			return r.opaque(start, balanced(src, i))
		}
	case '@':
		if next == '@' {
			return r.opaque(i, max(i, after(src, i+2, "@@")))
		}
	}
	return i
}

// command reads an entity, a line break or a piece of LaTeX.
func (r *orgReader) command(i, end int) int {
	src := r.src[:end]
	for n, entity := range orgEntities {
		if strings.HasPrefix(src[i:], entity) {
			return r.encoded(i, i+len(entity), orgMarks[n:n+1])
		}
	}
	switch next := byteAt(src, i+1); {
	case next == '\\':
		return r.lineBreak(i, i+2, end)
	case next == '(':
		return r.opaque(i, max(i, after(src, i, `\)`)))
	case next == '[':
		return r.opaque(i, max(i, after(src, i, `\]`)))
	case isLetter(next):
		return r.opaque(i, skipArguments(src, skipWhile(src, i+1, isLetter)))
	}
	return i
}

// brackets reads a link, a footnote, a citation or a date.
func (r *orgReader) brackets(i, end int) int {
	src := r.src[:end]
	stop := balanced(src, i)
	if stop == 0 {
		return i
	}
	switch whole := src[i:stop]; {
	case strings.HasPrefix(whole, "[[") && strings.HasSuffix(whole, "]]"):
		if n := strings.Index(whole, "]["); n > 0 && i+n+2 < stop-2 {
			return r.marked(Span{i, stop}, Span{i + n + 2, stop - 2}, r.inlineMarkup)
		}
		return r.opaque(i, stop)
	case strings.HasPrefix(whole, "[fn:"):
		return r.hidden(i, stop)
	case strings.HasPrefix(whole, "[cite"), isDigit(whole[1]):
		return r.opaque(i, stop)
	}
	return i
}
