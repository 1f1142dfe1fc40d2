package syntax

import (
	"slices"
	"strings"
)

// Present is a tag, for templates only, of a verb in the present tense. The model makes it agree with its subject.
const Present = "VBX"

var (
	phraseLabels = strings.Fields(`S SBAR SBARQ SINV SQ ADJP ADVP CONJP FRAG INTJ LST NAC NML NP NX PP PRN PRT QP RRC UCP VP
		WHADJP WHADVP WHNP WHPP X`)
	tags = strings.Fields("CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH " +
		"VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ADD AFX HYPH NFP . , : `` '' $ # -LRB- -RRB- " + Present)
)

// Is reports whether t has one of the labels. A nil tree has none.
func (t *Tree) Is(labels ...string) bool { return t != nil && slices.Contains(labels, t.Label) }

// IsTag reports whether t stands for one word.
func (t *Tree) IsTag() bool { return t != nil && (t.Word != "" || slices.Contains(tags, t.Label)) }

// IsVerb reports whether t is a verb other than a modal.
func (t *Tree) IsVerb() bool { return t != nil && strings.HasPrefix(t.Label, "VB") }

// Find returns the first node that matches, from the top down and from left to right, or nil.
func (t *Tree) Find(match func(*Tree) bool) *Tree {
	if match(t) {
		return t
	}
	for _, child := range t.Children {
		if found := child.Find(match); found != nil {
			return found
		}
	}
	return nil
}

// Top returns a copy of the first levels, without words.
func (t *Tree) Top(levels int) *Tree {
	top := &Tree{Label: t.Label, Role: t.Role}
	for i := 0; levels > 1 && i < len(t.Children); i++ {
		top.Children = append(top.Children, t.Children[i].Top(levels-1))
	}
	return top
}
