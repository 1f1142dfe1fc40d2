// Package shape chooses the templates that fit a sentence, and checks what the model wrote for them. It writes no text.
package shape

import (
	"cmp"
	"slices"
	"strings"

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
	// Choices holds the words that would be right in each slot for a word, for the model to choose from.
	Choices map[*syntax.Tree][]string
	// guesses holds the word that a slot must turn out to have, where the model's choosing another shows a wrong shape.
	guesses map[*syntax.Tree]string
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

// Accepts reports whether the model bore out the guess, if any, on which a slot rests.
func (p Proposal) Accepts(slot *syntax.Tree, text string) bool {
	guess, guessed := p.guesses[slot]
	return !guessed || strings.EqualFold(guess, strings.TrimSpace(text))
}
