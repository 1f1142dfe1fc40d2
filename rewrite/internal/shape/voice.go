package shape

import (
	"slices"

	"reword/rewrite/syntax"
)

const activeVoice = "Active voice"

// After "by", these say how, when or how much, and not who.
const notDoers = "default choice hand accident mistake chance design law email mail phone post name itself themselves far now then means way " +
	"percent % half definition convention nature comparison contrast reference value time year month day end " +
	"monday tuesday wednesday thursday friday saturday sunday january february march april may june july august september october november december"

func (s *sentence) active() {
	if s.asks() {
		s.activeQuestion()
		return
	}
	for _, c := range s.clauses() {
		s.activePair(c)
		inner := innermost(c.predicate)
		// "has to be", "ought to be"
		if to := s.find(s.rest(c.verb), "to"); inner != nil && s.says(to-1, "have has had ought going") && s.extent[inner].from == to-1 {
			if inner = s.phraseFrom(to+1, "VP"); inner != nil {
				inner = innermost(inner)
			}
		}
		if inner == nil || c.subject.len() == 0 {
			continue
		}
		verb := s.pastAdverbs(s.extent[inner].from)
		if s.says(verb, beForms) {
			verb = s.pastAdverbs(verb + 1)
		}
		by, doer := s.doer(inner, verb)
		if by < 0 {
			continue
		}
		verbs := s.activeVerbs(c.verb, verb, doer)
		if verbs != nil && c.subject.len() == 1 && s.says(c.subject.from, "it") && s.says(doer.to, "that") && by == verb+1 {
			// "It was decided by the board that ..."
			s.offer(activeVoice, mends, s.words(0, c.subject.from), s.noun(doer, true), phrase("VP", verbs, s.take(s.rest(doer.to))))
			continue
		}
		// An aside on the doer moves with it, and then needs a closing comma.
		named, closing := doer, part(nil)
		if comma := s.find(doer, ","); comma > 0 && s.says(comma+1, "who which a an the") && !s.has(doer, "and or") && doer.to == s.end {
			named.to, closing = comma, s.comma()
		}
		if verbs == nil || !s.canSwap(c.subject, named) || s.has(stretch{named.to, doer.to}, "it them") || s.says(doer.to, ",") && s.says(doer.to+1, "who which whose") {
			continue
		}
		upTo := func(end int) part {
			return slices.Concat(s.words(0, c.subject.from), s.noun(doer, true), closing, s.words(c.subject.to, c.verb),
				phrase("VP", verbs, s.withObject(c.subject, stretch{verb + 1, by}), s.words(doer.to, end)))
		}
		s.offer(activeVoice, mends, upTo(s.end))
		if lead, end, _ := s.frontable(); c.node == s.root && lead.from >= doer.to {
			s.offer(activeVoice+", with a new opening", varies, s.take(lead), s.comma(), upTo(end))
		}
	}
}

// activePair handles "Each request is checked and logged by the gateway".
func (s *sentence) activePair(c clause) {
	first := s.next(s.rest(c.verb), func(i int) bool { return !s.says(i, beForms+" has have had") && !s.leaves[i].Is("MD", "RB") })
	second := first + 2
	if !s.leaf(first).Is("VBN") || !s.says(first+1, "and or") || !s.says(second+1, "by") || c.subject.len() == 0 || s.has(stretch{c.verb, first}, negations) {
		return
	}
	by, doer := s.doer(s.parent[s.leaves[second]], second)
	if verbs := s.activeVerbs(c.verb, first, doer); by > 0 && verbs != nil && s.says(first-1, beForms) && s.canSwap(c.subject, doer) {
		s.offer(activeVoice, mends, s.words(0, c.subject.from), s.noun(doer, true), s.words(c.subject.to, c.verb), phrase("VP", verbs,
			s.words(first+1, second), s.agreeing(s.tenseOf(first-1), second, doer), s.noun(c.subject, false), s.take(s.rest(doer.to))))
	}
}

