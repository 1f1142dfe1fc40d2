package shape

const longPartLast = "Put the long part last"

func (s *sentence) heavy() {
	if s.interrupted() {
		return
	}
	if s.says(0, "to that whether why how where which who for") {
		s.clauseAsSubject()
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
	const ofTheSubject = "such including like with along together as of from especially particularly often also in at on for than ranging"
	open, closing := s.aside()
	if open < 0 || closing-open < 4 || s.has(s.rest(closing+1), "; :") {
		return false
	}
	first := s.pastAdverbs(open + 1)
	inner := stretch{open + 1, closing}
	adverbial := s.leaf(first).Is("IN", "TO", "WRB", "VBG") || s.says(open+1, "once rather thanks regardless provided") || s.says(open+3, "after before") || s.says(open+2, "time") || s.says(open+2, "moment")
	if !adverbial || s.says(first, "where") || s.leaves[open+1].Is("WRB") && s.leaves[open-1].Is("CD") ||
		s.says(first, ofTheSubject) && s.firstFinite(inner) < 0 && !s.says(first+1, "order contrast the a an response") && !s.leaf(first+1).Is("VBG") && !s.says(first-1, "rather regardless") ||
		s.says(first+1, "well") || s.says(closing-1, "however") || s.says(first, "as") && s.has(inner, "use uses call calls define defines") {
		return false
	}
	const label = "Keep the subject by its verb"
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

// clauseAsSubject handles "That the shop was closed is a pity".
func (s *sentence) clauseAsSubject() {
	const longestPredicate = 7
	verb := s.lastFinite()
	for s.says(verb-1, "now still hardly never really later soon") {
		verb--
	}
	subject := stretch{0, verb}
	if verb < 4 || s.rest(verb).len() > longestPredicate || s.rest(verb).len() >= verb || s.has(s.rest(0), ", ; :") || s.has(s.rest(verb), "it") || s.has(s.rest(verb), "to") && !s.leaf(verb+1).Is("JJ") ||
		!s.isWholeClause(subject) {
		return
	}
	if s.says(verb, "is was") && s.says(verb+1, "the") {
		s.offer(longPartLast, mends, s.take(s.rest(verb+1)), s.words(verb, verb+1), s.take(subject))
		return
	}
	s.offer(longPartLast, mends, phrase("NP-SBJ", s.fresh("PRP", "it")), s.take(s.rest(verb)), s.take(subject))
}

// isWholeClause reports whether the words before a verb are an infinitive, or a clause with its own verb.
func (s *sentence) isWholeClause(r stretch) bool {
	finite, to := s.firstFinite(r), s.find(r, "to")
	switch {
	case s.says(r.to-1, "that which who and or i we you he she they"):
		return false
	case s.says(0, "to for") || to == 1:
		return finite < 0 && to >= 0 && s.leaves[to+1].Is("VB") && r.to-to > 2
	}
	return finite >= 2 && (!s.leaves[0].Is("DT") || !s.leaves[1].Is("NN"))
}

// longSubject handles "A patch that fixes the crash has been released" and "Keeping them in step is the hard part".
func (s *sentence) longSubject(verb int) {
	const shortestSubject, longestPredicate, shortestTail = 7, 5, 4
	subject, predicate := stretch{0, verb}, s.rest(verb)
	if subject.len() < shortestSubject || predicate.len() > longestPredicate || s.says(verb-1, ",") || s.has(predicate, negations) {
		return
	}
	switch be := s.says(verb, "is are was were"); {
	case be && s.says(verb+1, "the our their its my your his her among one another") && !s.says(verb+2, "same of"):
		s.offer(longPartLast, shortens, s.take(s.rest(verb+1)), phrase("VP", s.inflected(s.tenseOf(verb), verb), s.take(subject)))
	case s.says(verb, "hung stood lay sat hangs stands lies sits") && s.says(verb+1, "in on above behind beneath under beside near") && s.says(0, "a an"):
		s.offer(longPartLast, shortens, s.take(s.rest(verb+1)), s.words(verb, verb+1), s.take(subject))
	default:
		// A new thing can be parted from what describes it, by a verb with nothing else that it could describe.
		tail := s.head(subject) + 1
		isNew := s.says(0, "a an several some many no") || s.leaves[0].Is("NN", "NNS") || s.has(predicate, "come comes came")
		describes := s.says(tail, "that who which when to about for on between") || s.leaf(tail).Is("VBG") ||
			s.says(tail, "of") && s.says(tail-1, "reports rumors rumours evidence news signs list cases")
		if tail > 0 && isNew && describes && verb-tail >= shortestTail && !s.hasTag(predicate, "NN", "NNS", "NNP", "PRP", "JJ", "IN", "TO") {
			s.offer(longPartLast, shortens, s.words(0, tail), s.take(predicate), s.words(tail, verb))
		}
	}
}

func (s *sentence) lastFinite() int {
	verb := s.end - 1
	for verb >= 0 && !isFinite(s.leaves[verb]) {
		verb--
	}
	return verb
}
