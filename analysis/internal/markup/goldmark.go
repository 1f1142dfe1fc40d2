package markup

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// dialect is a flavour of Markdown.
type dialect uint8

const (
	gitHub dialect = iota
	pandoc
	mdx
)

// markdownState is what our parsers share during one parse.
type markdownState struct {
	src      string
	spans    map[ast.Node]Span // what was read to make each inline node; goldmark keeps only starts
	comments []Span
	restarts []int
	seen     int // the furthest that a search with no bound has looked
	effort
}

var stateKey = parser.NewContextKey()

func stateOf(pc parser.Context) *markdownState {
	state, _ := pc.Get(stateKey).(*markdownState)
	return state
}

func newMarkdownParser(d dialect) parser.Parser {
	blocks := append(parser.DefaultBlockParsers(),
		util.Prioritized(markupBlockParser{}, 750),
		util.Prioritized(admonitionParser{}, 760),
		util.Prioritized(inPlace{extension.NewFootnoteBlockParser()}, 999))
	inlines := append(parser.DefaultInlineParsers(),
		util.Prioritized(extension.NewTaskCheckBoxParser(), 0),
		util.Prioritized(extraInlineParser{d}, 150),
		util.Prioritized(extension.NewStrikethroughParser(), 500))
	if d == mdx {
		blocks = slices.DeleteFunc(blocks, func(p util.PrioritizedValue) bool {
			return p.Value == parser.NewCodeBlockParser() || p.Value == parser.NewHTMLBlockParser()
		})
		blocks = append(blocks, util.Prioritized(indentParser{}, 500), util.Prioritized(jsxBlockParser{}, 740))
		inlines = append(inlines, util.Prioritized(jsxInlineParser{}, 140))
	}
	for i, p := range blocks {
		if inner, ok := p.Value.(parser.BlockParser); ok {
			if inner == parser.NewHTMLBlockParser() {
				inner = endsAtFence{inner}
			}
			blocks[i].Value = depthLimited{restartNoting{inner}}
		}
	}
	for i, p := range inlines {
		if inner, ok := p.Value.(parser.InlineParser); ok {
			inlines[i].Value = located{inner}
		}
	}
	return parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(
			util.Prioritized(linkDefinitions{}, 100),
			util.Prioritized(extension.NewTableParagraphTransformer(), 200)))
}

// depthLimited refuses deep nesting, on which goldmark takes quadratic time.
type depthLimited struct{ parser.BlockParser }

func (p depthLimited) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	// A level of a list is two blocks: the list and its item.
	if len(pc.OpenedBlocks()) > 2*MaxDepth {
		stateOf(pc).err = ErrTooDeep
		if parent.Kind() != ast.KindList { // goldmark needs each list to have an item
			return nil, parser.NoChildren
		}
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// restartNoting notes the lines that would read the same if the document began there.
type restartNoting struct{ parser.BlockParser }

func (p restartNoting) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, at := reader.Position()
	node, next := p.BlockParser.Open(parent, reader, pc)
	state := stateOf(pc)
	if node == nil || byteAt(state.src, at.Start-1) != '\n' || at.Start < state.seen {
		return node, next
	}
	afterBlank := byteAt(state.src, len(strings.TrimRight(state.src[:max(0, at.Start-1)], " \t\r"))-1) == '\n'
	outerItem := parent.Kind() == ast.KindList && parent.Parent().Parent() == nil && !isSpace(state.src[at.Start])
	if outerItem || afterBlank && parent.Parent() == nil && node.Kind() != ast.KindList {
		state.restarts = append(state.restarts, at.Start)
	}
	return node, next
}

// inPlace leaves a footnote where it is written. Goldmark would move each to the first.
type inPlace struct{ parser.BlockParser }

func (inPlace) Close(ast.Node, text.Reader, parser.Context) {}

// endsAtFence lets fenced code follow a <div> with no blank line between.
// CommonMark would have it as text, but its writer meant code.
type endsAtFence struct{ parser.BlockParser }

func (p endsAtFence) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, _ := reader.PeekLine()
	block, ok := node.(*ast.HTMLBlock)
	if ok && block.HTMLBlockType >= ast.HTMLBlockType6 && (bytes.HasPrefix(line, []byte("```")) || bytes.HasPrefix(line, []byte("~~~"))) {
		return parser.Close
	}
	return p.BlockParser.Continue(node, reader, pc)
}

// located notes the source bytes of each inline node.
type located struct{ parser.InlineParser }

func (p located) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	state := stateOf(pc)
	if state.err != nil {
		return nil
	}
	line, from := block.PeekLine()
	node := p.InlineParser.Parse(parent, block, pc)
	switch n := node.(type) {
	case nil:
		if address, found := bytes.CutPrefix(line, []byte("](")); found {
			state.brokenLink(address)
		}
	case *parser.Delimiter:
		state.delimiter(parent, n)
	default:
		if n.Kind() == ast.KindLink && pc.LastDelimiter() == nil && hasEmphasis(n) {
			state.waste(nodeCost * parent.ChildCount())
		}
		_, to := block.Position()
		state.spans[node] = Span{from.Start, to.Start}
	}
	return node
}

func (p located) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	if inner, ok := p.InlineParser.(parser.CloseBlocker); ok {
		inner.CloseBlock(parent, block, pc)
	}
}
