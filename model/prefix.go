package model

import (
	"slices"
	"sort"

	"reword/model/internal/tokenizer"
)

// keptTokens is how many next tokens a prefix remembers; all the logits would take 128 KB.
const keptTokens = 48

// prefix is a node in the tree of outputs begun for the current source.
type prefix struct {
	parent   *prefix
	token    int32
	text     string
	children []*prefix
	place    place

	// These are set once the decoder has run it.
	path  []int32  // its rows in the key-value cache, from the root
	next  []choice // likeliest first
	exact bool     // no row of the path is borrowed
}

type choice struct {
	token   int32
	logProb float32
}

func (gen *Generator) child(p *prefix, token int32) *prefix {
	for _, child := range p.children {
		if child.token == token {
			return child
		}
	}
	child := &prefix{parent: p, token: token, text: p.text}
	if token != tokenizer.EOS {
		child.text += gen.base.tokenizer.Text(token)
	}
	if gen.draft.tokens != nil {
		child.place = gen.draft.after(p, token)
	}
	p.children = append(p.children, child)
	return child
}

// prefixes returns the root, and the prefix that ends with each token.
func (gen *Generator) prefixes(tokens []int32) []*prefix {
	all := []*prefix{gen.root}
	for i, token := range tokens {
		all = append(all, gen.child(all[i], token))
	}
	return all
}

func (gen *Generator) writes(token int32) bool {
	return token != tokenizer.Pad && token != tokenizer.Unknown && int(token) < gen.base.tokenizer.Size()
}

// likeliest returns the best few tokens, best first.
func likeliest(logits []float32, logSum float32, kept int) []choice {
	next := make([]choice, 0, kept+1)
	for token, logit := range logits {
		logProb := logit - logSum
		if len(next) == kept && logProb <= next[kept-1].logProb {
			continue
		}
		at := sort.Search(len(next), func(i int) bool { return next[i].logProb < logProb })
		next = slices.Insert(next, at, choice{int32(token), logProb})
		next = next[:min(len(next), kept)]
	}
	return next
}

// logProb is exact for the remembered tokens, and the least of those for any other.
func (p *prefix) logProb(token int32) float64 {
	for _, next := range p.next {
		if next.token == token {
			return float64(next.logProb)
		}
	}
	return float64(p.next[len(p.next)-1].logProb)
}
