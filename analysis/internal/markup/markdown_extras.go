package markup

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// This file teaches goldmark what site generators add to Markdown.

// hiddenNode is inline markup that reads as nothing.
type hiddenNode struct{ ast.String }

// extraInlineParser reads math, template tags, footnote marks, wiki links, citations and attributes.
type extraInlineParser struct{ dialect dialect }

func (extraInlineParser) Trigger() []byte { return []byte(`${[\@:`) }

func (p extraInlineParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	src, at := inlineStart(parent, block, pc)
	if end := hiddenMarkup(src, at); end > 0 {
		advanceTo(block, end)
		return &hiddenNode{}
	}
	if end := p.opaqueMarkup(src, at); end > 0 {
		advanceTo(block, end)
		return ast.NewCodeSpan()
	}
	return nil
}

// inlineStart returns the source up to the end of the block, and the reader's place in it.
func inlineStart(parent ast.Node, block text.Reader, pc parser.Context) (src string, at int) {
	_, segment := block.Position()
	return stateOf(pc).src[:parent.Lines().At(parent.Lines().Len()-1).Stop], segment.Start
}

// advanceTo moves to a source offset, which may be on a later line of the block.
func advanceTo(block text.Reader, end int) {
	for line, at := block.PeekLine(); line != nil && at.Start < end; line, at = block.PeekLine() {
		if end <= at.Stop {
			block.Advance(end - at.Start + at.Padding)
			return
		}
		block.AdvanceLine()
	}
}

// hiddenMarkup returns the end of the [^note], [!NOTE], {#id} or {.class} at i, or 0.
func hiddenMarkup(s string, i int) int {
	switch s[i:min(len(s), i+2)] {
	case "[^", "[!":
		end := skipWhile(s, i+2, func(c byte) bool { return isAlnum(c) || oneOf(c, "-_:.") })
		if end > i+2 && byteAt(s, end) == ']' && byteAt(s, end+1) != '(' {
			return end + 1
		}
	case "{#", "{.", "{:":
		return after(s, i, "}")
	}
	return 0
}

func (p extraInlineParser) opaqueMarkup(s string, i int) int {
	before, next := byteAt(s, i-1), byteAt(s, i+1)
	switch {
	case s[i] == '$':
		// A shell's $VARIABLE does not open math that ends inside later code.
		if end := dollarMath(s, i); end > 0 && (next == '`' || !strings.Contains(s[i:end], "`")) {
			return end
		}
	case s[i] == ':' && isSpace(before) && isLetter(next): // :emoji:
		end := skipWhile(s, i+1, func(c byte) bool { return isAlnum(c) || c == '_' })
		if byteAt(s, end) == ':' {
			return end + 1
		}
	case s[i] == '[' && next == '[':
		if end := after(s, i, "]"); end > 0 && byteAt(s, end) == ']' && !oneOf(byteAt(s, end+1), "([") {
			return end + 1
		}
	case s[i] == '@' && startsToken(before) && isLetter(next): // a mention, a citation, a cross-reference
		end := skipWhile(s, i+1, func(c byte) bool { return isAlnum(c) || oneOf(c, "-_:/") })
		return len(strings.TrimRight(s[:end], "-_:/"))
	case p.dialect == pandoc && s[i] == '[' && (next == '@' || next == '-' && byteAt(s, i+2) == '@'):
		return after(s, i, "]")
	case p.dialect == pandoc && s[i] == '[': // a [span]{.class}
		if end := after(s, i, "]"); end > 0 && byteAt(s, end) == '{' {
			return after(s, end, "}")
		}
	case p.dialect == pandoc && s[i] == '{' && next != '{' && oneOf(before, ")]`"): // attributes
		return after(s, i, "}")
	}
	return templateTag(s, i)
}

// markupBlock is whole lines that hold no prose.
type markupBlock struct {
	ast.Document
	end int
}

// markupBlockParser reads display math, the ::: around a div, and template tags on a line of their own.
type markupBlockParser struct{}

func (markupBlockParser) Trigger() []byte { return []byte(`$:{\`) }

func (markupBlockParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if pc.BlockOffset() < 0 {
		return nil, parser.NoChildren
	}
	src, start := stateOf(pc).src, blockStart(reader, pc)
	end := templateTag(src, start)
	switch rest := src[start:]; {
	case strings.HasPrefix(rest, ":::"):
		end = lineEnd(src, start)
	case strings.HasPrefix(rest, "$$"):
		end = displayMath(src, start+2, "$$")
	case strings.HasPrefix(rest, `\[`) && isSpace(byteAt(rest, 2)):
		end = displayMath(src, start+2, `\]`)
	case strings.HasPrefix(rest, `\begin{`):
		if name := after(src, start, "}"); name > 0 {
			end = displayMath(src, name, `\end`+src[start+len(`\begin`):name])
		}
	}
	return openMarkupBlock(reader, src, end)
}

func blockStart(reader text.Reader, pc parser.Context) int {
	_, at := reader.PeekLine()
	return at.Start + pc.BlockOffset() - at.Padding
}

// displayMath returns the end of math and its {#label}, or 0. Math holds no blank line.
func displayMath(src string, body int, closer string) int {
	end := after(src, body, closer)
	if end == 0 || hasBlankLine(src[body:end]) {
		return 0
	}
	return max(end, hiddenMarkup(src, skipAny(src, end, " ")))
}

// openMarkupBlock opens a block that runs to end, if its last line ends there.
func openMarkupBlock(reader text.Reader, src string, end int) (ast.Node, parser.State) {
	if end == 0 || byteAt(src, skipAny(src, end, " \t\r")) != '\n' {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &markupBlock{end: end}, parser.NoChildren
}

func (markupBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	_, at := reader.PeekLine()
	if block, ok := node.(*markupBlock); !ok || at.Start >= block.end {
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (markupBlockParser) Close(ast.Node, text.Reader, parser.Context) {}
func (markupBlockParser) CanInterruptParagraph() bool                 { return true }
func (markupBlockParser) CanAcceptIndentedLine() bool                 { return false }

// admonitionParser reads MkDocs' "!!! note", whose indented body is prose and not code.
type admonitionParser struct{ markupBlockParser }

func (admonitionParser) Trigger() []byte { return []byte("!?=") }

func (admonitionParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if pc.BlockOffset() >= 0 {
		rest := stateOf(pc).src[blockStart(reader, pc):]
		for _, opener := range []string{"!!! ", "??? ", "???+ ", `=== "`} {
			if strings.HasPrefix(rest, opener) {
				reader.AdvanceToEOL()
				return &markupBlock{}, parser.NoChildren
			}
		}
	}
	return nil, parser.NoChildren
}

func (admonitionParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	if line, _ := reader.PeekLine(); !util.IsBlank(line) {
		n, padding := util.IndentPosition(line, reader.LineOffset(), 4)
		if n < 0 {
			return parser.Close
		}
		reader.AdvanceAndSetPadding(n, padding)
	}
	return parser.Continue | parser.HasChildren
}
