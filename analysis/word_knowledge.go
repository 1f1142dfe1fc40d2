package analysis

import (
	"strings"

	"reword/analysis/internal/lexicon"
)

// Zipf returns a word's general frequency, as log10 of its uses in a billion
// words: about 7.7 for "the" and 1 for the rarest. It is 0 for a non-word. A
// possessive counts as its noun, and a hyphenated compound as its rarest part.
func Zipf(word string) float64 {
	return lookUp(lexicon.Fold(word)).Zipf
}

// Complexity returns how hard a word is to read, from 0 to 1. It is 0 for an
// unknown word, which is more often a name or a term than a hard word.
func Complexity(word string) float64 {
	return lookUp(lexicon.Fold(word)).Complexity
}

// Family returns a word's inflections and its British and American spellings,
// with the word itself, in lower case and sorted.
func Family(word string) []string {
	w, _ := lexicon.Find(lexicon.Fold(word))
	return w.Family()
}

func lookUp(key string) lexicon.Word {
	if w, ok := lexicon.Find(key); ok {
		return w
	}
	var rarest lexicon.Word
	for i, part := range strings.Split(strings.TrimSuffix(key, "'s"), "-") {
		if w, _ := lexicon.Find(part); i == 0 || w.Zipf < rarest.Zipf {
			rarest = w
		}
	}
	return rarest
}
