package shape

import (
	"cmp"
	"slices"
	"strings"

	"reword/rewrite/internal/kin"
	"reword/rewrite/syntax"
)

// action is a noun for an action, as in "a careful review of the plan".
type action struct {
	noun int
	// adverb is a slot for the noun's adjective, if it has one.
	adverb part
	// doer and receiver are empty where the words do not name them. details say where, when or how.
	doer, receiver, details stretch
}

const (
	// things look like actions, but seldom name one.
	things = "government population position direction section station nation department information organization condition " +
		"solution portion duration generation collection edition version mission session commission foundation institution " +
		"constitution function proportion equipment apartment environment structure pressure feature figure nature measure " +
		"difference appearance performance instance sequence conference reference evidence experience presence attention " +
		"impression expression indication application situation relation exception question option signal material journal " +
		"procedure exposure moisture confidence balance distance entrance sentence statement requirement element treatment " +
		"location composition combination concentration distribution definition description proposal argument importance " +
		"management administration association reputation tradition ambition motion notion fraction temperature " +
		"signature texture mixture creature posture capital original total principal package message image percentage shortage " +
		"advantage passage average coverage storage village beginning ending meaning building meeting opening setting feeling " +
		"painting drawing writing wording timing ceiling morning evening funding housing training finding rating reading heading " +
		"arrangement configuration orientation variation residence substance consequence influence existence knowledge"
	// ownAdverbs are adjectives that are adverbs as they stand, and follow the verb.
	ownAdverbs = "late early further"
	// plainActions are verbs as they stand.
	plainActions = "review use study test check search survey estimate request visit attempt promise audit scan purchase transfer " +
		"arrest capture release repair launch recall repeal reuse murder rescue overhaul upgrade restart takeover defeat neglect misuse"
	// changes are done by the noun after "of" or "in".
	changes = "rise fall drop decline increase decrease growth improvement deterioration recovery surge"
	// intransitive actions are done by the noun after "of", which would usually undergo them.
	intransitive = changes + " spread escape collapse rupture return retreat crash overflow arrival departure failure emergence disappearance " +
		"evaporation explosion eruption resignation retirement stagnation survival withdrawal refusal hesitation migration evolution " +
		"accumulation expansion death occurrence interaction convergence movement shrinkage expiration contraction derailment emigration " +
		"condensation defection escalation rotation erosion corrosion reaction intervention apology success merger leakage laughter vibration " +
		"alignment formation decay fluctuation participation cooperation persistence melting thawing freezing cooling warming sinking swelling doubling aging ageing slowing"
	// attitudes are held by the noun after "of".
	attitudes = "decision response objection opposition insistence reliance dependence preference agreement commitment complaint " +
		"belief intention expectation announcement conclusion recommendation suggestion judgment behavior contribution resistance threat advice"
)

// actionAt reads an article, an adjective and a noun for an action, of which only the noun must be there.
func (s *sentence) actionAt(i int) (a action, ok bool) {
	if s.says(i, "a an the") {
		i++
	}
	if s.says(i, ownAdverbs) {
		a.adverb, i = phrase("ADVP", s.inPlaceOf(i, "RB", s.word(i))), i+1
	} else if s.leaf(i).Is("JJ") || s.says(i, "marked repeated unexpected") {
		// The adverbs of these mean something else.
		const unlike = "new large great high good bad big hard short real final first second last main major important general similar " +
			"different likely possible former present current near fair poor simple original actual certain initial long"
		if len(kin.Adverbs(s.word(i))) == 0 || s.says(i, unlike) {
			return a, false
		}
		a.adverb, i = phrase("ADVP", s.inflected("RB", i)), i+1
	}
	a.noun = i
	compound := s.leaf(i+1).Is("NN", "NNS", "CC", "POS", "HYPH")
	return a, s.leaf(i).Is("NN", "VBG") && !compound && (s.namesAction(i) && !s.says(i, things) || s.says(i, plainActions+" "+intransitive))
}

// namesAction reports whether the noun at i is made from a verb.
func (s *sentence) namesAction(i int) bool {
	noun := s.word(i)
	return strings.HasSuffix(noun, "ing") && len(kin.Forms(noun)) > 3 && s.says(i-1, "the") ||
		slices.ContainsFunc(kin.Actions(noun), func(verb string) bool { return verb != noun })
}

