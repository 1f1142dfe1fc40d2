package shape

import (
	"slices"

	"reword/rewrite/syntax"
)

func (s *sentence) split() {
	if j, ok := s.joint(); ok {
		second := j.second.from
		if s.says(j.link, "but so or yet") {
			second = j.link
		}
		s.offerSplit(s.take(j.first), s.take(s.rest(second)))
		return
	}
	s.splitAside()
	s.splitPredicates()
	s.splitEnding()
	s.splitShare()
	s.splitPlace()
	s.splitObject()
	s.splitParticiple()
}

func (s *sentence) offerSplit(first, second part) {
	const shortSentence, longSentence = 8, 24
	worth := shortens
	if s.end >= longSentence {
		worth = mends
	} else if s.end <= shortSentence {
		worth = onRequest
	}
	s.offerTrees("Split in two", worth, slices.Concat(phrase("S", first, s.fresh(".", ".")), phrase("S", second, s.stop())))
}

// joint is two main clauses, and the index of the conjunction or semicolon between them.
type joint struct {
	first, second stretch
	link          int
}

func (s *sentence) joint() (joint, bool) {
	commands := func(r stretch) bool { return s.leaf(s.pastAdverbs(r.from)).Is("VB") || s.says(r.from, "please") }
	for i := 2; i < s.end-2; i++ {
		j := joint{stretch{0, i}, s.rest(i + 1), i}
		if s.says(i, ",") && s.says(i+1, "and but so or yet") && !s.says(i+2, "that as too") {
			j.second.from, j.link = i+2, i+1
		} else if !s.says(i, ";") || s.has(j.second, ";") || s.says(i+1, "and or") {
			continue
		}
		// Both must hang from the top: in "If A, B, and C" or "said that A, and B", C is not a statement of its own.
		parent := s.parent[s.leaves[i]]
		top := parent == s.root || s.says(j.link, "; so but") && !s.has(j.first, "that which who") || commands(j.first) && s.parent[parent] == s.root
		listed := s.says(j.link, "and or") && (s.has(j.first, "either whether") || s.has(j.first, ",") && s.firstFinite(stretch{0, s.find(j.first, ",")}) >= 0)
		if top && !listed && !s.says(0, "if unless when not") && !s.has(j.first, "; :") && (s.firstFinite(j.first) >= 0 || commands(j.first)) &&
			(s.isClause(j.second) || commands(j.second) && (commands(j.first) || s.says(j.link, "so ;"))) {
			return j, true
		}
	}
	return joint{}, false
}

// again is a slot for a subject in a second sentence. It is nil if no pronoun could stand for it.
// relative is "who" or "which" if the sentence shows that the subject is a person or a thing.
func (s *sentence) again(subject stretch, relative string) part {
	// With no one else named, "his" or "her" must be the subject's.
	whole, alone := s.rest(0), !s.hasTag(s.rest(subject.to), "NNP")
	switch {
	case s.isPronoun(subject):
		return s.take(subject)
	case subject.len() == 0 || s.says(subject.from, "no nobody nothing none neither few each every any anyone everyone there what either") || s.has(subject, "or"):
		return nil
	case s.leaf(s.head(subject)).Is("NNS", "NNPS") || s.has(subject, "and"):
		return phrase("NP-SBJ", s.fresh("PRP", "they"))
	case relative == "which":
	case alone && s.has(whole, "his himself") && !s.has(whole, "her she him"):
		return phrase("NP-SBJ", s.fresh("PRP", "he"))
	case alone && s.next(whole, func(i int) bool { return s.says(i, "herself") || s.says(i, "her") && s.leaves[i].Is("PRP$") }) >= 0 && !s.has(whole, "his him he"):
		return phrase("NP-SBJ", s.fresh("PRP", "she"))
	case relative == "who" || s.leaf(subject.from).Is("NNP") && !isPlaceholder(s.word(subject.from)):
		// The sentence does not say he or she, so the noun must come again.
		if subject.len() > 3 || s.says(subject.from, "a an") {
			return nil
		}
		return s.take(subject)
	}
	return phrase("NP-SBJ", s.fresh("PRP", "it"))
}

func isPlaceholder(word string) bool {
	return len(word) > 1 && word[0] == 'x' && word[1] >= '0' && word[1] <= '9'
}

// What these participles tell of is over, whatever the tense of the main verb.
const pastEvents = "born built founded established created written published developed introduced discovered released completed opened"

