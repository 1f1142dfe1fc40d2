package shape

import "reword/rewrite/syntax"

const verbLabel = "Use a verb"

func (s *sentence) verb() {
	for i := range s.end {
		s.lightVerb(i)
		s.actionAfterFor(i)
		s.actionAsAdverbial(i)
		s.actionAsObject(i)
	}
	s.thereWasAChange()
	if c, ok := s.main(); ok && c.subject.from == 0 && !s.has(s.rest(0), "; :") {
		s.actionAsSubject(c)
	}
}

// lightVerbs say little more than that an action is done.
const lightVerbs = "make makes made making conduct conducts conducted conducting perform performs performed performing undertake undertakes " +
	"undertook undertaken do does did done give gives gave given provide provides provided reach reaches reached offer offers offered " +
	"hold holds held has have had"

// pastLightVerb returns the index after a verb such as "made" or "carried out", or -1 for any other word.
func (s *sentence) pastLightVerb(verb int) int {
	switch {
	case s.says(verb, "carry carries carried carrying") && s.says(verb+1, "out"), s.says(verb, "come comes came") && s.says(verb+1, "to"):
		return verb + 2
	case s.says(verb, lightVerbs) && s.leaves[verb].IsVerb():
		return verb + 1
	}
	return -1
}

// lightVerb handles "made an examination of the latch".
func (s *sentence) lightVerb(verb int) {
	object := s.pastLightVerb(verb)
	if object < 0 || s.says(verb-1, beForms) && s.leaves[verb].Is("VBN") {
		return
	}
	if s.says(object, "its their his her our") && s.says(object+1, "approval") {
		object++
	}
	a, ok := s.actionAt(object)
	// After an empty verb, these too are actions.
	ok = ok || s.says(a.noun, "description proposal comparison reference adjustments improvements changes contributions") && !s.leaf(a.noun+1).Is("NN", "NNS")
	after, complete := s.complementOf(verb, a.noun)
	// In "makes the removal of stains easy", "make" is no empty verb.
	causes := s.says(verb, "make makes made making") && s.says(a.noun+1, "of") && (s.says(object, "the") || s.leaf(s.end-1).Is("JJ", "JJR"))
	if ok && complete && !causes && !s.has(s.rest(after), "or") && (a.adverb == nil || !s.says(verb-1, "not to")) && !s.says(a.noun-1, ownAdverbs) {
		s.offer(verbLabel, mends, s.words(0, verb), a.adverb, phrase("VP", s.inTenseOf(verb, a.noun), s.take(s.rest(after))))
	}
}

// inTenseOf is a slot for a noun's verb, in the tense and number of another verb.
func (s *sentence) inTenseOf(verb, noun int) part {
	slot := s.inflected(s.tenseOf(verb), noun)
	if s.leaves[verb].Is("VBZ", "VBP") {
		s.agree(slot, s.leaves[verb].Is("VBP"))
	}
	return slot
}

// complementOf returns where the words begin that a noun's verb would take: "the plan" after "a review of", but
// "to the council" after "a complaint".
func (s *sentence) complementOf(verb, noun int) (at int, ok bool) {
	link, owns := noun+1, s.says(verb, "has have had")
	switch {
	case s.says(link, "for") && s.says(noun, "preference"), s.says(link, "about on") && s.says(noun, "discussion"):
		return link + 1, true
	case s.says(link, "that"):
		return link, s.isClause(s.rest(link+1)) && s.says(noun, attitudes+" assumption promise admission observation")
	case s.says(link, "to") && s.leaf(link+1).Is("VB"):
		return link, s.says(noun, "decision attempt promise agreement intention") && (!owns || s.says(noun, "intention"))
	case owns:
		return link, false
	case s.says(link, "of into"):
		return link + 1, !s.says(noun, intransitive+" "+attitudes) || s.says(noun, "announcement recommendation")
	case s.says(link, "to") && s.says(noun, "approval assistance consideration encouragement protection adjustment adjustments improvements changes visit"):
		return link + 1, true
	}
	return link, s.says(link, "to on with about") && s.says(noun, "agreement decision complaint contribution contributions reference objection response apology") ||
		s.says(link, "in") && s.says(noun, "investment")
}

