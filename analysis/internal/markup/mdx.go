package markup

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// indentParser stands in for indented code, which MDX lacks: it takes the
// indentation off, so that Markdown inside components reads as usual.
type indentParser struct{ admonitionParser }

func (indentParser) Trigger() []byte             { return nil }
func (indentParser) CanInterruptParagraph() bool { return false }
func (indentParser) CanAcceptIndentedLine() bool { return true }

func (p indentParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); util.IsBlank(line) || p.Continue(parent, reader, pc) == parser.Close {
		return nil, parser.NoChildren
	}
	return &markupBlock{}, parser.HasChildren
}

// jsxBlockParser reads imports, exports, and lines of nothing but tags and expressions.
type jsxBlockParser struct{ markupBlockParser }

func (jsxBlockParser) Trigger() []byte             { return []byte("<{ie") }
func (jsxBlockParser) CanAcceptIndentedLine() bool { return true }

func (jsxBlockParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if pc.BlockOffset() < 0 {
		return nil, parser.NoChildren
	}
	state, start := stateOf(pc), blockStart(reader, pc)
	src, inParagraph := state.src, ast.IsParagraph(pc.LastOpenedBlock().Node)
	if rest := src[start:]; !inParagraph && byteAt(src, start-1) == '\n' && (strings.HasPrefix(rest, "import ") || strings.HasPrefix(rest, "export ")) {
		return openMarkupBlock(reader, src, state.moduleEnd(start))
	}
	end, comments := 0, len(state.comments)
	for at := start; oneOf(byteAt(src, at), "<{"); at = skipAny(src, end, " \t") {
		if end = state.jsxEnd(src, at); end == 0 {
			break
		}
	}
	// An expression on a wrapped line is part of the sentence.
	if inParagraph && src[start] == '{' && !strings.HasPrefix(src[start:], "{/*") {
		end = 0
	}
	node, next := openMarkupBlock(reader, src, end)
	if node == nil {
		state.comments = state.comments[:comments]
	}
	return node, next
}

// moduleEnd returns the end of JavaScript that runs to a blank line outside all braces.
func (s *markdownState) moduleEnd(i int) int {
	for ; i < len(s.src); i++ {
		if s.src[i] == '{' {
			i = max(i, s.expressionEnd(s.src, i)-1)
		} else if s.src[i] == '\n' && byteAt(s.src, skipAny(s.src, i+1, " \t\r")) == '\n' {
			break
		}
	}
	return i
}

type jsxInlineParser struct{}

func (jsxInlineParser) Trigger() []byte { return []byte("<{") }

func (jsxInlineParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	src, at := inlineStart(parent, block, pc)
	end := stateOf(pc).jsxEnd(src, at)
	if end == 0 {
		return nil
	}
	advanceTo(block, end)
	switch {
	case src[at] == '<':
		return ast.NewRawHTML()
	case strings.HasPrefix(src[at:], "{/*"), strings.HasPrefix(src[at:], "{#"):
		return &hiddenNode{}
	}
	return ast.NewCodeSpan()
}

// jsxEnd returns the end of the tag, expression or comment at i, or 0.
func (s *markdownState) jsxEnd(src string, i int) int {
	if src[i] == '{' {
		end := s.expressionEnd(src, i)
		if end > 0 && strings.HasPrefix(src[i:], "{/*") {
			s.comments = append(s.comments, Span{i, end})
		}
		return end
	}
	if strings.HasPrefix(src[i:], "<!--") {
		end := s.search(src, i, "-->")
		if end > 0 {
			s.comments = append(s.comments, Span{i, end})
		}
		return end
	}
	if next := byteAt(src, i+1); !isLetter(next) && next != '/' && next != '>' {
		return 0
	}
	for i++; i < len(src) && src[i] != '<'; {
		s.seen = max(s.seen, i+2)
		switch src[i] {
		case '>':
			return i + 1
		case '{':
			i = s.expressionEnd(src, i)
		case '"', '\'':
			i = s.search(src, i+1, src[i:i+1])
		default:
			if isPunct(src[i]) && !oneOf(src[i], "=/-_.:$") {
				return 0
			}
			i++
		}
		if i == 0 {
			break
		}
	}
	return 0
}

// expressionEnd returns the end of the brace that closes the one at start, or 0.
func (s *markdownState) expressionEnd(src string, start int) int {
	for i, depth := start, 0; i < len(src) && s.err == nil; i++ {
		switch c := src[i]; {
		case c == '{':
			depth++
		case c == '}':
			if depth--; depth == 0 {
				s.seen = max(s.seen, i+1)
				return i + 1
			}
		case c == '/' && byteAt(src, i+1) == '*':
			i = max(i, s.search(src, i, "*/")-1)
		case oneOf(c, "\"'`") && !isAlnum(src[i-1]):
			i = max(i, stringEnd(near(src, i), i+1, quoting{closer: src[i : i+1], multiline: c == '`'})-1)
		}
	}
	s.seen = max(s.seen, len(src))
	s.waste(len(src) - start)
	return 0
}

// search returns the end of the first mark at or after i, however far, or 0.
func (s *markdownState) search(src string, i int, mark string) int {
	if s.err != nil {
		return 0
	}
	if n := strings.Index(src[i:], mark); n >= 0 {
		s.seen = max(s.seen, i+n+len(mark))
		return i + n + len(mark)
	}
	s.seen = max(s.seen, len(src))
	s.waste(len(src) - i)
	return 0
}
