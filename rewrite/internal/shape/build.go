package shape

import (
	"slices"
	"strings"

	"reword/rewrite/internal/kin"
	"reword/rewrite/syntax"
)

// part is a run of a template's nodes.
type part = []*syntax.Tree

// take returns the largest phrases that make up a stretch of the sentence.
func (s *sentence) take(r stretch) (nodes part) {
	for i := r.from; i < min(r.to, len(s.leaves)); {
		node := s.leaves[i]
		for up := s.parent[node]; up != nil && up != s.root && s.extent[up].from == i && s.extent[up].to <= r.to; up = s.parent[up] {
			node = up
		}
		nodes, i = append(nodes, node), s.extent[node].to
	}
	return nodes
}

func (s *sentence) words(from, to int) part { return s.take(stretch{from, to}) }

// stop is the final full stop, if there is one.
func (s *sentence) stop() part { return s.words(s.end, len(s.leaves)) }

// inflected is a slot for the word at i, in the form that the tag names.
func (s *sentence) inflected(tag string, i int) part {
	slot := &syntax.Tree{Label: tag, Children: part{s.leaves[i]}}
	s.choices[slot] = formsFor(tag, s.leaves[i])
	return part{slot}
}

// agreeing is inflected for a verb with a new subject.
func (s *sentence) agreeing(tag string, i int, subject stretch) part {
	return s.agreeWith(subject, s.inflected(tag, i))
}

// agreeWith rules out a verb of the other number, where the subject's is plain.
func (s *sentence) agreeWith(subject stretch, slot part) part {
	head := s.head(subject)
	unclear := s.has(subject, "and or majority number half lot couple percent rest staff police people data") || s.leaf(head).Is("PRP", "NNPS") ||
		s.hasTag(stretch{subject.from, head}, "IN", "VBG") || head < 0
	if len(slot) == 1 && !unclear && (slot[0].Is(syntax.Present) || slices.Contains(s.choices[slot[0]], "were")) {
		s.agree(slot, s.leaves[head].Is("NNS"))
	}
	return slot
}

func (s *sentence) agree(slot part, plural bool) {
	s.choices[slot[0]] = slices.DeleteFunc(s.choices[slot[0]], func(form string) bool { return isThirdSingular(form) == plural })
}

// inPlaceOf is a slot for one of some words, to do the work of the word at i.
func (s *sentence) inPlaceOf(i int, tag, choices string) part {
	return s.limited(s.inflected(tag, i), choices)
}

// fresh is a slot for a small word that the sentence lacks. The model picks one of the choices.
func (s *sentence) fresh(tag, choices string) part { return s.limited(part{{Label: tag}}, choices) }

// guessed is a slot that the model fills unsteered. Any other word than the guess spoils the result.
func (s *sentence) guessed(tag, guess string) part {
	slot := &syntax.Tree{Label: tag}
	s.guesses[slot] = guess
	return part{slot}
}

func (s *sentence) limited(slot part, choices string) part {
	s.choices[slot[0]] = strings.Fields(choices)
	return slot
}

func (s *sentence) comma() part { return s.fresh(",", ",") }

// be is a slot for a form of "be" in a tense.
func (s *sentence) be(tense string) part {
	return s.fresh(tense, map[string]string{syntax.Present: "am is are", "VBD": "was were", "VB": "be", "VBN": "been", "VBG": "being"}[tense])
}

func (s *sentence) do(tense string) part {
	return s.fresh(tense, map[string]string{syntax.Present: "do does", "VBD": "did"}[tense])
}

// noun returns a noun phrase for a new place, where a pronoun may need another case.
func (s *sentence) noun(r stretch, subject bool) part {
	cases := kin.Cases(s.word(r.from))
	if r.len() != 1 || !s.leaves[r.from].Is("PRP", "PRP$") || cases == nil {
		return s.take(r)
	}
	role, choice := "", cases[len(cases)-2]
	if subject {
		role, choice = "SBJ", cases[0]
	} else if choice == "she" {
		choice = "her"
	}
	return part{{Label: "NP", Role: role, Children: s.inPlaceOf(r.from, "PRP", choice)}}
}

func phrase(label string, parts ...part) part {
	label, role, _ := strings.Cut(label, "-")
	return part{{Label: label, Role: role, Children: slices.Concat(parts...)}}
}

// offer proposes one sentence, which ends as the old one did.
func (s *sentence) offer(label string, worth int, parts ...part) {
	s.offerTrees(label, worth, phrase("S", append(parts, s.stop())...))
}

func (s *sentence) offerTrees(label string, worth int, template part) {
	if s.keepsEnclosures(template) {
		s.add(label, worth, template)
	}
}

// add drops a template that asks for a form which the word lacks.
func (s *sentence) add(label string, worth int, template part) {
	unfillable := (&syntax.Tree{Children: template}).Find(func(t *syntax.Tree) bool {
		choices, limited := s.choices[t]
		return limited && len(choices) == 0
	})
	if unfillable == nil {
		s.proposals = append(s.proposals, Proposal{label, template, worth, s.choices, s.guesses})
	}
}

// keepsEnclosures reports whether each quotation and bracket comes through whole, and one that ends the sentence
// still does.
func (s *sentence) keepsEnclosures(template part) bool {
	var order []int // the index of each word that comes through as it is, else -1
	var visit func(t *syntax.Tree)
	visit = func(t *syntax.Tree) {
		if r, own := s.extent[t]; own {
			for i := r.from; i < r.to; i++ {
				order = append(order, i)
			}
		} else if t.IsTag() {
			order = append(order, -1)
		} else {
			for _, child := range t.Children {
				visit(child)
			}
		}
	}
	visit(&syntax.Tree{Children: template})
	depth, quoted := 0, false
	for i := range s.leaves {
		quoted = quoted != s.says(i, `"`)
		if s.says(i, "( [") {
			depth++
		} else if s.says(i, ") ]") {
			depth--
		}
		if at := slices.Index(order, i); (quoted || depth > 0) && (at < 0 || at+1 == len(order) || order[at+1] != i+1) {
			return false
		}
	}
	last := len(s.leaves) - 1
	return !s.says(last-1, ". ! ?") || order[len(order)-1] == last
}
