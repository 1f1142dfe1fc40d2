package shape

import "slices"

// existential handles "There are two rivers that meet here" and "There was an officer directing traffic". The verbs
// after "there" end at noun.
func (s *sentence) existential(start, noun int) {
	be := s.words(start+1, noun)
	if noun == start+2 {
		be = s.be(s.tenseOf(start + 1))
	}
	if s.says(noun, "also still now often always usually currently already") {
		be, noun = slices.Concat(be, s.words(noun, noun+1)), noun+1
	}
	offer := func(end int, predicate ...part) {
		s.offer(directLabel, mends, s.words(0, start), s.words(noun, end), phrase("VP", predicate...))
	}
	end := s.next(s.rest(noun+1), func(i int) bool { return s.endsNoun(i) })
	subject := stretch{noun, end}
	if end < 0 || s.firstFinite(subject) >= 0 || s.says(noun, "not n't never hardly") {
		return
	}
	// In "There is a risk of the dam failing", it is not the risk that fails.
	plain := !s.has(subject, ", for to risk chance possibility danger history case cases example examples way ways point sense use")
	switch after, bare := s.rest(end+1), noun == start+2; {
	case s.says(end, "that who which") && s.startsPredicate(end+1):
		// "There are astronomers who doubt it" speaks of only some.
		generic := s.leaves[end-1].Is("NNS") && !s.hasTag(subject, "DT", "CD", "IN") && !s.says(noun, "many several few certain numerous various other very")
		aside := s.says(end-1, ",") && (!s.has(stretch{noun, end - 1}, ",") || !s.says(end, "that"))
		if bare && !generic && !aside && !s.leaves[end-1].Is("CC", ":", "HYPH") {
			offer(end, s.take(after))
		}
	case !plain:
	case s.says(end, "containing including suggesting indicating showing linking connecting") && s.leaves[end].Is("VBG"):
		if bare {
			offer(end, s.agreeing(s.tenseOf(start+1), end, subject), s.take(after))
		}
	case s.says(end, "consisting having belonging regarding concerning involving resembling relating corresponding representing "+
		"called named known titled labeled labelled related associated") || s.has(subject, "evidence"):
	case s.leaves[end].Is("VBG", "JJ"), s.leaves[end].Is("VBN") && (s.leaves[start+1].Is("VBD") || s.has(subject, "no") || s.hasTag(subject, "CD")):
		offer(end, be, s.take(s.rest(end)))
	case bare && s.hasTag(subject, "CD", "DT", "JJ") && !s.has(subject, "no nothing reason reasons time times"):
		s.objectFirst(start, subject)
	}
}

// endsNoun reports whether what is said of the noun after "there is" begins at i.
func (s *sentence) endsNoun(i int) bool {
	afterNoun := s.leaves[i-1].Is("NN", "NNS", "NNP")
	relative := s.says(i, "that who which")
	participle := s.leaves[i].Is("VBG", "VBN") && s.phraseFrom(i, "VP") != nil && !s.says(i, "called named titled")
	return relative || afterNoun && (participle || s.says(i, "available missing present open ready") && !s.leaf(i+1).Is("NN", "NNS") || s.says(i, "you we i"))
}

// objectFirst handles "There are two things you should know".
func (s *sentence) objectFirst(start int, object stretch) {
	from := object.to
	if s.says(from, "that which") {
		from++
	}
	verb := s.pastAdverbs(from + 1)
	for s.leaf(verb+1).IsVerb() || s.says(verb+1, "to") && s.leaf(verb+2).Is("VB") || s.says(verb, "to") {
		verb++
	}
	gap := verb+1 == s.end || s.says(verb+1, "before after when if about")
	if s.says(from, "you we i") && s.leaf(verb).IsVerb() && gap && !s.has(s.rest(from), negations) {
		s.offer(directLabel, mends, s.words(0, start), s.words(from, verb+1), s.take(object), s.take(s.rest(verb+1)))
	}
}
