package shape

import "reword/rewrite/syntax"

// These participles do not tell of something that the subject also does.
const notActions = "having being not including according following depending using considering assuming regarding starting beginning " +
	"speaking looking excluding ranging pending meaning providing saying starring featuring"

// openingParticiple handles "Hearing a noise, the guard switched off the radio".
func (s *sentence) openingParticiple() {
	opening, c, ok := s.opening()
	if !ok || opening.len() < 2 || !s.leaves[0].Is("VBG") || s.has(s.rest(0), "and ;") || s.has(c.subject, negations) || s.says(c.subject.from, "it there") {
		return
	}
	if s.says(0, "having") && s.leaves[1].Is("VBN") && !s.says(1, "been had") && !s.hasTag(opening, "RB") && s.leaves[c.verb].Is("VBD") {
		s.offer("Lead with the first step", varies, phrase("PP-TMP", s.fresh("IN", "after"),
			phrase("S-NOM", phrase("VP", s.inflected("VBG", 1), s.words(2, opening.to)))), s.take(s.rest(opening.to)))
	}
	if s.says(0, notActions) || !s.leaves[c.verb].Is("VBD", "VBZ", "VBP") {
		return
	}
	s.offer(directLabel, varies, s.take(c.subject), phrase("VP", s.agreeing(s.tenseOf(c.verb), 0, c.subject), s.words(1, c.subject.from-1)),
		s.fresh("CC", "and"), s.take(s.rest(c.subject.to)))
}

// closingParticiple handles "The thieves fled on foot, leaving the cash behind".
func (s *sentence) closingParticiple() {
	c, ok := s.main()
	comma := s.find(s.rest(c.verb+1), ",")
	verb := s.pastAdverbs(comma + 1)
	if ok && comma > 0 && s.leaf(verb).Is("VBG") && !s.says(verb, notActions) && s.leaves[c.verb].Is("VBD", "VBZ", "VBP") &&
		!s.says(c.verb, beForms+" has have had do does did said says") && !s.has(s.rest(comma+1), ", and or") && !s.has(stretch{0, comma}, negations) &&
		s.firstFinite(stretch{c.verb + 1, comma}) < 0 {
		s.offer("Two equal verbs", varies, s.words(0, comma), s.fresh("CC", "and"), s.words(comma+1, verb),
			phrase("VP", s.agreeing(s.tenseOf(c.verb), verb, c.subject), s.take(s.rest(verb+1))))
	}
}

// openingClause handles "After she finished her degree, Priya left" and "When it is heated, the metal expands".
func (s *sentence) openingClause() {
	const label = "Shorten the opening clause"
	opening, c, ok := s.opening()
	if !ok || !s.says(0, "after before while when once if although though") || !s.sameSubject(1, c) || s.has(opening, negations+" , and or") {
		return
	}
	link := s.words(0, 1)
	switch be, form := s.says(2, "am is are was were"), s.leaf(s.pastAdverbs(3)); {
	case be && !s.says(0, "after before") && (form.Is("VBN") || form.Is("VBG") && s.says(0, "while when") && (!s.says(1, "it") || opening.len() > 4)):
		s.offer(label, shortens, link, s.take(s.rest(3)))
	case s.says(0, "after before while") && s.leaf(2).Is("VBD", "VBZ", "VBP") && !s.says(2, beForms+" has have had do does did") && opening.len() > 3:
		s.offer(label, shortens, link, phrase("S-NOM", phrase("VP", s.inflected("VBG", 2), s.words(3, opening.to))), s.take(s.rest(opening.to)))
	}
}

// sameSubject reports whether the pronoun at i surely stands for a clause's subject.
func (s *sentence) sameSubject(i int, c clause) bool {
	head := s.leaf(s.head(c.subject))
	rival := s.has(s.rest(c.subject.to), "him them it") || s.has(c.subject, "his her its their")
	switch {
	case c.subject.len() == 0:
		return s.says(i, "you")
	case s.isPronoun(c.subject):
		return s.word(i) == s.word(c.subject.from)
	case s.says(i, "he she"):
		return head.Is("NNP") && !rival
	}
	return !rival && (s.says(i, "it") && head.Is("NN", "NNP") || s.says(i, "they") && head.Is("NNS"))
}

// isParticiple reports whether the word at i is a past participle that tells a fact, and sets no condition.
func (s *sentence) isParticiple(i int) bool {
	return s.leaf(i).Is("VBN") && !s.says(i, "given based compared taken seen provided combined used viewed put stated left asked coupled")
}

// isQuality reports whether an adjective and its complement begin at i: "unable to sleep", "rich in iron".
func (s *sentence) isQuality(i int) bool {
	return s.leaf(i).Is("JJ") && s.leaf(i+1).Is("TO", "IN") && !s.says(i, "due prior contrary next such similar subsequent first last most many much few")
}

// participleTense is the tense for "be" before a participle that describes the subject of a verb.
func (s *sentence) participleTense(participle, verb int) string {
	// What these tell of is over, whatever the tense of the main verb.
	const pastEvents = "born built founded established created written published developed introduced discovered released completed opened " +
		"invented launched painted composed formed signed passed adopted approved constructed erected filmed recorded raised trained elected appointed"
	dated := s.says(participle+1, "in") && s.leaf(participle+2).Is("CD")
	if s.says(participle, pastEvents) || dated || s.leaf(verb).Is("VBD") {
		return "VBD"
	}
	return syntax.Present
}
