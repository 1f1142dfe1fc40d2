// Package shape chooses the templates that fit a sentence, and checks what the model wrote for them. It writes no text.
package shape

import (
	"cmp"
	"slices"
	"strings"

	"reword/rewrite/internal/kin"
	"reword/rewrite/syntax"
)

// A Kind is a named function from a sentence's tree to templates.
type Kind struct {
	Name, Summary string
	propose       func(*sentence)
}

// Kinds lists the named templates.
var Kinds = []Kind{
	{"active", "Put the doer first: a passive with \"by\" becomes active", (*sentence).active},
	{"direct", "Drop \"there is\", \"it is\" or \"what ... is\", and start with the subject", (*sentence).direct},
	{"verb", "Turn a noun for an action back into a verb", (*sentence).verb},
	{"heavy", "Bring the subject and its verb together, and put the long part last", (*sentence).heavy},
	{"split", "Make two sentences", (*sentence).split},
	{"subordinate", "Make one clause depend on the other, or make them equal", (*sentence).subordinate},
	{"front", "Lead with the condition, time, reason or purpose", (*sentence).front},
	{"back", "Lead with the main clause", (*sentence).back},
	{"mixed", "Smaller changes: possessives, reported speech, short relative clauses", (*sentence).mixed},
	{"passive", "Put the receiver first", (*sentence).passive},
}

// How much a shape tends to help.
const (
	onRequest = iota
	slight
	varies
	stresses
	shortens
	mends
)

// Proposal is a template over the nodes of the sentence's own tree, as package synpg takes them.
type Proposal struct {
	Label    string
	Template []*syntax.Tree
	worth    int
	// choices holds the words that would be right in each of the template's slots for a new small word.
	choices map[*syntax.Tree][]string
}

// Mends reports whether the shape mends a fault of style, and is not just another way to say it.
func (p Proposal) Mends() bool { return p.worth == mends }

// Unasked reports whether the shape is worth offering to a writer who named none.
func (p Proposal) Unasked() bool { return p.worth > onRequest }

// Propose returns the templates of the named kind that fit, or of every kind for "", the most helpful first.
// The tree has been through Repair.
func Propose(tree *syntax.Tree, name string) []Proposal {
	s := newSentence(tree)
	for _, kind := range Kinds {
		if (name == "" || name == kind.Name) && (kind.Name == "active" || kind.Name == "front" || !s.asks()) {
			kind.propose(s)
		}
	}
	slices.SortStableFunc(s.proposals, func(a, b Proposal) int { return cmp.Compare(b.worth, a.worth) })
	return s.proposals
}

// Accepts reports whether the text that the model wrote for one of the template's slots is what the shape needs.
func (p Proposal) Accepts(slot *syntax.Tree, text string) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	if choices, limited := p.choices[slot]; limited {
		return slices.Contains(choices, text)
	}
	if slot.Word == "" && slot.IsTag() && len(slot.Children) == 1 {
		return fitsForm(slot.Label, strings.ToLower(slot.Children[0].Word), text)
	}
	var own strings.Builder
	for _, leaf := range slot.Leaves() {
		own.WriteString(leaf.Word)
	}
	return strings.EqualFold(own.String(), strings.ReplaceAll(text, " ", ""))
}

// fitsForm catches a verb left as it was, where its spelling shows that.
func fitsForm(tag, from, text string) bool {
	gerund := strings.HasSuffix(text, "ing") && slices.ContainsFunc(kin.Forms(text), func(form string) bool { return len(form) < len(text) })
	noun := !slices.ContainsFunc(kin.Forms(text), func(form string) bool { return strings.HasSuffix(form, "ing") })
	past := strings.HasSuffix(text, "ed") && !slices.Contains(kin.Forms(text), text+"s")
	switch {
	case !kin.Related(from, text):
		return false
	case tag == "RB":
		return strings.HasSuffix(text, "ly")
	case noun:
		return false
	case tag == "VBG":
		return gerund
	case tag == "VB" || tag == syntax.Present:
		return !gerund && !past
	}
	regular := slices.ContainsFunc(kin.Forms(text), func(form string) bool { return strings.HasSuffix(form, "ed") })
	return !gerund && (past || !regular || len(kin.Forms(text)) > regularForms)
}

// regularForms counts walk, walks, walked and walking.
const regularForms = 4
