package shape

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"reword/rewrite/internal/kin"
	"reword/rewrite/syntax"
)

// Matches reports whether a tree has a template's labels, as deep as the template goes.
func Matches(tree, template *syntax.Tree) bool {
	same := tree.Label == template.Label || template.Is(syntax.Present) && tree.Is("VBZ", "VBP")
	return same && (len(template.Children) == 0 || slices.EqualFunc(tree.Children, template.Children, Matches))
}

// KeepsMeaning returns a reason if a freely written output loses or adds a word of content, or changes who does what.
func KeepsMeaning(source *syntax.Tree, output []*syntax.Tree) error {
	before, after := newSentence(source), newSentence(&syntax.Tree{Children: output})
	if word := before.contentBeyond(after); word != "" {
		return fmt.Errorf("%q is lost", word)
	}
	if word := after.contentBeyond(before); word != "" {
		return fmt.Errorf("%q is new", word)
	}
	if before.isPast() != after.isPast() {
		return errors.New("the tense changes")
	}
	for _, was := range before.events() {
		if !slices.ContainsFunc(after.events(), was.agrees) {
			return fmt.Errorf("%q has another doer, receiver or condition", was.verb)
		}
	}
	if !slices.Equal(before.prepositions(), after.prepositions()) {
		return errors.New("a phrase takes another preposition")
	}
	return nil
}

func (s *sentence) isPast() bool { return s.hasTag(stretch{0, len(s.leaves)}, "VBD") }

func (s *sentence) isContent(i int) bool {
	leaf := s.leaves[i]
	return !s.says(i, beForms+" do does did has have had it there") && kin.RelationOf(leaf.Word) == kin.None &&
		(leaf.IsVerb() || leaf.Is("NN", "NNS", "NNP", "NNPS", "JJ", "JJR", "JJS", "RB", "RBR", "RBS", "RP", "CD", "MD", "PRP", "PRP$") ||
			leaf.Is("DT") && !s.says(i, "the that"))
}

// contentBeyond returns a word of content that other lacks in every form, or has less often.
func (s *sentence) contentBeyond(other *sentence) string {
	used := map[int]bool{}
	for i := range s.leaves {
		if !s.isContent(i) {
			continue
		}
		at := other.next(stretch{0, len(other.leaves)}, func(j int) bool {
			return !used[j] && (kin.Related(s.word(i), other.word(j)) || s.says(i, "a an") && other.says(j, "a an"))
		})
		if used[at] = true; at < 0 {
			return s.word(i)
		}
	}
	return ""
}

// event is a verb with the heads of its doer and its receiver, whatever the voice, and the conjunction of its clause.
type event struct {
	verb, doer, receiver, conjunction string
	negated                           bool
}

func (e event) agrees(other event) bool {
	same := func(a, b string) bool { return a == b || a != "" && b != "" && kin.Related(a, b) }
	return kin.Related(e.verb, other.verb) && same(e.doer, other.doer) && same(e.receiver, other.receiver) && e.negated == other.negated &&
		(e.conjunction == other.conjunction || kin.Connectives(e.conjunction, other.conjunction))
}

func (s *sentence) events() (events []event) {
	for _, c := range s.clauses() {
		inner := innermost(c.predicate)
		if inner == nil {
			inner = c.predicate
		}
		verb := s.pastAdverbs(s.extent[inner].from)
		e := event{verb: s.word(verb), doer: s.word(s.head(c.subject)), negated: s.has(stretch{c.subject.from, verb + 2}, negations)}
		if object := s.phraseFrom(verb+1, "NP", "ADJP"); object != nil {
			e.receiver = s.word(s.head(s.extent[object]))
		}
		if s.leaf(verb).Is("VBN") && s.has(stretch{c.verb, verb}, beForms) {
			by, doer := s.doer(inner, verb)
			if e.receiver, e.doer = e.doer, ""; by >= 0 {
				e.doer = s.word(s.head(doer))
			}
		}
		if s.parent[c.node].Is("SBAR") {
			e.conjunction = s.word(s.extent[c.node].from - 1)
		}
		events = append(events, e)
	}
	return events
}

// prepositions lists each preposition with the head of its noun phrase, but for the "by" of a passive.
func (s *sentence) prepositions() (pairs []string) {
	for i, leaf := range s.leaves {
		if noun := s.phraseFrom(i+1, "NP"); leaf.Is("IN", "TO") && s.parent[leaf].Is("PP") && noun != nil && !s.says(i, "by") {
			pairs = append(pairs, strings.Join([]string{s.word(i), s.word(s.head(s.extent[noun]))}, " "))
		}
	}
	slices.Sort(pairs)
	return pairs
}
