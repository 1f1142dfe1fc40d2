package shape

const longPartLast = "Put the long part last"

func (s *sentence) heavy() {
	if s.interrupted() {
		return
	}
	s.longObject()
	if s.says(0, "to that whether why how where which who for") {
		s.clauseAsSubject(0)
	} else if s.saysAll(0, []string{"the", "fact", "that"}) {
		s.clauseAsSubject(2)
	} else if c, ok := s.main(); ok && c.subject.from == 0 && c.subject.to == c.verb && c.verb >= s.lastFinite() {
		s.longSubject(c.verb)
	} else if verb := s.lastFinite(); s.hasTag(stretch{0, verb}, "WDT", "WP") && s.firstFinite(s.rest(0)) > s.find(s.rest(0), "that who which") ||
		s.says(s.head(s.rest(0))+1, "that") && s.find(s.rest(0), "that") < s.firstFinite(s.rest(0)) {
		// The parser often takes the verb after a long subject for part of it.
		if first := s.firstFinite(s.rest(0)); first < verb && s.firstFinite(stretch{first + 1, verb}) < 0 {
			s.longSubject(verb)
		}
	}
}

// aside returns the commas of a phrase that parts the subject from its verb, or -1.
func (s *sentence) aside() (open, closing int) {
	open = s.find(s.rest(1), ",")
	if open < 0 || s.firstFinite(stretch{0, open}) >= 0 || s.head(stretch{0, open}) < 0 ||
		s.leaves[0].Is("IN", "TO", "VB", "VBG", "VBN", "WRB", "RB") {
		return -1, -1
	}
	closing = s.next(s.rest(open+2), func(i int) bool {
		return s.says(i, ",") && (s.startsPredicate(i+1) || s.leaf(i+1).Is("VB"))
	})
	if closing < 0 {
		return -1, -1
	}
	return open, closing
}

// interrupted handles "The vaccine, although it is old, still works".
func (s *sentence) interrupted() bool {
	const label = "Keep the subject by its verb"
	open, closing := s.aside()
	if open < 0 || s.has(s.rest(closing+1), "; :") {
		return false
	}
	first, inner := s.pastAdverbs(open+1), stretch{open + 1, closing}
	connective := s.says(open+1, "however therefore nevertheless meanwhile moreover unfortunately fortunately") && inner.len() == 1 ||
		s.says(open+1, "for in of") && s.says(open+2, "example instance fact contrast course") && inner.len() == 2
	describes := s.isParticiple(first) && inner.len() >= 3 && !s.hasTag(stretch{0, open}, "IN")
	if connective || describes {
		s.offer(label, stresses, s.take(inner), s.comma(), s.words(0, open), s.take(s.rest(closing+1)))
		return true
	}
	if inner.len() < 3 || !s.isAdverbial(inner) {
		return false
	}
	subject, predicate := s.words(0, open), s.take(s.rest(closing+1))
	var comma part
	if s.says(first, "although though whereas despite unlike according") || s.says(open+1, "thanks") || s.leaves[first].Is("VBG") {
		comma = s.comma()
	}
	if !s.has(s.rest(closing+1), ",") && s.firstFinite(s.rest(s.pastAdverbs(closing+1)+1)) < 0 && !s.says(first, "having") &&
		(!s.has(s.rest(closing+1), negations) || !s.says(first, "because to in by")) {
		s.offer(label, mends, subject, predicate, comma, s.take(inner))
	}
	s.offer(label, mends, s.take(inner), s.comma(), subject, predicate)
	return true
}

// isAdverbial reports whether an aside after the subject speaks of the whole clause.
func (s *sentence) isAdverbial(aside stretch) bool {
	const ofTheSubject = "such including like with along together as of from especially particularly often also in at on for than ranging"
	at, first := aside.from, s.pastAdverbs(aside.from)
	opens := s.leaf(first).Is("IN", "TO", "WRB", "VBG") || s.says(at, "once rather thanks regardless provided") || s.says(at+2, "after before") || s.says(at+1, "time moment")
	relative := s.says(first, "where") || s.leaves[at].Is("WRB") && s.leaves[at-2].Is("CD")
	describes := s.says(first, ofTheSubject) && s.firstFinite(aside) < 0 && !s.says(first+1, "order contrast the a an response") &&
		!s.leaf(first+1).Is("VBG") && !s.says(first-1, "rather regardless")
	defines := s.says(first, "as") && s.has(aside, "use uses call calls define defines")
	return opens && !relative && !describes && !defines && !s.says(first+1, "well") && !s.says(aside.to-1, "however")
}

// longObject handles "We sent the results of the trials that ended in March to the regulator".
func (s *sentence) longObject() {
	const shortestObject, longestPhrase = 8, 4
	c, ok := s.main()
	if !ok || innermost(c.predicate) == nil {
		return
	}
	parts := innermost(c.predicate).Children
	if len(parts) != 3 || !parts[1].Is("NP") || !parts[2].Is("PP") || parts[2].Role != "CLR" && parts[2].Role != "DTV" {
		return
	}
	if object, last := s.extent[parts[1]], s.extent[parts[2]]; object.len() >= shortestObject && last.len() <= longestPhrase && last.to == s.end && s.says(last.from, "to") {
		s.offer(longPartLast, stresses, s.words(0, object.from), s.take(last), s.take(object))
	}
}

