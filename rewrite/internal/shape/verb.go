package shape

import (
	"slices"
	"strings"

	"reword/analysis"
	"reword/rewrite/internal/kin"
	"reword/rewrite/syntax"
)

const verbLabel = "Use a verb"

func (s *sentence) verb() {
	for i := range s.end {
		s.lightVerb(i)
		s.actionAfterPreposition(i)
		s.actionAsObject(i)
	}
	if c, ok := s.main(); ok && c.subject.from == 0 {
		s.actionAsSubject(c)
	}
}

// action is a noun for an action, as in "a careful review of the plan".
type action struct {
	noun int
	// adverb is a slot for the noun's adjective, if it has one.
	adverb part
}

// actionAt reads an article, an adjective and a noun for an action, of which only the noun must be there.
func (s *sentence) actionAt(i int) (action, bool) {
	const (
		// These look like actions, but name things.
		things = "government population position direction section station nation department information organization condition " +
			"solution portion duration generation collection edition version mission session commission foundation institution " +
			"constitution function proportion equipment apartment environment structure pressure feature figure nature measure " +
			"difference appearance performance instance sequence conference reference evidence experience presence attention " +
			"impression expression indication application situation relation exception question option signal material journal " +
			"procedure exposure moisture confidence balance distance entrance sentence statement requirement element treatment"
		// These are verbs as they stand.
		plain = "review use study test check search survey estimate request visit attempt promise audit scan purchase transfer"
	)
	var a action
	if s.says(i, "a an the") {
		i++
	}
	if s.leaf(i).Is("JJ") {
		word := s.word(i)
		if !slices.ContainsFunc([]string{word + "ly", word + "ally", strings.TrimSuffix(word, "y") + "ily"}, func(adverb string) bool { return analysis.Zipf(adverb) > 2.5 }) ||
			s.says(i, "new large great high good bad big late hard short real final first second last main major important general similar different") {
			return a, false
		}
		a.adverb = phrase("ADVP", s.inflected("RB", i))
		i++
	}
	a.noun = i
	return a, s.leaf(i).Is("NN") && !s.leaf(i+1).Is("NN", "NNS", "CC") && (s.namesAction(i) && !s.says(i, things) || s.says(i, plain))
}

// namesAction reports whether the noun at i is made from a verb.
func (s *sentence) namesAction(i int) bool {
	return slices.ContainsFunc(kin.Verbs(s.word(i)), func(verb string) bool { return verb != s.word(i) })
}

// lightVerb handles "made an examination of the latch" and "An analysis of the data was performed".
func (s *sentence) lightVerb(verb int) {
	const light = "make makes made making conduct conducts conducted conducting perform performs performed performing undertake undertakes " +
		"undertook undertaken do does did done give gives gave given provide provides provided reach reaches reached offer offers offered hold holds held"
	object := verb + 1
	if s.says(verb, "carry carries carried carrying") && s.says(object, "out") || s.says(verb, "come comes came") && s.says(object, "to") {
		object++
	} else if !s.says(verb, light) || !s.leaves[verb].IsVerb() {
		return
	}
	if be := verb - 1; s.says(be, beForms) && s.leaves[verb].Is("VBN") {
		if a, ok := s.actionAt(0); ok && s.says(a.noun+1, "of") && s.firstFinite(s.rest(0)) == be && !s.has(stretch{0, be}, ",") && !s.says(verb, "given provided reached offered") {
			s.offer(verbLabel, mends, s.words(a.noun+2, be), phrase("VP", s.inflected(s.tenseOf(be), be), a.adverb,
				phrase("VP", s.inflected("VBN", a.noun), s.take(s.rest(object)))))
		}
		return
	}
	a, ok := s.actionAt(object)
	after := a.noun + 1
	switch {
	case !ok || s.has(s.rest(after), "or") || a.adverb != nil && s.says(verb-1, "not to"):
		return
	case s.says(after, "of into"):
		// In "makes the removal of stains easy", "make" is no empty verb.
		if after++; s.says(verb, "make makes made making") && (s.says(object, "the") || s.leaf(s.end-1).Is("JJ", "JJR")) {
			return
		}
	case s.says(after, "that") && s.isClause(s.rest(after+1)), s.says(after, "to") && s.leaf(after+1).Is("VB") && s.says(a.noun, "decision attempt promise agreement"),
		s.says(after, "on with about") && s.says(a.noun, "agreement decision complaint"):
	default:
		return
	}
	s.offer(verbLabel, mends, s.words(0, verb), a.adverb, phrase("VP", s.inflected(s.tenseOf(verb), a.noun), s.take(s.rest(after))))
}

