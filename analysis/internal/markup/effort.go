package markup

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// effort counts the searches that make goldmark quadratic on marks that never
// close, and gives up on a document that needs too many. No real one comes near.
type effort struct {
	wasted, allowed int // in bytes searched
	err             error

	block     ast.Node
	unmatched int      // delimiters in the block so far
	open      [128]int // those that could still be closed, by character
}

// nodeCost is the cost of a step through the syntax tree, in bytes searched.
const nodeCost = 8

func allowedWaste(src string) int { return 50<<20 + 20*len(src) }

func (e *effort) waste(cost int) {
	if e.wasted += cost; e.wasted > e.allowed {
		e.err = ErrTangled
	}
}

// brokenLink counts the search for the end of an address.
func (e *effort) brokenLink(address []byte) {
	end := []byte(" ")
	if bytes.HasPrefix(address, []byte("<")) {
		end = []byte(">")
	}
	searched, _, _ := bytes.Cut(address, end)
	e.waste(len(searched))
}

// delimiter counts the search for the * or _ that one closes.
func (e *effort) delimiter(block ast.Node, d *parser.Delimiter) {
	if block != e.block {
		e.block, e.unmatched, e.open = block, 0, [128]int{}
	}
	if d.CanClose && e.open[d.Char] > 0 {
		e.open[d.Char]--
		e.unmatched--
		return
	}
	if d.CanClose {
		e.waste(nodeCost * e.unmatched)
	}
	if d.CanOpen {
		e.open[d.Char]++
	}
	e.unmatched++
}

// hasEmphasis reports whether goldmark, to make this link, walked back through its whole block.
func hasEmphasis(link ast.Node) bool {
	for child := link.FirstChild(); child != nil; child = child.NextSibling() {
		if child.Kind() == ast.KindEmphasis {
			return true
		}
	}
	return false
}

// linkDefinitions is goldmark's reader of "[label]: address", which copies the rest of a paragraph for each.
type linkDefinitions struct{}

func (linkDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	state, lines, definitions := stateOf(pc), paragraph.Lines(), 0
	for i := range lines.Len() {
		if line := lines.At(i); bytes.Contains(line.Value(reader.Source()), []byte("]:")) {
			definitions++
		}
	}
	if state.waste(definitions * lines.Len() / nodeCost); state.err == nil {
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, pc)
	}
}