// clauseAsSubject handles "That the shop was closed is a pity". The clause begins at start.
func (s *sentence) clauseAsSubject(start int) {
	const longestPredicate = 7
	verb := s.lastFinite()
	for s.says(verb-1, "now still hardly never really later soon") {
		verb--
	}
	subject, predicate := stretch{start, verb}, s.rest(verb)
	lopsided := subject.len() >= 4 && predicate.len() <= longestPredicate && predicate.len() < subject.len()
	clashes := s.has(predicate, "it") || s.has(predicate, "to") && !s.leaf(verb+1).Is("JJ")
	if !lopsided || clashes || s.has(s.rest(0), ", ; :") || !s.isWholeClause(subject) {
		return
	}
	if s.says(verb, "is was") && s.says(verb+1, "the") {
		s.offer(longPartLast, mends, s.take(s.rest(verb+1)), s.words(verb, verb+1), s.take(subject))
		return
	}
	s.offer(longPartLast, mends, phrase("NP-SBJ", s.fresh("PRP", "it")), s.take(predicate), s.take(subject))
}

// isWholeClause reports whether the words before a verb are an infinitive, or a clause with its own verb.
func (s *sentence) isWholeClause(r stretch) bool {
	finite, to := s.firstFinite(r), s.find(r, "to")
	switch {
	case s.says(r.to-1, "that which who and or i we you he she they"):
		return false
	case s.says(r.from, "to for") || to == r.from+1:
		return finite < 0 && to >= 0 && s.leaves[to+1].Is("VB") && r.to-to > 2
	}
	return finite >= r.from+2 && (!s.leaves[0].Is("DT") || !s.leaves[1].Is("NN") || r.from > 0)
}

// longSubject handles "A patch that fixes the crash has been released" and "Keeping them in step is the hard part".
func (s *sentence) longSubject(verb int) {
	const shortestSubject, longestPredicate = 7, 6
	subject, predicate := stretch{0, verb}, s.rest(verb)
	if subject.len() < shortestSubject || predicate.len() > longestPredicate || s.says(verb-1, ",") {
		return
	}
	be, complement := s.says(verb, "is are was were"), s.rest(verb+1)
	identifies := be && s.says(verb+1, "the our their its my your his her among one another") && !s.says(verb+2, "same of")
	presents := be && s.says(verb+1, "attached enclosed included listed shown") && s.pastAdverbs(verb+2) == s.end
	stands := s.says(verb, "hung stood lay sat hangs stands lies sits") && s.says(verb+1, "in on at above behind beneath under beside near") && s.says(0, "a an")
	judges := be && s.leaf(s.pastAdverbs(verb+1)).Is("JJ", "JJR") && s.pastAdverbs(verb+1) == s.end-1
	switch {
	case s.has(predicate, negations) && !s.says(s.head(subject)+1, "that"):
	case identifies:
		s.offer(longPartLast, shortens, s.take(complement), phrase("VP", s.inflected(s.tenseOf(verb), verb), s.take(subject)))
	case presents || stands:
		s.offer(longPartLast, shortens, s.take(complement), s.words(verb, verb+1), s.take(subject))
	case judges && s.phraseFrom(0, "VP") != nil && s.leaves[0].Is("VBG") && !s.joins(subject, "VBG"):
		s.offer(longPartLast, shortens, phrase("NP-SBJ", s.fresh("PRP", "it")), s.take(predicate),
			phrase("S", phrase("VP", s.fresh("TO", "to"), phrase("VP", s.inflected("VB", 0), s.words(1, verb)))))
	default:
		s.partSubject(subject, predicate)
	}
}

// partSubject parts a new thing from what describes it, by a verb with nothing else that this could describe.
func (s *sentence) partSubject(subject, predicate stretch) {
	const shortestTail = 4
	tail := s.head(subject) + 1
	isNew := s.says(0, "a an several some many no") || s.leaves[0].Is("NN", "NNS") && !s.says(tail, "who") || s.has(predicate, "come comes came arose arises remains") ||
		s.says(tail, "that") && s.startsSubject(tail+1)
	describes := s.says(tail, "that who which when to about for on between") || s.leaf(tail).Is("VBG") ||
		s.says(tail, "of") && s.says(tail-1, "reports rumors rumours evidence news signs list cases question")
	bare := predicate
	if last := s.phraseFrom(s.end-2, "NP"); last != nil && last.Role == "TMP" {
		bare.to -= 2
	} else if s.says(s.end-1, "yesterday today") {
		bare.to--
	}
	if tail > 0 && isNew && describes && subject.to-tail >= shortestTail && !s.hasTag(bare, "NN", "NNS", "NNP", "PRP", "DT", "JJ", "IN", "TO") {
		s.offer(longPartLast, shortens, s.words(0, tail), s.take(predicate), s.words(tail, subject.to))
	}
}

func (s *sentence) lastFinite() int {
	verb := s.end - 1
	for verb >= 0 && !isFinite(s.leaves[verb]) {
		verb--
	}
	return verb
}