// actionAfterFor handles "responsible for the approval of expenses".
func (s *sentence) actionAfterFor(i int) {
	if !s.says(i, "for") || !s.says(i-1, "responsible used method methods tool tools process procedure system plan rules useful") {
		return
	}
	if a, ok := s.actionAt(i + 1); ok && s.says(a.noun+1, "of") && !s.says(a.noun, intransitive+" use") && !s.has(s.rest(a.noun), "by") {
		s.offer(verbLabel, mends, s.words(0, i+1), phrase("S-NOM", a.adverb, phrase("VP", s.inflected("VBG", a.noun), s.take(s.rest(a.noun+2)))))
	}
}

// actionAsAdverbial handles "after the completion of the bridge" and "because of the departure of two engineers".
func (s *sentence) actionAsAdverbial(link int) {
	noun := s.rest(link + 1)
	if s.says(link, "because") && s.says(link+1, "of") {
		noun.from++
	} else if !s.says(link, "after before until") {
		return
	}
	c, ok := s.main()
	if link == 0 {
		noun.to = s.find(noun, ",")
	}
	if !ok || noun.to < 0 || link > 0 && link < c.verb || s.says(link-1, "named look looks looked") {
		return
	}
	tense := syntax.Present
	if s.leaves[c.verb].Is("VBD") {
		tense = "VBD"
	}
	if a, ok := s.actionIn(noun); ok && !s.says(c.verb, "has have would could") && (tense == "VBD" || !s.says(link, "because")) {
		s.offer(verbLabel, stresses, s.words(0, link), phrase("SBAR", s.words(link, link+1), s.event(a, tense)), s.take(s.rest(noun.to)))
	}
}

// actionAsObject handles "requires the registration of all dogs" and "announced the completion of the barrier".
func (s *sentence) actionAsObject(verb int) {
	const (
		demands  = "require requires required recommend recommends recommended demanded proposed ordered requested"
		foresees = "expect expects predict predicts forecast forecasts fear fears anticipate anticipates"
		reported = "announced confirmed reported acknowledged revealed found noticed showed observed indicated"
		reports  = "confirm confirms show shows indicate indicates suggest suggests reveal reveals report reports"
	)
	if !s.says(verb, demands+" "+foresees+" "+reported+" "+reports) || !s.leaves[verb].IsVerb() || s.has(stretch{0, verb}, negations) {
		return
	}
	a, ok := s.actionIn(s.rest(verb + 1))
	var event part
	switch {
	case !ok || s.says(a.noun, "use") || s.hasTag(s.rest(a.noun+1), "CC", "VBN", "VBG"):
		return
	case a.doer.len() == 0 && s.says(a.details.from, "to from"):
		return // in "the cancellation of flights to Oslo", it is the flights that go to Oslo
	case s.says(verb, demands) && a.doer.len() > 0:
		return
	case s.says(verb, demands):
		event = s.event(a, "VB")
	case s.says(verb, foresees):
		event = s.event(a, "will")
	case s.says(verb, reported):
		event = s.event(a, "had")
	default:
		event = s.event(a, "has")
	}
	s.offer(verbLabel, stresses, s.words(0, verb+1), phrase("SBAR", s.fresh("IN", "that"), event))
}

// thereWasAChange handles "There has been a sharp rise in thefts".
func (s *sentence) thereWasAChange() {
	tense, noun := s.word(1), 3
	switch {
	case !s.says(0, "there"):
		return
	case s.says(1, "was"):
		tense, noun = "VBD", 2
	case !s.says(1, "has had will") || !s.says(2, "be been"):
		return
	}
	if a, ok := s.actionIn(s.rest(noun)); ok && s.says(noun, "a an") && !s.hasTag(a.doer, "CD") {
		s.offer(verbLabel, mends, s.event(a, tense))
	}
}

