// Package corrupt spoils good rewrites, to teach the verifier what a fault looks like.
package corrupt

import (
	"math/rand/v2"
	"slices"
	"strings"

	"reword/analysis"
)

// Each word in a group says something else than its fellows, in the same place.
var rivals = [][]string{
	{"must", "may", "might"}, {"will", "might"}, {"can", "must"}, {"should", "may"}, {"before", "after"}, {"if", "unless", "although", "because"},
	{"but", "so"}, {"and", "or"}, {"all", "some", "few"}, {"always", "often", "rarely"}, {"more", "less"}, {"most", "some"},
	{"with", "without"}, {"above", "below"}, {"first", "last"}, {"to", "from"}, {"for", "against"}, {"is", "are"}, {"has", "have"},
}

// Spoil returns a target with one fault, or "" if the fault that it drew does not apply. other is any other sentence.
func Spoil(source, target, other string, random *rand.Rand) string {
	s := spoiler{strings.Fields(source), strings.Fields(target), strings.Fields(other), random}
	faults := []func() []string{s.rival, s.rival, s.wrongWord, s.swapRoles, s.dropClause, s.addClause}
	if spoiled := strings.Join(faults[random.IntN(len(faults))](), " "); spoiled != target && spoiled != source {
		return spoiled
	}
	return ""
}

type spoiler struct {
	source, target, other []string
	random                *rand.Rand
}

// pick returns one of the indexes of words that match, or -1.
func (s spoiler) pick(words []string, match func(i int) bool) int {
	for _, i := range s.random.Perm(len(words)) {
		if match(i) {
			return i
		}
	}
	return -1
}

func (s spoiler) with(i int, word string) []string {
	return slices.Replace(slices.Clone(s.target), i, i+1, word)
}

func (s spoiler) rival() []string {
	for _, group := range s.random.Perm(len(rivals)) {
		words := rivals[group]
		if i := s.pick(s.target, func(i int) bool { return slices.Contains(words, s.target[i]) }); i >= 0 {
			return s.with(i, words[s.pick(words, func(j int) bool { return words[j] != s.target[i] })])
		}
	}
	return nil
}

func isContent(word string) bool {
	const commonest = 5.5
	zipf := analysis.Zipf(word)
	return len(word) > 3 && zipf > 0 && zipf < commonest && word == strings.ToLower(word)
}

// wrongWord puts a stray word, with the same last letter, in place of a replacement.
func (s spoiler) wrongWord() []string {
	i := s.pick(s.target, func(i int) bool { return isContent(s.target[i]) && !slices.Contains(s.source, s.target[i]) })
	if i < 0 {
		return nil
	}
	j := s.pick(s.other, func(j int) bool {
		return isContent(s.other[j]) && strings.HasSuffix(s.other[j], s.target[i][len(s.target[i])-1:])
	})
	if j < 0 {
		return nil
	}
	return s.with(i, s.other[j])
}

// swapRoles exchanges two nouns that follow "the".
func (s spoiler) swapRoles() []string {
	noun := func(i int) bool {
		return i > 0 && strings.EqualFold(s.target[i-1], "the") && isContent(strings.TrimRight(s.target[i], ".,"))
	}
	i := s.pick(s.target, noun)
	j := s.pick(s.target, func(j int) bool {
		return i >= 0 && j != i && noun(j) && !slices.Contains(s.target[min(i, j):max(i, j)], "and")
	})
	if j < 0 {
		return nil
	}
	first, second := strings.TrimRight(s.target[i], ".,"), strings.TrimRight(s.target[j], ".,")
	swapped := s.with(i, second+s.target[i][len(first):])
	swapped[j] = first + s.target[j][len(second):]
	return swapped
}

// lastClause returns where a closing clause or phrase of a few words begins, or -1.
func (s spoiler) lastClause(words []string) int {
	openers := []string{"if", "unless", "because", "when", "but", "and", "before", "after", "until", "except", "without", "while"}
	return s.pick(words, func(i int) bool { return i > 3 && i < len(words)-2 && slices.Contains(openers, words[i]) })
}

func (s spoiler) dropClause() []string {
	if i := s.lastClause(s.target); i >= 0 {
		return s.with(i-1, strings.TrimSuffix(s.target[i-1], ",")+".")[:i]
	}
	return nil
}

func (s spoiler) addClause() []string {
	if i, last := s.lastClause(s.other), len(s.target)-1; i >= 0 {
		return append(s.with(last, strings.TrimSuffix(s.target[last], ".")), s.other[i:]...)
	}
	return nil
}
