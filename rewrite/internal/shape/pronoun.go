package shape

import (
	"slices"
	"strings"

	"reword/rewrite/internal/diff"
)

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
	case relative == "who" || s.isPerson(s.head(subject)) || s.leaf(subject.from).Is("NNP") && !diff.IsPlaceholder(s.word(subject.from)):
		// The sentence does not say he or she, so the noun must come again.
		if subject.len() > 3 || s.says(subject.from, "a an") {
			return nil
		}
		return s.take(subject)
	}
	// The model writes "he" or "she" if it takes the subject for a person.
	return phrase("NP-SBJ", s.guessed("PRP", "it"))
}

// isPerson reports whether the noun at i plainly names one.
func (s *sentence) isPerson(i int) bool {
	const people = "man woman boy girl child baby father mother brother sister son daughter uncle aunt cousin friend husband wife grandfather " +
		"grandmother neighbor neighbour king queen chef nurse judge guide coach pilot captain mayor doctor teacher lawyer officer author " +
		"manager director minister president student patient tenant landlord defendant plaintiff witness suspect engineer farmer owner " +
		"professor researcher writer poet clerk priest soldier colleague applicant candidate customer employee user"
	return s.says(i, people) || len(s.word(i)) > len("wrist") && s.endsIn(i, "ist ian man") && !s.endsIn(i, "list median")
}

func (s *sentence) endsIn(i int, endings string) bool {
	return slices.ContainsFunc(strings.Fields(endings), func(ending string) bool { return strings.HasSuffix(s.word(i), ending) })
}

// relativeFor returns "who" or "which" for a noun and its apposition, or "" if they could be a person or a thing.
func (s *sentence) relativeFor(open, closing int) string {
	other := s.head(stretch{open + 1, closing})
	switch {
	case s.isPerson(open-1) || s.isPerson(other):
		return "who"
	case s.endsIn(other, "er or ant ent ee ive ic ect ert at") || s.leaves[open-1].Is("NNP") && s.leaf(open-2).Is("NNP"):
		return ""
	}
	return "which"
}