// actionAsSubject handles an action that is said to happen, or that is the cause of the main verb.
func (s *sentence) actionAsSubject(c clause) {
	const noEffect = beForms + " has have had takes took take requires required includes included involves involved becomes became " +
		"shows showed follows followed needs needed uses used contains contained covers covered describes described depends depend " +
		"precedes preceded began begins started starts continues continued ended ends lasted lasts remains remained varies occurs occurred seems appears"
	verb := c.verb
	for next := s.pastAdverbs(verb + 1); s.leaf(next).IsVerb() && (s.leaves[verb].Is("MD") || s.says(verb, beForms+" has have had does did")); next = s.pastAdverbs(verb + 1) {
		verb = next
	}
	a, ok := s.actionIn(c.subject)
	passive := s.leaves[verb].Is("VBN") && s.has(stretch{c.verb, verb}, beForms)
	switch {
	case s.says(0, "failure") && s.says(1, "to") && s.leaf(2).Is("VB"):
		s.offer(verbLabel, stresses, phrase("S-NOM", phrase("VP", s.inflected("VBG", 0), s.words(1, c.subject.to))), s.take(s.rest(c.subject.to)))
	case !ok:
	case passive && s.pastLightVerb(verb) > 0 && !s.says(verb, "given provided reached offered had"):
		s.offerHappening(c, a, s.find(stretch{c.verb, verb}, "is are was were be been"), s.pastLightVerb(verb))
	case s.says(verb, "take takes took taken") && s.says(verb+1, "place"):
		s.offerHappening(c, a, verb, verb+2)
	case s.says(verb, "occur occurs occurred happen happens happened"):
		s.offerHappening(c, a, verb, verb+1)
	case !passive && !s.says(verb, noEffect) && verb+1 < s.end:
		s.offerCause(c, a)
	}
}

// offerHappening handles "Payment of the fee must be made by May". The verb gives the tense, and the rest begins at after.
func (s *sentence) offerHappening(c clause, a action, verb, after int) {
	if verb >= 0 && a.doer.len() == 0 && !s.has(stretch{c.verb, verb}, "does did has") && !s.leaves[verb].Is("VBG") {
		s.offer(verbLabel, mends, s.take(a.receiver), s.words(c.subject.to, verb), phrase("VP", s.undergoing(a, s.tenseOf(verb)), s.take(s.rest(after))))
	}
}

// offerCause makes a gerund of the action, or states it and then its effect after "which".
func (s *sentence) offerCause(c clause, a action) {
	effect := s.rest(c.subject.to)
	if a.doer.len() == 0 && !s.says(a.noun-1, ownAdverbs) && (!s.says(a.noun, "use") || !s.leaves[c.verb].Is("VBD")) {
		// A gerund hints that someone acts, which is surer of "Removal of the lid" than of "The saturation of the link".
		worth := mends
		if s.says(0, "the a an") {
			worth = shortens
		}
		s.offer(verbLabel, worth, phrase("S-NOM", a.adverb, phrase("VP", s.inflected("VBG", a.noun), s.take(a.receiver), s.take(a.details))), s.take(effect))
	}
	tense := s.tenseOf(c.verb)
	switch {
	case s.leaves[c.verb].Is("MD") || s.has(effect, ",") || s.says(a.noun, "use") && a.doer.len() == 0:
		return // the action may never happen
	case s.says(c.verb, "has had"):
		tense = s.word(c.verb)
	case tense == syntax.Present && a.doer.len() == 0:
		return
	}
	s.offer(verbLabel, stresses, s.event(a, tense), s.comma(), phrase("SBAR", phrase("WHNP", s.fresh("WDT", "which")), s.take(effect)))
}
