package shape

import "strings"

func (s *sentence) mixed() {
	s.reported()
	s.shortRelative()
	s.receiver()
	s.openingParticiple()
	s.closingParticiple()
	if c, ok := s.main(); ok && s.says(c.subject.from, "the") {
		s.possessive(c.subject)
	}
}

const saying = "said says noted notes added adds admitted admits argued argues explained explains reported reports warned warns " +
	"concluded conclude concludes insisted insists maintained maintains claimed claims confirmed wrote writes " +
	"say state states stated announced believe believes estimate estimates found testified suggest suggests argue report warn note"

// reported handles "The bug is rare, the tester noted", and the reverse.
func (s *sentence) reported() {
	const longestSpeaker = 5
	if comma := s.find(s.rest(s.end-longestSpeaker-2), ","); comma > 0 && s.says(s.end-1, saying) && s.isClause(s.rest(comma+1)) && s.isClause(stretch{0, comma}) {
		s.offer("Lead with the speaker", stresses, s.take(s.rest(comma+1)), phrase("SBAR", s.fresh("IN", "that"), s.words(0, comma)))
	}
	c, ok := s.main()
	if said := s.rest(c.verb + 2); ok && c.subject.from == 0 && c.verb > 0 && c.verb <= longestSpeaker && s.says(c.verb, saying) && s.says(c.verb+1, "that") &&
		s.isClause(said) && !s.has(said, "that , ;") && !s.has(c.subject, negations) {
		s.offer("Lead with what was said", varies, s.take(said), s.comma(), s.words(0, c.verb+1))
	}
}

// shortRelative handles "Canberra, which is the capital, lies inland" and "changes that are unauthorized".
func (s *sentence) shortRelative() {
	const label = "Drop the relative clause"
	if open, _ := s.aside(); open > 0 && s.says(open+1, "which who") && s.says(open+2, "is are") && s.says(open+3, "a an the one") {
		s.offer(label, shortens, s.words(0, open+1), s.take(s.rest(open+3)))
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
			s.offer(label, shortens, before, s.words(link+2, adjective+1), s.words(noun, link), s.take(s.rest(adjective+1)))
		}
	}
}

// possessive handles "The hull of the submarine", and the reverse.
func (s *sentence) possessive(subject stretch) {
	const (
		notOwned = "number amount rest end beginning start middle top bottom front back kind type sort part majority half use case idea fact " +
			"concept percentage proportion remainder side presence absence lack city state bulk whole center centre base edge"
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
	} else if s.says(link+1, "the") && s.leaves[subject.to-1].Is("NN") && !s.says(link-1, notOwned) &&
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

// These participles do not tell of something that the subject also does.
const notActions = "having being not including according following depending using considering assuming regarding starting beginning " +
	"speaking looking excluding ranging pending meaning providing saying starring featuring"

// openingParticiple handles "Hearing a noise, the guard switched off the radio".
func (s *sentence) openingParticiple() {
	c, ok := s.main()
	if !ok || !s.leaves[0].Is("VBG") || s.says(0, notActions) || c.subject.from < 3 || !s.says(c.subject.from-1, ",") ||
		!s.leaves[c.verb].Is("VBD", "VBZ", "VBP") || s.has(stretch{0, s.end}, "and ;") || s.has(c.subject, negations) || s.says(c.subject.from, "it there") {
		return
	}
	s.offer(directLabel, varies, s.take(c.subject), phrase("VP", s.inflected(s.tenseOf(c.verb), 0), s.words(1, c.subject.from-1)),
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
			phrase("VP", s.inflected(s.tenseOf(c.verb), verb), s.take(s.rest(verb+1))))
	}
}
