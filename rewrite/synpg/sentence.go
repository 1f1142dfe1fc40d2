// Package synpg is Huang and Chang's SynPG (EACL 2021): it writes a sentence from a bag of its words or phrases and
// the parse that it should have. The package turns trees into the model's inputs, for training and for use.
package synpg

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"reword/analysis"
	"reword/model"
	"reword/rewrite/syntax"
)

// Grain is the size of a bag's items.
type Grain int

// At PhraseGrain an item is a phrase, ordered inside and marked with its role and clause. WordGrain is the paper's.
const (
	PhraseGrain Grain = iota
	WordGrain
)

// Sentence is a parsed sentence as the model reads it.
type Sentence struct {
	Tree *syntax.Tree
	base *model.Base
	// spelling has each word with the space before it, if any. The first loses its capital, which would give away its place.
	spelling map[*syntax.Tree]string
	clause   map[*syntax.Tree]int
}

// NewSentence takes the spacing from text. A tree from a treebank has none, and gets the usual spacing.
func NewSentence(base *model.Base, tree *syntax.Tree, text string) *Sentence {
	s := &Sentence{Tree: tree, base: base, spelling: map[*syntax.Tree]string{}, clause: map[*syntax.Tree]int{}}
	leaves, clauses := tree.Leaves(), 0
	for i, leaf := range leaves {
		word, spaced := syntax.Spellings([]string{leaf.Word})[0], i == 0
		if gap, rest, found := strings.Cut(text, leaf.Word); found {
			word, spaced, text = leaf.Word, spaced || gap != "", rest
		} else if i > 0 {
			spaced = usuallySpaced(leaves[i-1], leaf)
		}
		if i == 0 && s.isCommonWord(leaf) {
			word = strings.ToLower(word)
		}
		if s.spelling[leaf] = word; spaced {
			s.spelling[leaf] = " " + word
		}
	}
	var visit func(t *syntax.Tree, clause int)
	visit = func(t *syntax.Tree, clause int) {
		if isClause(t) {
			clauses++
			clause = clauses
		}
		s.clause[t] = clause
		for _, child := range t.Children {
			visit(child, clause)
		}
	}
	visit(tree, 0)
	return s
}

func usuallySpaced(before, leaf *syntax.Tree) bool {
	lower := strings.ToLower(leaf.Word)
	closes := leaf.Is("''", "-RRB-", "POS", "HYPH") || strings.Trim(lower, ".,;:?!%") == "" ||
		slices.Contains([]string{"n't", "'s", "'d", "'m", "'ll", "'re", "'ve"}, strings.ReplaceAll(lower, "’", "'"))
	return !closes && !before.Is("``", "-LRB-", "$", "HYPH")
}

// isCommonWord reports whether a first word has its capital only from its place.
func (s *Sentence) isCommonWord(leaf *syntax.Tree) bool {
	lower := strings.ToLower(leaf.Word)
	if leaf.Is("NNP", "NNPS") || leaf.Word == "I" || leaf.Word != capitalized(lower) || analysis.Zipf(lower) == 0 {
		return false
	}
	// The vocabulary, listed by frequency, knows that "French" is far commoner than "french".
	capital, small := s.base.Pieces(" "+leaf.Word), s.base.Pieces(" "+lower)
	return !leaf.Is("JJ", "NN", "NNS") || len(capital) != 1 || len(small) == 1 && small[0] < 3*capital[0]
}

func capitalized(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}

func isClause(t *syntax.Tree) bool { return t.Is("S", "SINV", "SQ") }

// holds reports whether t is a node of the sentence's own tree.
func (s *Sentence) holds(t *syntax.Tree) bool {
	_, own := s.clause[t]
	return own
}

func (s *Sentence) text(t *syntax.Tree) string {
	var text strings.Builder
	for _, leaf := range t.Leaves() {
		text.WriteString(s.spelling[leaf])
	}
	return text.String()
}

// cut returns the nodes that are the bag's items. Phrases are those that hang from a clause's backbone.
func cut(t *syntax.Tree, grain Grain) (nodes []*syntax.Tree) {
	backbone := func(t *syntax.Tree) bool { return isClause(t) || t.Is("VP", "SBAR", "SBARQ") }
	if len(t.Children) == 0 || grain == PhraseGrain && t.Find(backbone) == nil {
		return []*syntax.Tree{t}
	}
	for _, child := range t.Children {
		nodes = append(nodes, cut(child, grain)...)
	}
	return nodes
}

// item is a member of a bag.
type item struct {
	node  *syntax.Tree
	text  string
	marks []string
}

func (s *Sentence) bag(nodes []*syntax.Tree, grain Grain) (items []item) {
	for _, node := range nodes {
		marks := []string{"word"}
		if grain == PhraseGrain {
			marks = s.marks(node)
		}
		items = append(items, item{node, s.text(node), marks})
	}
	return items
}

func (s *Sentence) marks(node *syntax.Tree) []string {
	const manyClauses = 5
	return []string{"is:" + node.Label, "role:" + node.Role, "clause:" + strconv.Itoa(min(s.clause[node], manyClauses))}
}