// intransitive lists actions that the noun after "of" does, where it would usually undergo them.
const intransitive = "arrival departure failure growth collapse emergence disappearance evaporation explosion eruption resignation retirement " +
	"stagnation survival withdrawal refusal hesitation migration evolution deterioration accumulation expansion death existence occurrence " +
	"interaction convergence movement shrinkage expiration recovery contraction derailment emigration condensation defection escalation rotation erosion corrosion"

// deeds are actions that someone does to the noun after "of".
const deeds = "installation addition removal introduction implementation creation deletion modification replacement elimination adoption " +
	"inclusion selection activation cancellation submission execution conversion relocation restoration simplification automation abolition " +
	"construction acquisition dilution payment encryption compression initialization invocation publication completion approval " +
	"acceptance validation verification renewal demolition imposition insertion rejection detention appointment registration purchase " +
	"closure suspension prohibition legalization allocation examination inspection analysis measurement calculation identification " +
	"exclusion termination retention enforcement assessment evaluation investigation " +
	"preparation production reduction regulation revision consumption destruction extension integration"

// changes are intransitive actions whose nouns and verbs are spelled alike.
const changes = "rise fall drop decline increase decrease spread escape collapse rupture"

// actionAfterPreposition handles "responsible for the approval of expenses".
func (s *sentence) actionAfterPreposition(i int) {
	if !s.says(i, "for") || !s.says(i-1, "responsible used method methods tool tools process procedure system plan rules useful") {
		return
	}
	if a, ok := s.actionAt(i + 1); ok && s.says(a.noun+1, "of") && !s.says(a.noun, intransitive+" use") && !s.has(s.rest(a.noun), "by") {
		s.offer(verbLabel, mends, s.words(0, i+1), phrase("S-NOM", a.adverb, phrase("VP", s.inflected("VBG", a.noun), s.take(s.rest(a.noun+2)))))
	}
}

// actionAsObject handles "requires the registration of all dogs" and "announced the completion of the barrier".
func (s *sentence) actionAsObject(verb int) {
	const reporting = "announced confirmed reported acknowledged revealed"
	var auxiliaries part
	switch {
	case s.says(verb, "require requires required recommend recommends recommended suggested demanded proposed ordered requested"):
		auxiliaries = s.be("VB")
	case s.says(verb, reporting) && s.says(verb+2, intransitive):
		auxiliaries = s.fresh("VBD", "had")
	case s.says(verb, reporting):
		auxiliaries = append(s.fresh("VBD", "had"), s.be("VBN")...)
	default:
		return
	}
	a, ok := s.actionAt(verb + 1)
	receiver := s.rest(a.noun + 2)
	if !ok || !s.says(verb+1, "the") || !s.says(a.noun+1, "of") || a.adverb != nil || s.says(a.noun, "use") ||
		s.says(a.noun, intransitive) && !s.says(verb, reporting) || s.hasTag(receiver, "IN", "TO", ",", "CC", "WDT", "VBN", "VBG") || s.firstFinite(receiver) >= 0 {
		return
	}
	s.offer(verbLabel, stresses, s.words(0, verb+1), phrase("SBAR", s.fresh("IN", "that"),
		phrase("S", s.take(receiver), phrase("VP", auxiliaries, phrase("VP", s.inflected("VBN", a.noun))))))
}