// splitAside handles "The lighthouse, which was built in 1874, is a museum".
func (s *sentence) splitAside() {
	open, closing := s.aside()
	var described part
	switch {
	case open < 0:
		return
	case s.says(open+1, "which who") && s.startsPredicate(open+2):
		described = s.words(open+2, closing)
	case s.says(open+1, pastEvents) && s.leaves[open+1].Is("VBN"):
		described = phrase("VP", s.be("VBD"), s.words(open+1, closing))
	case s.says(open+1, "a an") && s.leaves[open-1].Is("NN", "NNP") && s.leaves[closing+1].Is("VBZ") && !s.has(stretch{open, closing}, "and or"):
		described = phrase("VP", s.be(syntax.Present), s.words(open+1, closing))
	default:
		return
	}
	// After "the use of X", the aside may describe X.
	if again := s.again(stretch{0, open}, s.word(open+1)); again != nil && !s.hasTag(stretch{0, open}, "IN", "CC") {
		s.offerSplit(slices.Concat(s.words(0, open), described), slices.Concat(again, s.take(s.rest(closing+1))))
	}
}

// splitPredicates handles "The hook runs first and rejects bad files".
func (s *sentence) splitPredicates() {
	const shortestPredicate = 3
	c, ok := s.main()
	if !ok || c.subject.len() == 0 || s.says(0, subordinators) || s.has(c.subject, ",") {
		return
	}
	joined := c.predicate
	if len(joined.Children) == 2 && joined.Children[0].Is("MD") {
		joined = joined.Children[1]
	}
	var predicates []stretch
	for _, child := range joined.Children {
		if child.Is("VP") {
			predicates = append(predicates, s.extent[child])
		}
	}
	if len(predicates) != 2 || min(predicates[0].len(), predicates[1].len()) < shortestPredicate || predicates[0].from != s.extent[joined].from {
		return
	}
	link, again := s.find(stretch{predicates[0].to, predicates[1].from}, "and but"), s.again(c.subject, "")
	if link < 0 || again == nil || s.has(stretch{0, link}, "only both") || (joined == c.predicate) != s.startsPredicate(link+1) {
		return
	}
	var but part
	if s.says(link, "but") {
		but = s.words(link, link+1)
	}
	s.offerSplit(s.words(0, predicates[0].to), slices.Concat(but, again, s.words(s.extent[c.predicate].from, s.extent[joined].from), s.take(s.rest(link+1))))
}

// These verbs state the result of a whole clause.
const results = "means meant makes made causes caused leads led results resulted allows allowed gives gave helps helped explains suggests " +
	"forces forced reduces reduced increases increased prevents prevented enables enabled lets saves " +
	"meaning making causing leading resulting allowing giving creating forcing reducing increasing preventing enabling letting raising prompting " +
	"releasing revealing producing pushing adding cutting bringing lowering sending"

// splitEnding handles a last clause that begins with "which" or "who", or with a verb of result.
func (s *sentence) splitEnding() {
	c, ok := s.main()
	comma := s.next(s.rest(c.verb+2), func(i int) bool {
		return s.says(i, ",") && (s.says(i+1, "which who") && s.startsPredicate(i+2) || s.says(i+1, results) && s.leaves[i+1].Is("VBG"))
	})
	if !ok || comma < 0 || s.has(s.rest(comma+1), ", ; :") || s.says(0, "if unless") {
		return
	}
	first, this := s.words(0, comma), phrase("NP-SBJ", s.fresh("DT", "this that"))
	if s.leaves[comma+1].Is("VBG") {
		if s.leaves[c.verb].Is("VBZ", "VBP", "VBD") && !s.has(s.rest(comma+1), "and or") {
			s.offerSplit(first, slices.Concat(this, phrase("VP", s.inflected(s.tenseOf(c.verb), comma+1), s.take(s.rest(comma+2)))))
		}
		return
	}
	verb, noun := s.pastAdverbs(comma+2), stretch{comma - 1, comma}
	for s.leaves[comma-1].Is("NNP") && s.leaf(noun.from-1).Is("NNP") {
		noun.from--
	}
	plural := s.leaves[comma-1].Is("NNS")
	var subject part
	switch phrase := s.parent[s.leaves[comma-1]]; {
	case s.says(comma+1, "which") && (s.says(verb, results) || s.leaves[comma-1].Is("RB", "JJ", "RP") || s.leaves[comma-1].IsVerb()):
		subject = this
	case s.says(s.extent[phrase].from-1, "of and or") || s.leaves[verb].Is("VBZ") && plural || s.leaves[verb].Is("VBP") && !plural:
		// The clause describes some earlier noun.
	case isPlaceholder(s.word(comma - 1)):
	case s.leaves[comma-1].Is("NNP") && s.extent[phrase].from == noun.from:
		subject = s.take(noun)
	case s.leaves[comma-1].Is("NN", "NNS") && (!s.says(verb, "is was") || s.leaf(s.pastAdverbs(verb+1)).Is("VBN")) &&
		(s.extent[phrase].from == c.verb+1 || !s.leaves[verb].Is("VBD", "MD") || s.says(comma+1, "who") || s.says(verb, "was were")):
		subject = part{{Label: "NP", Role: "SBJ", Children: append(s.fresh("DT", map[bool]string{true: "the these", false: "the this"}[plural]), s.leaves[comma-1])}}
	}
	if subject != nil {
		s.offerSplit(first, slices.Concat(subject, s.take(s.rest(comma+2))))
	}
}

