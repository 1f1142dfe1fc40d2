package shape

const longPartLast = "Put the long part last"

func (s *sentence) heavy() {
	if s.interrupted() {
		return
	}
	if s.says(0, "to that whether why how where which for") {
		s.clauseAsSubject()
	} else if c, ok := s.main(); ok && c.subject.from == 0 {
		s.longSubject(c)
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
	adverbial := s.leaf(first).Is("IN", "TO", "WRB", "VBG") || s.says(open+1, "once rather thanks regardless provided") || s.says(open+3, "after before") || s.says(open+2, "moment")
	if !adverbial || s.says(first, "where") || s.leaves[open+1].Is("WRB") && s.leaves[open-1].Is("CD") ||
		s.says(first, ofTheSubject) && s.firstFinite(inner) < 0 && !s.says(first+1, "order contrast the a an response") && !s.leaf(first+1).Is("VBG") && !s.says(first-1, "rather regardless") ||
		s.says(first+1, "well") {
		return false
	}
	const label = "Keep the subject by its verb"
	subject, predicate := s.words(0, open), s.take(s.rest(closing+1))
	var comma part
	if s.says(first, "although though whereas despite unlike according") || s.says(open+1, "thanks") || s.leaves[first].Is("VBG") {
		comma = s.comma()
	}
	if !s.has(s.rest(closing+1), ",") && s.firstFinite(s.rest(s.pastAdverbs(closing+1)+1)) < 0 && !s.says(first, "having") &&
		!(s.has(s.rest(closing+1), negations) && s.says(first, "because to in by")) {
		s.offer(label, mends, subject, predicate, comma, s.take(inner))
	}
	s.offer(label, mends, s.take(inner), s.comma(), subject, predicate)
	return true
}

// clauseAsSubject handles "That the shop was closed is a pity".
func (s *sentence) clauseAsSubject() {
	const longestPredicate = 7
	verb := -1
	for i := s.end - 1; i > 3 && verb < 0; i-- {
		if isFinite(s.leaves[i]) {
			verb = i
		}
	}
	for s.says(verb-1, "now still hardly never really later soon") {
		verb--
	}
	subject := stretch{0, verb}
	if verb < 0 || s.rest(verb).len() > longestPredicate || s.rest(verb).len() >= verb || s.has(s.rest(0), ", ; :") || s.has(s.rest(verb), "it") || s.has(s.rest(verb), "to") && !s.leaf(verb+1).Is("JJ") ||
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
	return finite >= 2 && !(s.leaves[0].Is("DT") && s.leaves[1].Is("NN"))
}

// longSubject handles "A patch that fixes the crash has been released" and "Keeping them in step is the hard part".
func (s *sentence) longSubject(c clause) {
	const shortestSubject, longestPredicate = 7, 5
	predicate := s.rest(c.verb)
	if c.subject.len() < shortestSubject || c.subject.to != c.verb || predicate.len() > longestPredicate || s.says(c.verb-1, ",") {
		return
	}
	if s.says(c.verb, "is are was were") && s.says(c.verb+1, "the our their its my your his her among") && !s.says(c.verb+2, "same") {
		s.offer(longPartLast, shortens, s.take(s.rest(c.verb+1)), phrase("VP", s.inflected(s.tenseOf(c.verb), c.verb), s.take(c.subject)))
		return
	}
	if s.says(c.verb, "hung stood lay sat hangs stands lies sits") && s.says(c.verb+1, "in on above behind beneath under beside near") && s.says(0, "a an") {
		s.offer(longPartLast, shortens, s.take(s.rest(c.verb+1)), s.words(c.verb, c.verb+1), s.take(c.subject))
		return
	}
	// Only a verb of appearing can part a noun from what describes it.
	const appearing = "come comes came appear appears appeared arise arises arose arisen emerge emerges emerged surfaced begun began " +
		"released developed found published issued proposed introduced launched made raised reached filed growing mounting remain remains " +
		"exist exists spread spreading circulating arrived announced discovered added passed submitted reported expected appearing emerging persist persists building broke"
	tail := s.head(c.subject) + 1
	if tail > 0 && s.has(predicate, appearing) && !s.hasTag(predicate, "NN", "NNS", "PRP") && c.verb-tail >= shortestSubject-3 &&
		(s.says(tail, "that who which when to about for on between") || s.says(tail, "of") && s.says(tail-1, "reports rumors rumours evidence news signs")) {
		s.offer(longPartLast, shortens, s.words(0, tail), s.take(predicate), s.words(tail, c.verb))
	}
}
