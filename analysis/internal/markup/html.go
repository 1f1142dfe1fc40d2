package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// HTML is a web page or a fragment of one.
var HTML = Syntax{read: func(b *builder) { b.html(skipFrontMatter(b.src), len(b.src), false) }}

var htmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// element is how an HTML element takes part in prose.
type element uint8

const (
	blockElement   element = iota // ends the block before it
	inlineElement                 // marks up words
	opaqueElement                 // stands for a word, and holds no prose
	hiddenElement                 // stands for nothing, and holds no prose
	skippedElement                // a block that holds no prose
	breakElement
)

func elementOf(name string) element {
	switch name {
	case "a", "abbr", "b", "bdi", "bdo", "big", "cite", "data", "del", "dfn", "em", "font", "i", "ins", "mark",
		"q", "ruby", "s", "small", "span", "strike", "strong", "time", "u":
		return inlineElement
	case "code", "kbd", "samp", "tt", "var", "math", "svg", "img", "input", "select":
		return opaqueElement
	case "sup", "sub", "rt", "rp", "wbr":
		return hiddenElement
	case "pre", "script", "style", "textarea", "xmp", "listing", "iframe", "noscript", "noembed", "noframes":
		return skippedElement
	case "br":
		return breakElement
	}
	return blockElement
}

func isVoid(name string) bool { return name == "img" || name == "input" || name == "wbr" }

// htmlToken is a tag, a comment or a run of text.
type htmlToken struct {
	Span
	kind html.TokenType
	name string
}

func htmlTokens(src string, start, end int) []htmlToken {
	var tokens []htmlToken
	z := html.NewTokenizer(strings.NewReader(src[start:end]))
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		token := htmlToken{Span: Span{start, start + len(z.Raw())}, kind: kind}
		name, _ := z.TagName()
		token.name = string(name)
		if kind == html.SelfClosingTagToken {
			z.NextIsNotRawText()
		}
		tokens = append(tokens, token)
		start = token.End
	}
	return tokens
}

// endTags gives, for each start tag, the index of its end tag; 0 if it has none.
func endTags(tokens []htmlToken) []int {
	ends := make([]int, len(tokens))
	open := map[string][]int{}
	for i, t := range tokens {
		switch stack := open[t.name]; {
		case t.kind == html.StartTagToken && !isVoid(t.name):
			open[t.name] = append(stack, i)
		case t.kind == html.EndTagToken && len(stack) > 0:
			ends[stack[len(stack)-1]] = i
			open[t.name] = stack[:len(stack)-1]
		}
	}
	return ends
}

// html reads src[start:end]. An element that is never closed hides nothing.
func (b *builder) html(start, end int, quoted bool) {
	tokens := htmlTokens(b.src, start, end)
	ends := endTags(tokens)
	quotedUntil := 0
	b.role = Role{HTML: true, Quoted: quoted}
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		switch kind := elementOf(t.name); {
		case t.kind == html.TextToken:
			b.inline(t.Start, t.End, b.htmlInline)
		case t.kind == html.CommentToken:
			b.htmlComment(t.Span)
		case kind == inlineElement:
			b.inlineTag(t)
		case kind == breakElement:
			if last := len(b.pieces) - 1; last >= 0 && slices.ContainsFunc(b.pieces[max(0, last-1):], b.breaksLine) {
				b.endBlock() // two in a row part paragraphs
			}
			b.add(Break, t.Start, t.End, " ")
		case kind == opaqueElement && t.kind != html.EndTagToken:
			i = max(i, ends[i])
			b.opaque(t.Start, tokens[i].End)
		case kind == hiddenElement || kind == opaqueElement:
			i = max(i, ends[i])
			b.hidden(t.Start, tokens[i].End)
		default:
			b.endBlock()
			if kind == skippedElement {
				i = max(i, ends[i])
			} else if t.name == "blockquote" {
				quotedUntil = max(quotedUntil, ends[i])
			}
			heading := t.name == "title" || len(t.name) == 2 && t.name[0] == 'h' && isDigit(t.name[1])
			b.role = Role{HTML: true, Heading: heading && t.kind == html.StartTagToken, Quoted: quoted || i < quotedUntil}
		}
	}
	b.endBlock()
}

// breaksLine reports whether a piece is a line break with no text after it yet.
func (b *builder) breaksLine(p Piece) bool { return p.Kind == Break && p.At+1 == len(b.text) }

func (b *builder) htmlComment(s Span) {
	b.comment(s.Start, skipAny(b.src[:s.End], s.Start, "<!-"), s.End)
}

func (b *builder) inlineTag(t htmlToken) {
	switch t.kind {
	case html.StartTagToken:
		b.open(t.Start, t.End)
	case html.EndTagToken:
		b.close(t.Start, t.End)
	default:
		b.hidden(t.Start, t.End)
	}
}

func (b *builder) htmlInline(i, end int) int {
	if stop := templateTag(b.src[:end], i); stop > 0 {
		return b.opaque(i, stop)
	}
	return b.entity(i, end)
}

// templateTag returns the end of the {{ value }}, {% tag %} or \( math \) at i, or 0.
func templateTag(s string, i int) int {
	switch s[i:min(len(s), i+2)] {
	case "{{":
		return after(s, i, "}}")
	case "{%":
		return after(s, i, "%}")
	case `\(`:
		if end := after(s, i, `\)`); end > 0 && strings.ContainsAny(s[i+2:end-2], `\^_=`) {
			return end
		}
	}
	return 0
}
