package markup

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

// Markdown is CommonMark with GitHub's extensions, front matter and math.
var Markdown = markdownSyntax(gitHub, "")

// Quarto is Markdown with Pandoc's citations and attributes.
var Quarto = markdownSyntax(pandoc, "@{}")

// MDX is Markdown with imports, JSX and {expressions}, and without indented code.
var MDX = markdownSyntax(mdx, "{}")

func markdownSyntax(d dialect, alsoSpecial string) Syntax {
	goldmark := sync.OnceValue(func() parser.Parser { return newMarkdownParser(d) })
	return Syntax{
		read: func(b *builder) { b.markdown(goldmark()) }, resumable: true, hasFrontMatter: true,
		escape: func(s string) string {
			return backslashed(s, func(i int) bool {
				before, next := byteAt(s, i-1), byteAt(s, i+1)
				switch s[i] {
				case '_':
					return !isAlnum(before) || !isAlnum(next)
				case '&':
					return (isLetter(next) || next == '#') && strings.Contains(s[i:], ";")
				case '$':
					return !isDigit(next)
				}
				return oneOf(s[i], "\\`*[]<|~") || oneOf(s[i], alsoSpecial)
			})
		},
	}
}

// leaf is a block of the syntax tree that may hold prose.
type leaf struct {
	node ast.Node
	Span
	Role
}

func (b *builder) markdown(goldmark parser.Parser) {
	src := []byte(b.src)
	if !b.resumed {
		b.mask.front = skipFrontMatter(b.src)
	}
	for i := range b.mask.front {
		src[i] = '\n'
	}
	state := &markdownState{src: b.src, spans: map[ast.Node]Span{}, effort: effort{allowed: allowedWaste(b.src)}}
	context := parser.NewContext()
	context.Set(stateKey, state)
	for _, l := range b.defined {
		context.AddReference(parser.NewReference([]byte(l.text), nil, nil))
	}
	root := goldmark.Parse(text.NewReader(src), parser.WithContext(context))
	if b.err = state.err; b.err != nil {
		return
	}
	b.mask.Comments, b.mask.restarts, b.mask.wasted = state.comments, state.restarts, state.wasted

	leaves := b.markdownLeaves(nil, root, false)
	for _, l := range leaves {
		lines := l.node.Lines().Sliced(0, l.node.Lines().Len())
		for i := 1; i < len(lines); i++ {
			blank(src[min(lines[i-1].Stop, lines[i].Start):lines[i].Start])
		}
	}
	b.src = string(src)
	slices.SortFunc(leaves, func(x, y leaf) int { return cmp.Compare(x.Start, y.Start) })
	for _, l := range leaves {
		if l.node.Kind() == ast.KindHTMLBlock {
			b.html(l.Start, l.End, l.Quoted)
			continue
		}
		b.role = l.Role
		w := inlineWalker{builder: b, spans: state.spans, done: l.Start, seen: l.Start, end: l.End}
		w.children(l.node, 0)
		w.textUpTo(l.End)
		b.endBlock()
	}
}

func (b *builder) markdownLeaves(leaves []leaf, parent ast.Node, quoted bool) []leaf {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n.Kind() {
		case ast.KindParagraph, ast.KindTextBlock, ast.KindHeading, gfm.KindTableCell, ast.KindHTMLBlock:
			lines := n.Lines()
			if lines.Len() == 0 {
				continue
			}
			if block, ok := n.(*ast.HTMLBlock); ok && block.HasClosure() {
				lines.Append(block.ClosureLine)
			}
			span := Span{lines.At(0).Start, lines.At(lines.Len() - 1).Stop}
			leaves = append(leaves, leaf{n, span, Role{Heading: n.Kind() == ast.KindHeading, Quoted: quoted}})
		case ast.KindLinkReferenceDefinition:
			if definition, ok := n.(*ast.LinkReferenceDefinition); ok {
				b.mask.labels = append(b.mask.labels, label{n.Lines().At(0).Start, string(definition.Label)})
			}
		default:
			leaves = b.markdownLeaves(leaves, n, quoted || n.Kind() == ast.KindBlockquote && !b.isCallout(n))
		}
	}
	return leaves
}

// isCallout tells "> [!NOTE]" and "> **Note:**", the writer's own words, from a quotation.
func (b *builder) isCallout(quote ast.Node) bool {
	first := quote.FirstChild()
	if first == nil || first.Lines().Len() == 0 {
		return false
	}
	opening := b.src[first.Lines().At(0).Start:first.Lines().At(0).Stop]
	if strings.HasPrefix(opening, "[!") {
		return true
	}
	start := skipAny(opening, 0, "*_")
	end := skipWhile(opening, start, isLetter)
	labels := []string{"note", "tip", "important", "warning", "caution"}
	return oneOf(byteAt(opening, end), ":*_") && slices.Contains(labels, strings.ToLower(opening[start:end]))
}

// inlineWalker turns a leaf's inline nodes into pieces. Whatever lies between
// the nodes that are markup is text.
type inlineWalker struct {
	*builder
	spans map[ast.Node]Span
	done  int // the end of the last piece
	seen  int // the end of the last node
	end   int
}

