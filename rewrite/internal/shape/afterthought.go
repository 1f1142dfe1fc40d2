package shape

import "slices"

// splitAfterthought makes a sentence of what follows the main clause's first comma.
func (s *sentence) splitAfterthought() {
	c, ok := s.main()
	comma := s.find(s.rest(c.verb+1), ",")
	if !ok || comma < 0 || c.subject.len() == 0 || s.says(0, "if unless when") || s.has(s.rest(comma), "; :") {
		return
	}
	if second := s.afterthought(c, comma+1); second != nil {
		s.offerSplit(s.words(0, comma), second)
	}
}

func (s *sentence) afterthought(c clause, at int) part {
	after := s.rest(at + 1)
	tense, simple := s.tenseOf(c.verb), s.leaves[c.verb].Is("VBD", "VBZ", "VBP")
	switch {
	case s.says(at, "although though") && s.isClause(after):
		return slices.Concat(s.inPlaceOf(at, "CC", "but"), s.take(after))
	case s.says(at, "whereas") && s.isClause(after), s.says(at, "while") && s.isClause(after) && !s.isPronoun(stretch{at + 1, s.firstFinite(after)}):
		return s.take(after)
	case s.says(at, "after") && s.says(at+1, "which") && s.isClause(s.rest(at+2)):
		return slices.Concat(phrase("PP", s.words(at, at+1), phrase("NP", s.fresh("DT", "that this"))), s.comma(), s.take(s.rest(at+2)))
	case s.says(at, "including") && simple && s.leaves[at-2].Is("NNS") && !s.says(s.extent[s.parent[s.leaves[at-2]]].from-1, "of in for on from"):
		verb := s.limited(s.inflected(tense, at), "include")
		if tense == "VBD" {
			verb = s.inflected(tense, at)
		}
		return slices.Concat(phrase("NP-SBJ", s.fresh("DT", "these")), phrase("VP", verb, s.take(after)))
	case s.says(at, "a an") && s.says(at+2, "that which") && s.leaves[at+1].Is("NN") && s.startsPredicate(at+3):
		// "..., a move that surprised them"
		return slices.Concat(phrase("NP-SBJ", s.fresh("DT", "the this"), s.words(at+1, at+2)), s.take(s.rest(at+3)))
	case s.says(at, "with") && simple:
		return s.absolute(after, tense)
	case s.leaf(at).Is("VBG") && simple && !s.says(at, notActions+" "+results) && !s.has(after, ",") && !s.has(stretch{0, at}, negations+" said says"):
		if again := s.again(c.subject, ""); again != nil && !s.joins(after, "VBG") && !s.says(c.verb, beForms+" has have had") {
			return slices.Concat(again, phrase("VP", s.agreeing(tense, at, c.subject), s.take(after)))
		}
	}
	return nil
}

// absolute makes a clause of "some visitors coming from Japan". It is nil for any other words.
func (s *sentence) absolute(r stretch, tense string) part {
	verb := s.next(r, func(i int) bool {
		return s.leaves[i].Is("VBG") && s.leaves[i-1].Is("NN", "NNS", "NNP", "DT") && !s.says(i-1, "a an the")
	})
	if verb < 0 || s.firstFinite(r) >= 0 || s.has(r, ", and or") || s.says(verb, notActions) {
		return nil
	}
	subject := stretch{r.from, verb}
	return slices.Concat(s.take(subject), phrase("VP", s.agreeing(tense, verb, subject), s.words(verb+1, r.to)))
}