// splitShare handles "We hired 90 nurses, many of whom trained abroad".
func (s *sentence) splitShare() {
	which := s.next(s.rest(4), func(i int) bool { return s.says(i, "which whom") && s.says(i-1, "of") && s.says(i-3, ",") })
	if which > 0 && s.leaves[which-4].Is("NNS") && s.startsPredicate(which+1) && s.isClause(stretch{0, which - 3}) && !s.has(s.rest(which), ",") {
		s.offerSplit(s.words(0, which-3), slices.Concat(phrase("NP-SBJ", s.words(which-2, which), s.fresh("PRP", "them")), s.take(s.rest(which+1))))
	}
}

// splitObject handles "It has a new format, which old clients cannot read" and "We hired a guide, whose van broke down".
func (s *sentence) splitObject() {
	link := s.next(s.rest(4), func(i int) bool { return s.says(i, "which whose") && s.says(i-1, ",") && s.leaves[i-2].Is("NN", "NNS") })
	if link < 0 || !s.isClause(stretch{0, link - 1}) || !s.isClause(s.rest(link+1)) || s.has(s.rest(link), ",") {
		return
	}
	first, second, plural := s.words(0, link-1), s.take(s.rest(link+1)), s.leaves[link-2].Is("NNS")
	switch {
	case s.says(link, "which") && s.leaves[s.end-1].IsVerb() && !s.says(s.end-1, beForms):
		s.offerSplit(first, append(second, phrase("NP", s.fresh("PRP", map[bool]string{true: "them", false: "it"}[plural]))...))
	case s.says(link, "whose") && !plural:
		s.offerSplit(first, append(phrase("NP", s.fresh("DT", "the this"), s.words(link-2, link-1), s.fresh("POS", "'s")), second...))
	}
}

// splitPlace handles "We reached the hut, where a warden was serving soup".
func (s *sentence) splitPlace() {
	where := s.find(s.rest(4), "where")
	if where > 0 && s.says(where-1, ",") && s.isClause(stretch{0, where - 1}) && s.isClause(s.rest(where+1)) && !s.has(s.rest(where), ", =") &&
		!s.says(where-2, "case cases situation situations process system model") && !s.says(where+2, "is are") {
		s.offerSplit(s.words(0, where-1), slices.Concat(phrase("ADVP", s.fresh("RB", "there")), s.comma(), s.take(s.rest(where+1))))
	}
}

// splitParticiple handles "Priced at 49 euros, the pass covers every train".
func (s *sentence) splitParticiple() {
	c, ok := s.main()
	if !ok || !s.leaves[0].Is("VBN") || s.says(0, "given based compared taken seen provided combined used viewed put stated left asked") ||
		c.subject.from < 4 || !s.says(c.subject.from-1, ",") || s.has(c.subject, ",") {
		return
	}
	opening, tense := stretch{0, c.subject.from - 1}, s.tenseOf(c.verb)
	if s.says(0, pastEvents) {
		tense = "VBD"
	}
	if again := s.again(c.subject, ""); again != nil && (tense == syntax.Present || tense == "VBD") {
		s.offerSplit(slices.Concat(s.take(c.subject), phrase("VP", s.be(tense), s.take(opening))), slices.Concat(again, s.take(s.rest(c.subject.to))))
	}
}
