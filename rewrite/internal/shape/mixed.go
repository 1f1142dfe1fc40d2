package shape

import "strings"

func (s *sentence) mixed() {
	s.reported()
	s.shortRelative()
	s.reducedRelative()
	s.receiver()
	s.openingParticiple()
	s.closingParticiple()
	s.openingClause()
	s.invertedCondition()
	s.spelledOutAside()
	if c, ok := s.main(); ok && s.says(c.subject.from, "the our my your their his her") {
		s.possessive(c.subject)
	}
}

// reducedRelative handles "the files that are stored here" and "The vaccine, which was made in Oxford, is cheap".
func (s *sentence) reducedRelative() {
	for link := 1; link < s.end-3; link++ {
		verb := s.pastAdverbs(link + 2)
		describes := s.leaves[link-1].Is("NN", "NNS") || s.says(link-1, ",") && s.firstFinite(stretch{0, link}) < 0
		if describes && s.leaves[link].Is("WDT", "WP") && s.says(link+1, "is are was were") && !s.says(link+2, "not n't") &&
			s.leaf(verb).Is("VBN", "VBG") && s.leaf(verb+1).Is("IN", "TO") && !s.has(s.rest(verb), "and but or") {
			s.offer(dropRelative, varies, s.words(0, link), s.take(s.rest(link+2)))
		}
	}
}

// spelledOutAside handles "Basalt, a dark rock, covers the sea floor".
func (s *sentence) spelledOutAside() {
	if open, closing := s.aside(); open > 0 && s.isApposition(open, closing) && s.relativeFor(open, closing) != "" && !s.hasTag(stretch{0, closing}, "WDT", "WP", "CC") {
		be := s.be(s.tenseOf(s.pastAdverbs(closing + 1)))
		s.offer("Spell out the aside", slight, s.words(0, open+1),
			phrase("SBAR", phrase("WHNP", s.fresh("WDT", s.relativeFor(open, closing))), phrase("S", phrase("VP", be, s.words(open+1, closing)))), s.take(s.rest(closing)))
	}
}

// invertedCondition handles "Had we known, we would have left" and "Should you need help, call us".
func (s *sentence) invertedCondition() {
	subject := s.phraseFrom(1, "NP")
	if !s.says(0, "had should were") || subject == nil || !s.has(s.rest(0), ",") {
		return
	}
	after := s.extent[subject].to
	condition := phrase("S", s.words(1, after), s.words(0, 1))
	if s.says(0, "should") && s.says(1, "you we they i") && s.leaf(after).Is("VB") && !s.says(after, "be") {
		condition = s.words(1, after)
	}
	s.offer("Lead with \"if\"", stresses, phrase("SBAR-ADV", s.fresh("IN", "if"), condition), s.take(s.rest(after)))
}

const dropRelative = "Drop the relative clause"

// shortRelative handles "Canberra, which is the capital, lies inland" and "changes that are unauthorized".
func (s *sentence) shortRelative() {
	if open, _ := s.aside(); open > 0 && s.says(open+1, "which who") && s.says(open+2, "is are") && s.says(open+3, "a an the one") {
		s.offer(dropRelative, shortens, s.words(0, open+1), s.take(s.rest(open+3)))
	}
	for link := 1; link < s.end-2; link++ {
		adjective := s.pastAdverbs(link + 2)
		if !s.says(link, "that which") || !s.says(link+1, "is are") || !s.leaves[link-1].Is("NN", "NNS") || !s.leaf(adjective).Is("JJ") ||
			adjective+1 < s.end && !isFinite(s.leaves[adjective+1]) ||
			s.has(stretch{link, adjective + 1}, negations+" too so also still present available alive asleep afraid alone aware possible responsible involved") {
			continue
		}
		noun := link - 1
		for s.leaf(noun-1).Is("NN", "JJ") {
			noun--
		}
		before := s.words(0, noun)
		if s.says(noun-1, "a an") {
			before = append(s.words(0, noun-1), s.fresh("DT", "a an")...)
		}
		if !s.says(noun, "something anything nothing everything") && !s.says(noun-1, "of") {
			s.offer(dropRelative, shortens, before, s.words(link+2, adjective+1), s.words(noun, link), s.take(s.rest(adjective+1)))
		}
	}
}

// possessive handles "The hull of the submarine", and the reverse.
func (s *sentence) possessive(subject stretch) {
	const (
		notOwned = "number amount rest end beginning start middle top bottom front back kind type sort part majority half use case idea fact " +
			"north south east west concept percentage proportion remainder side presence absence lack city state bulk whole center centre base edge"
		longest = 7
	)
	link := s.find(subject, "of 's")
	if link < subject.from+2 || subject.len() > longest || s.hasTag(stretch{subject.from + 1, link}, "IN", "CC", "NNP", "CD", "JJS", ",") ||
		link+1 == subject.to || s.hasTag(stretch{link + 1, subject.to}, "IN", "CC", "POS", "VBN", "VBG", "WDT", "JJS", "CD", ",", "TO") || !s.startsPredicate(subject.to) {
		return
	}
	before, after := s.words(0, subject.from), s.take(s.rest(subject.to))
	if s.says(link, "'s") {
		s.offer("Use \"of\"", slight, before, phrase("NP-SBJ", s.fresh("DT", "the"), s.words(link+1, subject.to),
			phrase("PP", s.fresh("IN", "of"), s.words(subject.from, link))), after)
	} else if s.says(subject.from, "the") && s.says(link+1, "the our my your their his her") && s.leaves[subject.to-1].Is("NN") && !s.says(link-1, notOwned) &&
		!s.namesAction(link-1) && !strings.HasSuffix(s.word(link-1), "ing") {
		s.offer("Use a possessive", slight, before, phrase("NP-SBJ", phrase("NP", s.words(link+1, subject.to), s.fresh("POS", "'s")),
			s.words(subject.from+1, link)), after)
	}
}

// receiver handles "sent a letter to the tenant" and "sent the tenant a letter".
func (s *sentence) receiver() {
	const giving = "give gives gave send sends sent offer offers offered hand hands handed lend lends lent pay pays paid mail mails mailed " +
		"assign assigns assigned grant grants granted owe owes owed show shows showed sell sells sold teach teaches taught award awards awarded " +
		"promise promises promised bring brings brought pass passes passed read reads tell tells told write writes wrote throw threw feed feeds fed"
	c, ok := s.main()
	if !ok || innermost(c.predicate) == nil {
		return
	}
	parts := innermost(c.predicate).Children
	if len(parts) < 3 || !parts[0].IsVerb() || !s.says(s.extent[parts[0]].from, giving) || !parts[1].Is("NP") || parts[2].Role == "TMP" {
		return
	}
	first, second := s.extent[parts[1]], s.extent[parts[2]]
	before, after := s.words(0, first.from), s.take(s.rest(second.to))
	switch {
	case s.has(stretch{first.from, second.to}, ", that which who rise way birth chance time") || s.isPronoun(first):
	case parts[2].Is("NP") && (!s.says(first.from-1, "give gives gave") || second.len() >= 3):
		s.offer("Put the receiver last", varies, before, s.take(second), phrase("PP", s.fresh("IN", "to"), s.take(first)), after)
	case parts[2].Role == "DTV" && second.len() <= 5:
		s.offer("Put the receiver first", varies, before, s.words(second.from+1, second.to), s.take(first), after)
	}
}
