package wordtables

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"reword/analysis"
	"reword/training/internal/align"
)

// entrySet gathers a table's entries by text.
type entrySet map[string]*analysis.Entry

func (s entrySet) at(text string) *analysis.Entry {
	if s[text] == nil {
		s[text] = &analysis.Entry{Text: text}
	}
	return s[text]
}

// count adds the counts behind PMI. Like the checker, it parts words at hyphens.
func (s entrySet) count(pairs []align.Pair) {
	for _, p := range pairs {
		for _, word := range plainWords(p.Source) {
			s.at(word).Source++
		}
		for _, word := range plainWords(p.Target) {
			s.at(word).Target++
		}
	}
}

func plainWords(tokens []string) []string {
	var words []string
	for _, token := range tokens {
		if token != align.Break {
			words = append(words, strings.Split(token, "-")...)
		}
	}
	return words
}

func (s entrySet) table(style analysis.Style) (*analysis.Table, error) {
	entries := make([]analysis.Entry, 0, len(s))
	for _, text := range sortedKeys(s) {
		entries = append(entries, *s[text])
	}
	return analysis.NewTable(style, entries)
}

// wordLike leaves out numbers and the corpus's placeholders, such as x1.
var wordLike = regexp.MustCompile(`^\pL[\pL\pM' -]*$`).MatchString

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func clamp(share float64) float64 { return max(0, min(1, share)) }

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// wordCounts are the uses of each word in some text.
type wordCounts struct {
	uses  map[string]float64
	total float64
}

func (c *wordCounts) add(word string, count float64) {
	if c.uses == nil {
		c.uses = map[string]float64{}
	}
	c.uses[word] += count
	c.total += count
}

func (c *wordCounts) perBillion(word string) float64 { return 1e9 * c.uses[word] / max(1, c.total) }

// zipf is smoothed by half a use, so that absence from a small text says little.
func (c *wordCounts) zipf(word string) float64 {
	return math.Log10(1e9 * (c.uses[word] + 0.5) / max(1, c.total))
}
