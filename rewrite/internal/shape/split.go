package shape

import (
	"cmp"
	"slices"

	"reword/rewrite/internal/diff"
)

func (s *sentence) split() {
	if j, ok := s.joint(); ok {
		second := j.second.from
		if s.says(j.link, "but so or yet for") {
			second = j.link
		}
		exclaims := s.says(second, "so") && s.says(second+1, "many much few little")
		condition := s.commands(0) && s.says(j.link, "and") && !s.commands(second) // "Add salt, and it will keep"
		if !s.says(j.link, "for") && !exclaims && !condition {
			s.offerSplit(s.take(j.first), s.take(s.rest(second)))
		}
		return
	}
	s.splitAside()
	s.splitPredicates()
	s.splitCommands()
	s.splitEnding()
	s.splitShare()
	s.splitPlace()
	s.splitObject()
	s.splitParticiple()
	s.splitAfterthought()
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

// splitAside handles "The lighthouse, which was built in 1874, is a museum".
func (s *sentence) splitAside() {
	open, closing := s.aside()
	var described part
	relative := s.word(open + 1)
	switch {
	case open < 0:
		return
	case s.says(open+1, "which who") && s.startsPredicate(open+2):
		described = s.words(open+2, closing)
	case s.says(open+1, "whose") && s.isClause(stretch{open + 2, closing}) && s.leaves[open-1].Is("NN", "NNP"):
		described, relative = append(s.fresh("POS", "'s"), s.words(open+2, closing)...), "who"
	case s.isParticiple(s.pastAdverbs(open + 1)):
		described = phrase("VP", s.be(s.participleTense(s.pastAdverbs(open+1), s.pastAdverbs(closing+1))), s.words(open+1, closing))
	case s.isApposition(open, closing):
		relative = cmp.Or(s.relativeFor(open, closing), "who")
		described = phrase("VP", s.be(s.tenseOf(s.pastAdverbs(closing+1))), s.words(open+1, closing))
	default:
		return
	}
	// After "the use of X", the aside may describe X.
	if again := s.again(stretch{0, open}, relative); again != nil && !s.hasTag(stretch{0, open}, "IN", "CC") {
		s.offerSplit(slices.Concat(s.words(0, open), described), slices.Concat(again, s.take(s.rest(closing+1))))
	}
}

// isApposition reports whether an aside is another name for the noun before it: "Basalt, a dark rock, is common".
func (s *sentence) isApposition(open, closing int) bool {
	aside := stretch{open + 1, closing}
	named := s.says(open+1, "a an") || s.says(open+1, "the our") && s.leaves[open-1].Is("NNP") || s.saysAll(open+1, []string{"one", "of"})
	plain := s.firstFinite(aside) < 0 || s.hasTag(aside, "WDT", "WP")
	return named && plain && s.leaves[open-1].Is("NN", "NNP") && !s.has(aside, ", after before later ago")
}

// splitPredicates handles "The hook runs first and rejects bad files".
func (s *sentence) splitPredicates() {
	const shortestPredicate = 3
	c, ok := s.main()
	if !ok || c.subject.len() == 0 || s.says(0, subordinators) || s.has(c.subject, ",") {
		return
	}
	all, auxiliary := s.predicates(c)
	if len(all) < 2 || len(all) > 3 || min(all[0].len(), all[1].len()) < shortestPredicate {
		return
	}
	link, again := s.find(stretch{all[0].to, all[1].from}, "and but"), s.again(c.subject, "")
	if len(all) == 3 && s.says(all[0].to, ",") && s.has(stretch{all[1].to, all[2].from}, "and") {
		link = all[0].to
	}
	if link < 0 || again == nil || s.has(stretch{0, link}, "only both") || (auxiliary.len() == 0) != s.startsPredicate(link+1) {
		return
	}
	var but part
	if s.says(link, "but") {
		but = s.words(link, link+1)
	}
	rest := s.take(s.rest(link + 1))
	if len(all) == 3 && s.says(all[1].to, ",") {
		rest = slices.Concat(s.words(link+1, all[1].to), s.take(s.rest(all[1].to+1)))
	}
	s.offerSplit(s.words(0, all[0].to), slices.Concat(but, again, s.take(auxiliary), rest))
}

// splitCommands handles "Heat the oven and line a tray with paper".
func (s *sentence) splitCommands() {
	const shortestCommand = 4
	c, ok := s.main()
	if !ok || c.verb > 0 || !s.commands(0) || s.has(s.rest(0), negations+" if unless when") {
		return
	}
	if all, _ := s.predicates(c); len(all) == 2 && min(all[0].len(), all[1].len()) >= shortestCommand {
		if link := s.find(stretch{all[0].to, all[1].from}, "and"); link > 0 {
			s.offerSplit(s.take(all[0]), s.take(s.rest(link+1)))
		}
	}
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
	case diff.IsPlaceholder(s.word(comma - 1)):
	case s.says(comma+1, "which") && s.says(s.extent[phrase].from-1, "in at near from") && s.has(stretch{c.verb, s.extent[phrase].from}, "a an"):
		// In "a shelter in Leeds, which", it may be either.
	case s.leaves[comma-1].Is("NNP") && s.extent[phrase].from == noun.from && (s.says(comma+1, "who") || noun.from == c.verb+1 || s.says(verb, "is lies")):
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
	opening, c, ok := s.opening()
	first := s.pastAdverbs(0)
	if !ok || opening.len() < 3 || !s.isParticiple(first) && !s.isQuality(first) || s.has(c.subject, ",") || s.says(c.subject.from, "it there") {
		return
	}
	if again := s.again(c.subject, ""); again != nil {
		s.offerSplit(slices.Concat(s.take(c.subject), phrase("VP", s.be(s.participleTense(first, c.verb)), s.take(opening))),
			slices.Concat(again, s.take(s.rest(c.subject.to))))
	}
}