// withObject puts an object among the words that followed a participle. A particle stays by its verb: "called off
// the strike", "looked after the cat", but "called it off".
func (s *sentence) withObject(object, after stretch) part {
	at := after.from
	if s.leaf(at).Is("RP") && !s.isPronoun(object) || s.leaf(at).Is("IN", "TO") && after.len() == 1 {
		at++
	}
	return slices.Concat(s.words(after.from, at), s.noun(object, false), s.words(at, after.to))
}

// activeQuestion handles "Can the form be signed by a relative?" and "Why was the form signed by a relative?".
func (s *sentence) activeQuestion() {
	first := 0
	if s.says(0, "why how when where") {
		first = 1
	}
	verb := s.next(s.rest(first+2), func(i int) bool { return s.leaves[i].IsVerb() && !s.says(i, "be been") })
	if verb < 0 || s.has(s.rest(0), "not n't ,") || s.leaves[s.end-1].Is("VBN", "JJ") {
		return
	}
	by, doer := s.doer(s.parent[s.leaves[verb]], verb)
	end := verb
	for s.leaf(end - 1).Is("RB") {
		end--
	}
	subject, auxiliary := stretch{first + 1, end}, s.words(first, first+1)
	tag := "VB"
	switch {
	case s.says(first, "is are was were") && !s.says(end-1, "be been"):
		auxiliary = s.do(s.tenseOf(first))
	case s.leaves[first].Is("MD") && s.says(end-1, "be"):
		subject.to--
	case s.says(first, "has have") && s.says(end-1, "been"):
		subject.to, auxiliary, tag = end-1, s.inflected(syntax.Present, first), "VBN"
	default:
		return
	}
	if by >= 0 && subject.len() > 0 && s.canSwap(subject, doer) {
		s.offer(activeVoice, mends, s.words(0, first), auxiliary, s.noun(doer, true), s.words(end, verb),
			phrase("VP", s.inflected(tag, verb), s.withObject(subject, stretch{verb + 1, by}), s.take(s.rest(doer.to))))
	}
}

// doer finds "by" and its noun phrase after a participle, or returns -1.
func (s *sentence) doer(inner *syntax.Tree, verb int) (by int, doer stretch) {
	if !s.leaf(verb).Is("VBN", "VBD") {
		return -1, doer
	}
	for by = verb + 1; by < s.end && !s.says(by, ", and or but not that which who") && !s.leaves[by].IsVerb(); by++ {
		pp, noun := s.phraseFrom(by, "PP"), s.phraseFrom(by+1, "NP")
		// Straight after the verb, it is the verb's, wherever the parser hangs it.
		near := !s.hasTag(stretch{verb + 1, by}, "NN", "NNS", "NNP")
		if !s.says(by, "by") || noun == nil || !near && (pp == nil || s.parent[pp] != inner) {
			continue
		}
		if doer = s.extent[noun]; s.says(doer.to, "alone") {
			doer.to++
		}
		if head := s.head(doer); head >= 0 && !s.says(head, notDoers) && !s.says(doer.from, "using means") &&
			(noun.Role == "LGS" || (pp == nil || pp.Role == "" || pp.Role == "LGS" || s.leaves[doer.from].Is("DT", "PRP$")) && !s.leaves[doer.from].Is("CD", "VBG")) {
			return by, doer
		}
	}
	return -1, doer
}

// canSwap reports whether two noun phrases keep their meaning, and their commas, in each other's places.
func (s *sentence) canSwap(first, second stretch) bool {
	aside := func(r stretch) bool {
		return s.has(r, "; : — -- –") || s.has(r, ",") && (!s.has(r, "and or") || s.hasTag(r, "WDT", "WP"))
	}
	return !aside(first) && !aside(second) && !s.says(first.from, "not there") && !s.says(first.to-1, "that which who") &&
		(s.isPronoun(first) || !s.has(second, "it them itself own")) && !s.says(first.to, ", 'm 're 's 've 'll 'd") &&
		(!s.has(second, "any anyone") || !s.has(stretch{first.from, second.from}, negations)) &&
		(!s.says(first.from, "it") || !s.has(s.rest(second.to), "that to"))
}

