package wordtables

import (
	"slices"
	"strings"

	"reword/analysis"
	"reword/training/internal/align"
)

// A user's corpus may be tiny, and may replace any word for reasons of its own.
// So its table underlines what is nearly always replaced, however plain.
const (
	nearlyAlways = 0.9
	// A common word also drops out when a sentence is recast, so it must be swapped in place.
	commonZipf = 4
	// In a large corpus, a few removals happen by chance.
	pairsPerExtraUse = 1500
)

// Corpus is what a user's table learns from. Any part may be missing.
type Corpus struct {
	// Pairs are the user's own. Bundled pairs count only towards PMI, since the
	// shipped table already has what they teach about underlining, with reviews.
	Pairs, Bundled []align.Pair
	// SourceText and TargetText are unpaired, in the style to leave and the style to reach.
	SourceText, TargetText []string
}

// Own makes a user's table.
func Own(style analysis.Style, c Corpus) (*analysis.Table, error) {
	entries := entrySet{}
	var unpaired []align.Pair
	for _, line := range c.SourceText {
		unpaired = append(unpaired, align.NewPair(line, ""))
	}
	for _, line := range c.TargetText {
		unpaired = append(unpaired, align.NewPair("", line))
	}
	if entries.count(slices.Concat(c.Pairs, c.Bundled)); len(entries) == 0 {
		entries.count(unpaired)
	}
	fates := align.Count(c.Pairs, nil, familyName())
	underlineUnpaired(entries, style, unpaired, fates, namesIn(c.SourceText))
	underlineReplaced(entries, style, fates, len(c.Pairs))
	return entries.table(style)
}

// familyName returns a function that gives the words of a family one name.
func familyName() func(string) string {
	names := map[string]string{}
	return func(word string) string {
		if names[word] == "" {
			names[word] = analysis.Family(word)[0]
		}
		return names[word]
	}
}

func underlineReplaced(entries entrySet, style analysis.Style, fates align.Fates, pairs int) {
	replaced := func(text string) bool {
		f, zipf := fates.Of(text), analysis.Zipf(text)
		phrase := strings.Contains(text, " ")
		needed := float64(2 + pairs/pairsPerExtraUse)
		if zipf == 0 && !phrase && f.Swapped() > 0 && pairs < pairsPerExtraUse {
			needed = 1
		}
		inPlace := !phrase && zipf < commonZipf || f.Swapped() >= f.Uses/2
		return wordLike(text) && f.Uses >= needed && f.Removed >= nearlyAlways*(f.Uses+f.Added) && inPlace
	}
	for _, text := range sortedKeys(fates) {
		f, words := fates[text], strings.Fields(text)
		// A phrase adds nothing if one of its words is replaced in other places too.
		covered := false
		for _, word := range words {
			covered = covered || len(words) > 1 && replaced(word) && (fates[word].Uses > f.Uses || fates[word].Swapped() > 0)
		}
		if covered || !replaced(text) {
			continue
		}
		e := entries.at(text)
		e.Underline = (f.Removed + 3) / (f.Uses + 3.5)
		e.Score = ownScore(style, text, e.Underline)
		e.Swaps, e.Hints = ownSwaps(f)
		if len(words) > 1 {
			continue
		}
		for _, other := range analysis.Family(text) {
			if fates.Of(other).Uses+fates.Of(other).Added == 0 && analysis.Zipf(other) > 0 {
				relative := entries.at(other)
				relative.Underline, relative.Score, relative.Hints = e.Underline, e.Score, e.Hints
			}
		}
	}
}

func ownScore(style analysis.Style, text string, underline float64) float64 {
	if complexity := analysis.Complexity(text); style == analysis.Complex && complexity > 0 {
		return complexity
	}
	return underline
}

// ownSwaps offers a replacement only if the editors mostly chose it.
func ownSwaps(f *align.Fate) (swaps []analysis.Swap, hints []string) {
	for _, text := range align.Ranked(f.Swaps) {
		if !wordLike(text) || len(hints) == mostHints {
			continue
		}
		if f.Swaps[text] >= f.Uses/2 {
			swaps = append(swaps, analysis.Swap{Text: text})
		}
		hints = append(hints, text)
	}
	return swaps, hints
}

// namesIn returns the folded words that have a capital inside a sentence.
func namesIn(lines []string) map[string]bool {
	names := map[string]bool{}
	for _, line := range lines {
		tokens := align.Tokens(line)
		for i, token := range tokens {
			if folded := align.Fold(token); i > 0 && tokens[i-1] != align.Break && strings.ToLower(token) != token {
				names[folded] = true
			}
		}
	}
	return names
}

// underlineUnpaired underlines words that the target text shuns. The two texts
// also differ in topic, so frequency is a prior: a common word needs more evidence.
func underlineUnpaired(entries entrySet, style analysis.Style, unpaired []align.Pair, fates align.Fates, names map[string]bool) {
	const fewestUses = 3
	var source, target wordCounts
	for _, p := range unpaired {
		for _, word := range plainWords(p.Source) {
			source.add(word, 1)
		}
		for _, word := range plainWords(p.Target) {
			target.add(word, 1)
		}
	}
	for word, uses := range source.uses {
		if f := fates.Of(word); uses < fewestUses || !wordLike(word) || names[word] || f.Removed < f.Uses+f.Added {
			continue
		}
		expected := uses * min(1, target.total/source.total)
		found := target.uses[word] * min(1, source.total/target.total)
		doubt := 0.25 + 4*max(0, analysis.Zipf(word)-3.5)
		if share := expected / (expected + 2*found + doubt); share >= nearlyAlways {
			e := entries.at(word)
			e.Underline = share - 0.2 // below what pairs would prove
			e.Score = ownScore(style, word, share)
		}
	}
}