func (w *inlineWalker) textUpTo(end int) {
	if end > w.done {
		w.inline(w.done, end, w.markdownEscape)
		w.done = end
	}
}

// piece adds the text before a span, then the span.
func (w *inlineWalker) piece(s Span, add func(start, end int) int) {
	s.Start, s.End = max(s.Start, w.done), min(s.End, w.end)
	if s.Start < s.End {
		w.textUpTo(s.Start)
		w.done = add(s.Start, s.End)
		w.seen = w.done
	}
}

func (w *inlineWalker) markdownEscape(i, end int) int {
	if stop := w.backslash(i, end); stop > i {
		return stop
	}
	return w.entity(i, end)
}

func (w *inlineWalker) children(parent ast.Node, depth int) {
	if depth > MaxDepth {
		w.err = ErrTooDeep
		return
	}
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		switch n := child.(type) {
		case *ast.Text:
			w.seen = max(w.seen, n.Segment.Stop)
			if n.HardLineBreak() {
				w.hardBreak()
			}
		case *ast.Emphasis:
			w.delimited(n, n.Level, depth)
		case *gfm.Strikethrough:
			w.delimited(n, min(2, skipAny(w.src, n.Pos(), "~")-n.Pos()), depth)
		case *ast.Link:
			// Text that is also the link's label cannot change without breaking the link.
			if n.Reference != nil && n.Reference.Type != ast.ReferenceLinkFull {
				w.piece(Span{n.Pos(), w.spans[n].End}, w.opaque)
				continue
			}
			w.piece(Span{n.Pos(), n.Pos() + 1}, w.open)
			w.children(n, depth+1)
			w.piece(w.spans[n], w.close)
		case *ast.Image:
			w.piece(Span{n.Pos(), w.spans[n].End}, w.opaque)
		case *ast.RawHTML:
			child = w.tag(n)
		case *hiddenNode, *gfm.TaskCheckBox:
			w.piece(w.spans[n], w.hidden)
		default:
			w.piece(w.spans[n], w.opaque)
		}
	}
}

func (w *inlineWalker) hardBreak() {
	newline := lineEnd(w.src[:w.end], w.seen)
	start := len(strings.TrimRight(w.src[:newline], " \t\r"))
	if byteAt(w.src, start-1) == '\\' && start > w.seen {
		start--
	}
	w.piece(Span{start, newline}, func(start, end int) int { return w.lineBreak(start, end, w.end) })
}

// delimited reads emphasis. The tree gives only the start of the run of marks that opens it.
func (w *inlineWalker) delimited(n ast.Node, width, depth int) {
	mark := w.src[n.Pos()]
	next := func() Span {
		from := max(w.seen, n.Pos())
		at := from + max(0, strings.IndexByte(w.src[from:w.end], mark))
		return Span{at, at + width}
	}
	w.piece(next(), w.open)
	w.children(n, depth+1)
	w.piece(next(), w.close)
}

// tag reads inline HTML or JSX, and returns the last node that it used.
func (w *inlineWalker) tag(n ast.Node) ast.Node {
	t := w.tagOf(n)
	switch kind := elementOf(t.name); {
	case t.kind == html.CommentToken:
		w.piece(t.Span, func(start, end int) int { w.htmlComment(Span{start, end}); return end })
	case kind == breakElement:
		w.piece(t.Span, func(start, end int) int { return w.lineBreak(start, end, w.end) })
	case kind == opaqueElement || kind == hiddenElement || kind == skippedElement:
		n = w.endTag(n, t)
		add := w.opaque
		if kind == hiddenElement {
			add = w.hidden
		}
		w.piece(Span{t.Start, w.spans[n].End}, add)
	case kind == blockElement && t.kind != html.EndTagToken && w.endTag(n, t) == n:
		w.piece(t.Span, w.opaque) // a component, or a <placeholder> for the reader to fill in
	default:
		w.piece(t.Span, func(_, end int) int { w.inlineTag(t); return end })
	}
	return n
}

func (w *inlineWalker) tagOf(n ast.Node) htmlToken {
	t := htmlToken{Span: w.spans[n], kind: html.StartTagToken}
	tag := w.src[t.Start:t.End]
	switch {
	case strings.HasPrefix(tag, "<!"), strings.HasPrefix(tag, "<?"):
		t.kind = html.CommentToken
	case strings.HasPrefix(tag, "</"):
		t.kind = html.EndTagToken
	case strings.HasSuffix(tag, "/>"):
		t.kind = html.SelfClosingTagToken
	}
	name := skipAny(tag, 0, "</")
	t.name = strings.ToLower(tag[name:skipWhile(tag, name, isAlnum)])
	return t
}

// endTag returns the nearby sibling that closes the start tag n, or n.
func (w *inlineWalker) endTag(n ast.Node, start htmlToken) ast.Node {
	if start.kind != html.StartTagToken || isVoid(start.name) {
		return n
	}
	const maxSiblings = 50
	for i, next := 0, n.NextSibling(); next != nil && i < maxSiblings; i, next = i+1, next.NextSibling() {
		if next.Kind() != ast.KindRawHTML {
			continue
		}
		if t := w.tagOf(next); t.kind == html.EndTagToken && t.name == start.name {
			return next
		}
	}
	return n
}
