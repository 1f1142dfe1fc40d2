package shape

import "slices"

func (s *sentence) subordinate() {
	if j, ok := s.joint(); ok && !s.has(j.second, "; :") {
		s.makeCondition(j)
		s.makeDependent(j)
	} else if !ok {
		s.makeEqual()
		s.concedePredicate()
	}
}

func (s *sentence) offerDependent(label string, worth int, link, first part, second stretch) {
	s.offer(label, worth, phrase("SBAR-ADV", link, first), s.comma(), s.take(second))
}

// makeCondition handles "Add salt, and it will taste better" and "Water it, or it will wilt".
func (s *sentence) makeCondition(j joint) {
	const label = "Make it a condition"
	condition, outcome := s.take(j.first), j.second
	if s.leaves[0].Is("VB") {
		condition = phrase("S", phrase("NP-SBJ", s.fresh("PRP", "you")), condition)
	} else if s.says(1, "must should") && s.says(0, "i we you they") && !s.says(j.link, "and") {
		condition = phrase("S", s.words(0, 1), s.words(2, j.first.to))
	} else {
		return
	}
	otherwise := s.says(outcome.from, "otherwise else")
	if otherwise {
		outcome.from = max(outcome.from, s.find(stretch{outcome.from, outcome.from + 2}, ",")) + 1
	}
	switch {
	case !s.isClause(outcome) || !s.has(outcome, "will 'll wo may might could") || s.has(j.first, negations+" ,"):
	case s.says(j.link, "or") || otherwise:
		s.offerDependent(label, shortens, s.fresh("IN", "unless"), condition, outcome)
	case s.says(j.link, "and"):
		s.offerDependent(label, shortens, s.fresh("IN", "if when"), condition, outcome)
	}
}

// connective returns the word that says how the second clause bears on the first, and that clause without it.
func (s *sentence) connective(j joint) (word int, second stretch) {
	word, second = j.link, j.second
	at := second.from
	switch {
	case !s.says(j.link, "; and"):
		return word, second
	case s.saysAll(at, []string{"as", "a", "result"}):
		word = at + 2
	case s.says(at, "however nevertheless nonetheless therefore thus consequently accordingly hence then afterward afterwards yet so"),
		s.says(at, "still") && s.says(at+1, ","):
		word = at
	default:
		return word, second
	}
	if second.from = word + 1; s.says(second.from, ",") {
		second.from++
	}
	return word, second
}

// makeDependent handles "A, but B", "A, so B", "A, for B" and "A, and then B".
func (s *sentence) makeDependent(j joint) {
	const longestEvent = 7
	word, second := s.connective(j)
	first, verb := s.take(j.first), s.firstFinite(j.first)
	purpose := s.has(second, "can could would") && s.leaf(second.from).Is("PRP") && s.says(0, s.word(second.from))
	happens := verb > 0 && !s.says(verb, stativeVerbs) && !s.leaves[verb].Is("MD") && !s.has(j.first, negations+" first")
	switch {
	case !s.isClause(j.first) || s.has(j.first, ",") || s.has(stretch{1, j.first.to}, "only") || s.leaves[0].Is("CC", "IN") || s.leaves[0].Is("RB") && !s.says(0, "only"):
	case s.says(word, "but yet however still nevertheless nonetheless") && !s.says(second.from, "rather instead also then even"):
		s.offerDependent("Lead with the contrast", shortens, s.inPlaceOf(word, "IN", "although though while whereas"), first, second)
	case s.says(word, "so therefore thus consequently accordingly hence result") && !purpose && !s.says(second.from, "many much few little"):
		s.offerDependent("Lead with the reason", shortens, s.inPlaceOf(word, "IN", "because since as"), first, second)
		if !s.has(second, thirdPersons+" , only") && s.isClause(second) {
			s.offer("Lead with the result", varies, s.take(second), phrase("SBAR-PRP", s.inPlaceOf(word, "IN", "because"), first))
		}
	case s.says(word, "for"):
		s.offer("Give the reason with \"because\"", shortens, first, phrase("SBAR-PRP", s.inPlaceOf(word, "IN", "because"), s.take(second)))
	case s.says(word, "then afterward afterwards") && !s.has(j.first, "will would first can must should "+negations):
		s.offerDependent("Lead with the first step", shortens, s.inPlaceOf(word, "IN", "after once"), first, second)
	case s.says(word, "and") && happens && j.first.len() <= longestEvent && s.isClause(second) && s.followsOn(verb, second):
		s.offerDependent("Lead with the time", varies, phrase("WHADVP", s.fresh("WRB", "when")), first, second)
	}
}

// followsOn reports whether a clause tells of an event in the tense of an earlier verb, and not of a second fact.
func (s *sentence) followsOn(earlier int, second stretch) bool {
	verb := s.firstFinite(second)
	return s.tenseOf(verb) == s.tenseOf(earlier) && !s.says(verb, stativeVerbs) && !s.leaves[verb].Is("MD") &&
		!s.has(second, negations+" also too later half most many some others another , still") && s.word(verb) != s.word(earlier)
}

// concedePredicate handles "He studied hard but failed".
func (s *sentence) concedePredicate() {
	c, ok := s.main()
	if !ok || c.subject.from > 0 {
		return
	}
	all, auxiliary := s.predicates(c)
	if len(all) != 2 || auxiliary.len() > 0 || s.has(s.rest(0), "only also instead rather") {
		return
	}
	link, again := s.find(stretch{all[0].to, all[1].from}, "but yet"), s.again(c.subject, "")
	if link > 0 && again != nil && s.startsPredicate(link+1) {
		s.offer("Lead with the contrast", varies, phrase("SBAR-ADV", s.inPlaceOf(link, "IN", "although though"), s.words(0, all[0].to)),
			s.comma(), again, s.take(s.rest(link+1)))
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
		case s.says(link, "although though whereas"), s.says(0, "while") && s.states(first):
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

// states reports whether a clause gives a standing fact, so that "while" before it means "although".
func (s *sentence) states(r stretch) bool {
	verb := s.firstFinite(r)
	quality := s.says(verb, "is are") && s.leaf(s.pastAdverbs(verb+1)).Is("JJ", "JJR", "DT") && !s.has(r, "still open active busy hot warm wet alive young")
	return quality || s.says(verb, "may might can")
}