// activeVerbs returns slots for the active form of the verbs from first to the participle, or nil if they are no passive.
func (s *sentence) activeVerbs(first, participle int, doer stretch) part {
	be := participle - 1
	for s.leaf(be).Is("RB") {
		be--
	}
	if be < first || !s.says(be, beForms+" get gets got") || s.has(stretch{first, participle + 3}, "mainly largely mostly partly primarily chiefly part") {
		return nil
	}
	adverbs, tense := s.words(be+1, participle), s.tenseOf(be)
	switch {
	case be > first:
		// The first auxiliary must agree with the new subject.
		auxiliaries := s.words(first, be)
		if s.says(first, "has have am is are was were") {
			auxiliaries = append(s.agreeing(s.tenseOf(first), first, doer), s.words(first+1, be)...)
		}
		return slices.Concat(auxiliaries, phrase("VP", adverbs, s.inflected(s.leaves[be].Label, participle)))
	case s.says(be+1, "not n't"):
		return slices.Concat(s.do(tense), adverbs, phrase("VP", s.inflected("VB", participle)))
	}
	return slices.Concat(adverbs, s.agreeing(tense, participle, doer))
}

// These take an object, but have no natural passive.
const stativeVerbs = beForms + " has have had lack lacks lacked cost costs weigh weighs weighed resemble resembles become becomes became " +
	"require requires required know knows knew keep keeps mean means meant fit fits suit suits last lasts lasted remain remains remained get gets got want wants wanted like likes liked " +
	"include includes included contain contains contained involve involves involved exemplifies represents equals comprises concerns"

func (s *sentence) passive() {
	c, ok := s.main()
	if !ok || c.subject.len() == 0 || s.leaves[c.subject.from].Is("IN", "TO") || innermost(c.predicate) == nil {
		return
	}
	inner := innermost(c.predicate)
	verb := s.pastAdverbs(s.extent[inner].from)
	object := s.phraseFrom(verb+1, "NP")
	if object == nil || object.Role != "" || s.says(verb, stativeVerbs) || s.has(stretch{c.verb, verb}, "do does did "+beForms) ||
		!s.canSwap(c.subject, s.extent[object]) || s.phraseFrom(s.extent[object].to, "NP") != nil ||
		s.has(s.extent[object], "its their his her") {
		return
	}
	auxiliaries := s.words(c.verb, verb)
	if verb > c.verb && s.says(c.verb, "has have") {
		auxiliaries = append(s.inflected(syntax.Present, c.verb), s.words(c.verb+1, verb)...)
	}
	// The passive is worth offering unasked only where it moves a long or a new subject to the end.
	label, worth := "Passive voice", onRequest
	if c.subject.len() >= 4 && c.subject.len() > s.extent[object].len() && s.extent[object].to == s.end && !s.has(s.rest(0), negations) {
		label, worth = longPartLast+", with a passive", slight
	} else if s.says(c.subject.from, "a an") && s.says(verb+1, "the") && s.leaves[verb].Is("VBD") && !s.has(s.rest(0), negations+" , and") && s.firstFinite(s.rest(verb+1)) < 0 {
		label, worth = "Lead with what is known, with a passive", slight
	}
	s.offer(label, worth, s.words(0, c.subject.from), s.noun(s.extent[object], true), s.words(c.subject.to, c.verb),
		phrase("VP", auxiliaries, s.agreeWith(s.extent[object], s.be(s.tenseOf(verb))), phrase("VP", s.inflected("VBN", verb),
			phrase("PP", s.fresh("IN", "by"), s.noun(c.subject, false)), s.words(s.extent[object].to, s.end))))
}