// actionAsSubject handles an action that is the cause of the main verb.
func (s *sentence) actionAsSubject(c clause) {
	const noEffect = beForms + " has have had takes took requires required includes included involves involved becomes became " +
		"shows showed follows followed needs needed uses used contains contained covers covered describes described"
	verb := c.verb
	if s.says(verb, "has will can may would could") && s.leaf(verb+1).IsVerb() {
		verb++
	}
	if s.says(verb, noEffect) || s.has(s.rest(0), ",") || s.has(stretch{0, verb + 1}, negations) || s.phraseFrom(verb+1, "NP", "S", "PRT") == nil && !s.says(verb, results+" lead result") {
		return
	}
	if owned := s.next(c.subject, func(i int) bool { return s.leaves[i].Is("POS", "PRP$") }); owned >= 0 && !s.has(stretch{0, owned}, "of") {
		s.ownedAction(c, owned)
		return
	}
	a, ok := s.actionAt(0)
	if s.says(1, changes) && s.says(0, "the a an") {
		a, ok = action{noun: 1}, true
	}
	of := stretch{a.noun + 2, c.verb}
	if !ok || !s.says(a.noun+1, "of") && (!s.says(a.noun, changes) || !s.says(a.noun+1, "in")) || a.adverb != nil || s.says(a.noun, "use") || s.has(of, "by") {
		return
	}
	undergone := !s.says(a.noun, intransitive+" "+changes)
	if undergone && !s.says(a.noun, deeds) {
		return // "the rotation of the Earth" is not "rotating the Earth"
	} else if undergone {
		s.offer(verbLabel, mends, phrase("S-NOM", phrase("VP", s.inflected("VBG", a.noun), s.take(of))), s.take(s.rest(c.verb)))
	}
	if at := s.find(of, "at in during on to into from"); at > of.from {
		of.to = at
	}
	switch circumstances := s.words(of.to, c.verb); {
	case s.hasTag(of, "IN", "TO"):
	case !undergone:
		s.offerCause(c, s.take(of), s.eventVerb(c, a.noun, circumstances))
	case s.leaves[c.verb].Is("VBD"):
		s.offerCause(c, s.take(of), phrase("VP", s.be("VBD"), phrase("VP", s.inflected("VBN", a.noun), circumstances)))
	}
}

// ownedAction handles "The senate's approval of the treaty cleared the way".
func (s *sentence) ownedAction(c clause, owned int) {
	doer := stretch{0, max(owned, 1)}
	a, ok := s.actionAt(owned + 1)
	after := a.noun + 1
	if s.says(after, "of") {
		after++
	} else if after == c.verb && !s.says(a.noun, intransitive) {
		return
	}
	if ok && !s.hasTag(doer, "IN") && !s.says(0, "its") && (s.leaves[c.verb].Is("VBD") || s.says(c.verb, "has")) {
		s.offerCause(c, s.noun(doer, true), a.adverb, phrase("VP", s.inflected("VBD", a.noun), s.words(after, c.verb)))
	}
}

// eventVerb makes a noun a verb, in the tense of its effect. It is nil if that effect is only possible.
func (s *sentence) eventVerb(c clause, noun int, after part) part {
	switch {
	case s.says(c.verb, "has"):
		return phrase("VP", s.inPlaceOf(c.verb, syntax.Present, "has have"), phrase("VP", s.inflected("VBN", noun), after))
	case s.leaves[c.verb].Is("MD"):
		return nil
	}
	return phrase("VP", s.inflected(s.tenseOf(c.verb), noun), after)
}

// offerCause states an event, and then its effect after "which".
func (s *sentence) offerCause(c clause, event ...part) {
	if event[len(event)-1] != nil {
		s.offer(verbLabel, stresses, slices.Concat(event...), s.comma(), phrase("SBAR", phrase("WHNP", s.fresh("WDT", "which")), s.take(s.rest(c.verb))))
	}
}
