package shape

import "reword/rewrite/syntax"

const directLabel = "Start with the subject"

func (s *sentence) direct() {
	// An opening phrase may come first: "In the file, there is a line that ...".
	start := 0
	if comma := s.find(s.rest(0), ","); comma > 0 && !s.says(0, "it there what") && s.firstFinite(stretch{0, comma}) < 0 {
		start = comma + 1
	}
	switch {
	case s.says(start, "there") && s.says(start+1, "is are was were 's"):
		s.existential(start, start+2)
	case s.says(start, "there") && s.says(start+1, "will may might must could should has have had") && s.says(start+2, "be been"):
		s.existential(start, start+3)
	case s.says(start, "it") && s.says(start+1, "should must") && s.says(start+3, "noted mentioned") && s.says(start+4, "that"),
		s.says(start, "it") && s.says(start+2, "worth") && s.says(start+3, "noting mentioning") && s.says(start+4, "that"):
		s.offer(directLabel, mends, s.words(0, start), s.take(s.rest(start+5)))
	case s.says(start, "it") && s.says(start+1, "is was 's"):
		s.cleft(start)
		s.extraposed(start)
		if s.says(start+2, "likely unlikely certain expected estimated predicted believed thought known said reported") && s.says(start+3, "that") {
			s.raised(start, start+3)
		}
		if s.says(start+2, "clear obvious evident apparent possible probable fortunate unfortunate") && s.says(start+3, "that") && s.isClause(s.rest(start+4)) && start == 0 {
			s.offer(directLabel, mends, phrase("ADVP", s.inflected("RB", 2)), s.comma(), s.take(s.rest(4)))
		}
	case s.says(start, "it") && s.says(start+1, "seems appears") && s.says(start+2, "that"):
		s.raised(start, start+2)
	case s.says(start, "it") && s.says(start+1, "turns") && s.says(start+2, "out") && s.says(start+3, "that"):
		s.raised(start, start+3)
	case s.says(start, "it") && (s.says(start+1, "takes took costs cost saves") || s.says(start+2, "take cost sense")):
		if to := s.find(stretch{start + 3, start + 7}, "to"); to > 0 && !s.has(stretch{start, to}, "for") {
			s.gerundFirst(start, to, s.words(start+1, to))
		}
	case s.says(0, "what"):
		s.pseudoCleft()
	case s.says(0, "the") && s.says(1, "reason"):
		s.reasonIsThat()
	case s.root.Is("SINV") && s.root.Children[0].Is("PP"):
		s.inverted(s.extent[s.root.Children[0]])
	}
}

// reasonIsThat handles "The reason the test fails is that the clock is wrong".
func (s *sentence) reasonIsThat() {
	effect := s.rest(2)
	if s.says(2, "why that") {
		effect.from++
	}
	effect.to = s.next(effect, func(i int) bool { return s.says(i, "is was") && s.says(i+1, "that because") })
	if effect.to > 0 && s.isClause(effect) && !s.says(2, "for") && !s.has(effect, negations+" ,") && s.isClause(s.rest(effect.to+2)) {
		s.offer(directLabel, mends, s.take(effect), phrase("SBAR-PRP", s.fresh("IN", "because"), s.take(s.rest(effect.to+2))))
	}
}

// inverted handles "In the corner stood an iron stove".
func (s *sentence) inverted(place stretch) {
	const longestSubject = 7
	verb, subject := place.to, s.rest(place.to+1)
	if noun := s.phraseFrom(subject.from, "NP"); isFinite(s.leaf(verb)) && noun != nil && s.extent[noun] == subject && subject.len() <= longestSubject {
		s.offer(directLabel, varies, s.take(subject), phrase("VP", s.words(verb, verb+1), s.take(place)))
	}
}

// cleft handles "It is friction that slows the puck" and "It was in 1928 that the town got a pool".
func (s *sentence) cleft(start int) {
	focus, link := start+2, s.find(s.rest(start+3), "that who")
	if s.says(focus, "not") && s.says(focus+1, "until") && link > 0 {
		s.notUntil(start, stretch{focus + 1, link})
	}
	if link < 0 || s.says(focus, "not also") || s.says(link-1, "so such now") {
		return
	}
	stressed := stretch{focus, link}
	switch {
	case s.startsPredicate(link + 1):
		// In "It is a tool that sorts files", "it" is a real thing.
		describes := s.says(focus, "a an one something") && !s.says(link, "who") && !s.says(start+1, "was") ||
			s.has(stretch{focus + 1, link}, "only first last same kind type sort")
		if !describes && s.head(stressed) >= 0 && (!s.leaves[focus].Is("IN", "VBN", "RB", "TO") || s.says(focus, "only")) &&
			s.firstFinite(stressed) < 0 {
			s.offer(directLabel, mends, s.words(0, start), s.noun(stressed, true), s.take(s.rest(link+1)))
		}
	case (s.leaves[focus].Is("IN", "WRB") || s.says(focus, "only") && s.leaf(focus+1).Is("IN", "WRB")) && !s.says(focus, "of like as about") && s.says(link, "that") && s.isClause(s.rest(link+1)) &&
		(s.head(stressed) >= 0 || s.leaves[link-1].Is("CD")) && !s.has(s.rest(link), negations) && !s.says(link-1, "importance interest"):
		s.offer(directLabel, mends, s.words(0, start), s.take(s.rest(link+1)), s.take(stressed))
	}
}