// actionIn reads a whole noun phrase as an action, and finds who does it and to what.
func (s *sentence) actionIn(r stretch) (action, bool) {
	owner := s.next(r, func(i int) bool { return s.leaves[i].Is("POS", "PRP$") })
	if s.hasTag(stretch{r.from, owner}, "IN", "TO") {
		owner = -1
	}
	a, ok := s.actionAt(max(r.from, owner+1))
	if !ok || a.noun >= r.to || s.has(r, ", ; :") || s.says(r.from, "its") {
		return a, false
	}
	after := stretch{a.noun + 1, r.to}
	if owner >= 0 {
		a.doer = stretch{r.from, max(owner, r.from+1)}
		return s.ownedAction(a, after)
	}
	if !s.says(after.from, "of") && (!s.says(after.from, "in") || !s.says(a.noun, changes)) {
		return a, false
	}
	noun := stretch{after.from + 1, r.to}
	if at := s.find(noun, "at in during on to into from by after before since over last next this"); at > noun.from {
		noun.to, a.details = at, stretch{at, r.to}
	}
	by := s.next(a.details, func(i int) bool {
		return s.says(i, "by") && !s.has(stretch{i, r.to}, notDoers) && !s.leaf(i+1).Is("CD", "VBG")
	})
	switch {
	case s.head(noun) < 0 || s.hasTag(noun, "WDT", "WP") || s.firstFinite(r) >= 0:
		return a, false
	case by > 0:
		a.doer, a.receiver, a.details = stretch{by + 1, r.to}, noun, stretch{noun.to, by}
	case s.says(a.noun, intransitive):
		a.doer = noun
	default:
		a.receiver = noun
		// In "the approval of the board", the board may be the one that approves.
		return a, !s.says(a.noun, attitudes) && (!s.mayAct(s.head(noun)) || s.says(a.noun, "arrest appointment dismissal removal election closure detention murder"))
	}
	return a, true
}

// ownedAction reads what follows the action in "the senate's approval of the treaty" or "her refusal to sign".
func (s *sentence) ownedAction(a action, after stretch) (action, bool) {
	switch {
	case s.says(after.from, "of") && after.len() > 1:
		a.receiver = stretch{after.from + 1, after.to}
		return a, true
	case after.len() == 0:
		return a, s.says(a.noun, intransitive)
	}
	// Without "of", "her dismissal in May" is done to her.
	a.details = after
	governed := s.says(after.from, "to on in with against that") && s.says(a.noun, attitudes+" attempt promise investment")
	return a, governed || s.says(a.noun, intransitive)
}

// mayAct reports whether the noun at i looks like one person or body.
func (s *sentence) mayAct(i int) bool {
	const bodies = "committee court board council government jury judge team company public senate parliament congress police staff " +
		"community commission agency president parents patient owner manager minister author editor doctor teacher director"
	return s.says(i, bodies)
}

// doing is the predicate of an action's doer.
func (s *sentence) doing(a action, auxiliaries part, tag string) part {
	verb := s.agreeing(tag, a.noun, a.doer)
	if a.receiver.len() == 0 && !s.says(a.details.from, "to on that") || s.says(a.noun-1, ownAdverbs) {
		return phrase("VP", auxiliaries, verb, s.take(a.receiver), a.adverb, s.take(a.details))
	}
	return phrase("VP", auxiliaries, a.adverb, verb, s.take(a.receiver), s.take(a.details))
}

// event makes a clause of an action. The tense is a tag, or "has", "had" or "will". With no doer, the clause is passive.
func (s *sentence) event(a action, tense string) part {
	var auxiliary part
	switch tense {
	case "has":
		auxiliary, tense = s.agreeWith(cmp.Or(a.doer, a.receiver), s.fresh(syntax.Present, "has have")), "VBN"
	case "had":
		auxiliary, tense = s.fresh("VBD", "had"), "VBN"
	case "will":
		auxiliary, tense = s.fresh("MD", "will"), "VB"
	}
	if a.doer.len() > 0 {
		return phrase("S", s.noun(a.doer, true), s.doing(a, auxiliary, tense))
	}
	return phrase("S", s.take(a.receiver), phrase("VP", auxiliary, s.undergoing(a, tense)))
}

// undergoing is the predicate of an action's receiver.
func (s *sentence) undergoing(a action, tense string) part {
	be := s.agreeWith(a.receiver, s.be(tense))
	if s.says(a.noun-1, ownAdverbs) {
		return slices.Concat(be, phrase("VP", s.inflected("VBN", a.noun), a.adverb, s.take(a.details)))
	}
	return slices.Concat(be, a.adverb, phrase("VP", s.inflected("VBN", a.noun), s.take(a.details)))
}
