// Package align finds what a corpus's editors did to each sentence, word and phrase.
package align

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"reword/analysis"
)

// Break is the token for punctuation, which no phrase crosses.
const Break = "|"

// Fold returns text as a table spells it.
func Fold(text string) string {
	return strings.ToLower(strings.ReplaceAll(text, "’", "'"))
}

// Tokens returns a sentence's words in their own case, with a hyphenated compound as one.
func Tokens(text string) []string {
	d, err := analysis.PlainSentence(text)
	if err != nil || len(d.Sentences) == 0 {
		return nil
	}
	s := d.Sentences[0]
	tokens := make([]string, 0, len(s.Words)+4)
	end := 0
	for i, w := range s.Words {
		switch gap := s.Text[end:w.At]; {
		case i > 0 && gap == "-":
			tokens[len(tokens)-1] += "-" + w.Text
		case i > 0 && gap != " ":
			tokens = append(tokens, Break, w.Text)
		default:
			tokens = append(tokens, w.Text)
		}
		end = w.At + len(w.Text)
	}
	return tokens
}

// Folded returns the folded Tokens of a sentence.
func Folded(text string) []string { return Tokens(Fold(text)) }

// Pair is a sentence and its rewrite, as Folded tokens.
type Pair struct{ Source, Target []string }

// Fate is what became of one word or phrase.
type Fate struct {
	// Uses counts the sources that have it, Removed those whose targets do not,
	// and Added the targets that have it when their sources do not.
	Uses, Removed, Added float64
	// Swaps counts the texts that stood in its very place.
	Swaps map[string]float64
}

// Swapped returns the sum of Swaps.
func (f *Fate) Swapped() float64 {
	sum := 0.0
	for _, count := range f.Swaps {
		sum += count
	}
	return sum
}

// Ranked returns the keys of counts, commonest first.
func Ranked(counts map[string]float64) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
}

// Fates maps words and phrases to their fates.
type Fates map[string]*Fate

// Of returns the fate of a text, which is empty if the corpus lacks it.
func (f Fates) Of(text string) *Fate { return cmp.Or(f[text], &Fate{}) }

func (f Fates) at(text string) *Fate {
	if f[text] == nil {
		f[text] = &Fate{}
	}
	return f[text]
}

func (f Fates) swap(from, to []string, count float64) {
	if len(from) == 0 || len(from) > LongestPhrase || len(to) > LongestPhrase ||
		slices.Contains(from, Break) || slices.Contains(to, Break) {
		return
	}
	fate := f.at(strings.Join(from, " "))
	if fate.Swaps == nil {
		fate.Swaps = map[string]float64{}
	}
	fate.Swaps[strings.Join(to, " ")] += count
}

// LongestPhrase is the most words that a phrase may have.
const LongestPhrase = 6

// Count returns the fates of every word, of each phrase that was swapped, and
// of the given phrases. A word survives if the target has one with its lemma.
func Count(pairs []Pair, phrases []string, lemma func(word string) string) Fates {
	fates := Fates{}
	for _, phrase := range phrases {
		fates.at(phrase)
	}
	for _, p := range pairs {
		fates.addSwaps(p)
	}
	for _, p := range pairs {
		source, target := fates.textsIn(p.Source), fates.textsIn(p.Target)
		survivors := map[string]bool{}
		for _, word := range p.Target {
			survivors[lemma(word)] = true
		}
		for text := range source {
			fate := fates.at(text)
			fate.Uses++
			if !target[text] && (strings.Contains(text, " ") || !survivors[lemma(text)]) {
				fate.Removed++
			}
		}
		for text := range target {
			if !source[text] {
				fates.at(text).Added++
			}
		}
	}
	return fates
}

// textsIn returns a sentence's words, and those of its phrases that have a fate.
func (f Fates) textsIn(tokens []string) map[string]bool {
	texts := map[string]bool{}
	for phrase := range Phrases(tokens) {
		if f[phrase] != nil || !strings.Contains(phrase, " ") {
			texts[phrase] = true
		}
	}
	return texts
}

// Phrases yields each run of up to LongestPhrase words.
func Phrases(tokens []string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		text := strings.Join(tokens, " ")
		start := 0
		for i, first := range tokens {
			end := start
			for _, word := range tokens[i:min(i+LongestPhrase, len(tokens))] {
				if word == Break {
					break
				}
				if end += len(word) + 1; !yield(text[start : end-1]) {
					return
				}
			}
			start += len(first) + 1
		}
	}
}

// NewPair tokenises a sentence and its rewrite.
func NewPair(source, target string) Pair { return Pair{Folded(source), Folded(target)} }