// notUntil handles "It was not until 1971 that they won the vote".
func (s *sentence) notUntil(start int, time stretch) {
	event := s.rest(time.to + 1)
	if verb := s.firstFinite(event); s.isClause(event) && s.leaves[verb].Is("VBD") && !s.says(verb, "was were had did") && !s.has(event, ", and finally first") {
		s.offer(directLabel, mends, s.words(0, start), s.words(event.from, verb), phrase("VP", s.do("VBD"), s.words(time.from-1, time.from),
			phrase("VP", s.inflected("VB", verb), s.take(s.rest(verb+1)), s.take(time))))
	}
}

// extraposed handles "It is dangerous to mix bleach with ammonia".
func (s *sentence) extraposed(start int) {
	to := s.find(s.rest(start+3), "to")
	quality := stretch{start + 2, to}
	if to < 0 || s.has(quality, "likely unlikely sure certain able unable about due ready free too enough possible that for ,") {
		return
	}
	if s.leaf(s.pastAdverbs(start+2)).Is("JJ", "JJR") || s.says(to-1, "offense offence mistake crime idea practice exhausting tiring rewarding frustrating") ||
		s.has(quality, "responsibility duty job task breach waste pleasure privilege honor challenge") {
		s.gerundFirst(start, to, phrase("VP", s.be(s.tenseOf(start+1)), s.take(quality)))
	}
}

// gerundFirst makes the infinitive after "to" the subject of a predicate.
func (s *sentence) gerundFirst(start, to int, predicate part) {
	const longestSubject = 11
	action := s.rest(to + 2)
	// In "It is easy to use", "it" is the thing used.
	if s.leaf(to+1).Is("VB") && action.len() <= longestSubject && s.firstFinite(s.rest(start+2)) < 0 && !s.has(action, "than , it ;") && !s.joins(action, "VB") &&
		s.phraseFrom(action.from, "NP", "PRT", "PP") != nil && !s.leaf(s.end-1).Is("IN", "TO") {
		s.offer(directLabel, shortens, s.words(0, start), phrase("S-NOM", phrase("VP", s.inflected("VBG", to+1), s.take(action))), predicate)
	}
}

// raised handles "It seems that the printer ignores the margins" and "It is likely that the storm will weaken".
func (s *sentence) raised(start, that int) {
	inner := s.rest(that + 1)
	finite := s.firstFinite(inner)
	if !s.isClause(inner) || s.says(start+1, "was 's") || s.has(inner, negations+" and but , do does that which who") {
		return
	}
	verb := finite
	if future := s.says(finite, "will") && s.says(that-1, "likely unlikely certain expected estimated predicted"); future && s.leaf(finite+1).Is("VB") {
		verb++
	} else if !s.leaves[verb].Is("VBZ", "VBP") {
		return
	}
	s.offer(directLabel, mends, s.words(0, start), s.words(inner.from, finite), phrase("VP", s.inflected(syntax.Present, start+1),
		s.words(start+2, that), phrase("S", phrase("VP", s.fresh("TO", "to"), phrase("VP", s.inflected("VB", verb), s.take(s.rest(verb+1)))))))
}

// pseudoCleft handles "What caused the outage was a bug" and "What the strike exposed was a weakness".
func (s *sentence) pseudoCleft() {
	first := s.firstFinite(s.rest(1))
	be := s.find(s.rest(first+1), "is was are were")
	if first < 0 || be < 0 || be+1 >= s.end || s.has(stretch{1, be}, ",") {
		return
	}
	focus := s.rest(be + 1)
	switch {
	case s.has(stretch{1, be}, "do does did"):
		if first > 1 && be == first+1 && s.leaves[be+1].Is("VB") && !s.has(focus, "and or") {
			s.offer(directLabel, mends, s.words(1, first), phrase("VP", s.inflected(s.tenseOf(first), be+1), s.take(s.rest(be+2))))
		}
	case be == 2 && s.says(1, "happened happens") && s.says(be+1, "that"):
		s.offer(directLabel, mends, s.take(s.rest(be+2)))
	case s.phraseFrom(focus.from, "NP") == nil || s.firstFinite(focus) >= 0 && !s.hasTag(focus, "WDT", "WP"):
	case s.startsPredicate(1) && !s.has(focus, ","):
		verb := s.words(first, first+1)
		if s.leaves[first].Is("VBZ") {
			verb = s.inflected(syntax.Present, first)
		}
		s.offer(directLabel, mends, s.take(focus), s.words(1, first), phrase("VP", verb, s.words(first+1, be)))
	case !s.startsPredicate(1) && (s.leaves[be-1].IsVerb() || s.leaves[be-1].Is("IN", "TO", "RP")):
		s.offer(directLabel, mends, s.words(1, be), s.take(focus))
	}
}
