package shape

import "slices"

func (s *sentence) subordinate() {
	if j, ok := s.joint(); ok {
		s.makeDependent(j)
	} else {
		s.makeEqual()
	}
}

// makeDependent handles "A, but B", "A, so B" and "A, and then B".
func (s *sentence) makeDependent(j joint) {
	offer := func(label string, link, first part, second stretch) {
		s.offer(label, shortens, phrase("SBAR-ADV", link, first), s.comma(), s.take(second))
	}
	first := s.take(j.first)
	switch after := j.second.from; {
	case s.leaves[0].Is("VB") && s.says(j.link, "and") && s.isClause(j.second) && s.has(j.second, "will 'll"):
		offer("Make it a condition", s.fresh("IN", "if when"), phrase("S", phrase("NP-SBJ", s.fresh("PRP", "you")), first), j.second)
	case !s.isClause(j.first) || s.has(j.first, ", only") || s.leaves[0].Is("CC", "RB") || s.has(j.second, "; :"):
	case s.says(j.link, "but yet") && !s.says(after, "rather instead also then even"):
		offer("Lead with the contrast", s.inPlaceOf(j.link, "IN", "although though while whereas"), first, j.second)
	case s.says(j.link, "so") && (!s.has(j.second, "can could would") || !s.leaves[after].Is("PRP") || !s.says(0, s.word(after))):
		offer("Lead with the reason", s.inPlaceOf(j.link, "IN", "because since as"), first, j.second)
	case s.says(j.link, "and") && s.says(after, "then afterward afterwards") && !s.has(j.first, "will would first can must should "+negations):
		offer("Lead with the first step", s.inPlaceOf(after, "IN", "after once"), first, s.rest(after+1))
	case s.says(j.link, ";") && s.says(after+1, ",") && s.says(after, "however still nevertheless"):
		offer("Lead with the contrast", s.inPlaceOf(after, "IN", "although though while"), first, s.rest(after+2))
	case s.says(j.link, ";") && s.says(after+1, ",") && s.says(after, "therefore thus consequently accordingly"):
		offer("Lead with the reason", s.inPlaceOf(after, "IN", "because since as"), first, s.rest(after+2))
	}
}

// makeEqual handles "Although A, B", "Because A, B", "After A, B" and "B because A".
func (s *sentence) makeEqual() {
	offer := func(first stretch, link part, second stretch) {
		s.offer("Two equal clauses", shortens, s.take(first), s.comma(), link, s.take(second))
	}
	link := 0
	if s.says(0, "even") && s.says(1, "though") {
		link = 1
	}
	comma := s.next(s.rest(link+3), func(i int) bool { return s.says(i, ",") && s.isClause(s.rest(i+1)) })
	first, second := stretch{link + 1, comma}, s.rest(comma+1)
	if comma > 0 && s.isClause(first) && !s.has(first, ",") && !s.has(second, "; : but so") &&
		// In "Although it is old, the car runs", the pronoun comes before its noun, as it cannot between equal clauses.
		(!s.has(first, "he she it they his her its their") || s.says(second.from, "he she it they")) {
		switch {
		case s.says(link, "although though whereas"):
			offer(first, s.inPlaceOf(link, "CC", "but yet"), second)
		case s.says(0, "because") || s.says(0, "since") && !s.has(second, "has have had 've"):
			offer(first, s.inPlaceOf(0, "RB", "so"), second)
		case s.says(0, "after") && !s.has(s.rest(0), negations+" had has have still") && !s.hasTag(second, "MD"):
			offer(first, slices.Concat(s.fresh("CC", "and"), s.inPlaceOf(0, "RB", "then")), second)
		}
		return
	}
	lead, end, topic := s.frontable()
	reason := stretch{lead.from + 1, lead.to}
	if topic == "reason" && s.says(lead.from, "because") && !s.says(reason.from, "of") && s.isClause(reason) && s.isClause(stretch{0, end}) &&
		!s.has(reason, thirdPersons+" ,") && !s.has(stretch{0, end}, "may might probably perhaps mainly partly largely") {
		offer(reason, s.inPlaceOf(lead.from, "RB", "so"), stretch{0, end})
	}
}
