package trust

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"reword/analysis"
	"reword/rewrite/internal/diff"
)

// Each hint makes the encoder's input about seven pieces longer.
const longestEntry, mostHints, mostReplacements = 6, 7, 3

const nothing = "-"

// Glossary gives possible replacements, best first, for words and phrases in lower case. The model reads those that a
// sentence calls up, and decides in context whether to take one, and in what form.
type Glossary map[string][]string

// ReadGlossary reads lines of an entry, a tab, and replacements parted by "|". The replacement "-" drops the entry.
func ReadGlossary(text string) Glossary {
	g := Glossary{}
	for line := range strings.Lines(text) {
		if entry, replacements, ok := strings.Cut(strings.TrimSuffix(line, "\n"), "\t"); ok {
			g[entry] = strings.Split(replacements, "|")
		}
	}
	return g
}

// String is the inverse of ReadGlossary.
func (g Glossary) String() string {
	var text strings.Builder
	for _, entry := range slices.Sorted(maps.Keys(g)) {
		fmt.Fprintf(&text, "%s\t%s\n", entry, strings.Join(g[entry], "|"))
	}
	return text.String()
}

// Correct gives each entry the replacement that a corpus teaches for it, if there is one.
func (g Glossary) Correct(swaps Swaps) {
	for _, swap := range slices.Sorted(maps.Keys(swaps.made)) {
		old, changed, _ := strings.Cut(swap, "\t")
		if (Support{swaps.made[swap], swaps.seen[old]}).Taught() {
			for _, form := range append(analysis.Family(old), old) {
				if g[form] != nil {
					g[form] = []string{cmp.Or(changed, nothing)}
				}
			}
		}
	}
}

// Hints are a glossary's entries that one sentence holds.
type Hints struct {
	source string
	hints  []hint
}

type hint struct {
	diff.Range
	replacements []string
}

// In finds the entries in a sentence, in any inflection. The longest match wins.
func (g Glossary) In(source string) Hints {
	h, tokens := Hints{source: source}, diff.Tokens(source)
	for i := 0; i < len(tokens) && len(h.hints) < mostHints && len(g) > 0; i++ {
		for n := min(longestEntry, len(tokens)-i); n > 0; n-- {
			span := diff.Range{Start: tokens[i].Start, End: tokens[i+n-1].End}
			if replacements := g.find(span.Of(source)); replacements != nil {
				h.hints = append(h.hints, hint{span, replacements[:min(len(replacements), mostReplacements)]})
				i += n - 1
				break
			}
		}
	}
	return h
}

// find gathers the replacements of a phrase as it stands, and with its first or last word in dictionary form.
func (g Glossary) find(phrase string) []string {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(phrase, "’", "'")))
	found := slices.Clone(g[strings.Join(words, " ")])
	for _, at := range slices.Compact([]int{0, len(words) - 1}) {
		word := words[at]
		for _, words[at] = range analysis.Family(word) {
			// "noted" may have an entry as an adjective, which is not for "note".
			if form := words[at]; len(form) > len(word) && inflection.MatchString(form) {
				continue
			}
			for _, replacement := range g[strings.Join(words, " ")] {
				if !slices.Contains(found, replacement) {
					found = append(found, replacement)
				}
			}
		}
		words[at] = word
	}
	return found
}

var inflection = regexp.MustCompile(`(ed|ing|s)$`)

// Input is what the model reads: the sentence, then its hints, as in "We utilized it. | utilized = use".
func (h Hints) Input() string {
	input := h.source
	for _, one := range h.hints {
		if text := " | " + one.Of(h.source) + " = " + strings.Join(one.replacements, ", "); !strings.Contains(input, text) {
			input += text
		}
	}
	return input
}

// Covers reports whether a byte of the sentence lies in an entry.
func (h Hints) Covers(at int) bool {
	return slices.ContainsFunc(h.hints, func(one hint) bool { return one.Start <= at && at < one.End })
}

// Shrinking returns the entries whose words a hint may drop: phrases, and fillers.
func (h Hints) Shrinking() (entries []string) {
	for _, one := range h.hints {
		if entry := one.Of(h.source); strings.Contains(entry, " ") || slices.Contains(one.replacements, nothing) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Taken reports whether a change puts one of its replacements for an entry.
func (h Hints) Taken(change diff.Change, rewrite string) bool {
	added := stems(change.New.Of(rewrite))
	for _, one := range h.hints {
		if one.End <= change.Old.Start || one.Start >= change.Old.End {
			continue
		}
		entry := stems(one.Of(h.source))
		for _, replacement := range one.replacements {
			fresh := without(stems(strings.TrimPrefix(replacement, nothing)), entry)
			if len(without(fresh, added)) == 0 && (len(fresh) > 0 || len(added) == 0) {
				return true
			}
		}
	}
	return false
}

// without returns the words that are no form of any of the others.
func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return slices.Contains(others, word) || slices.ContainsFunc(analysis.Family(word), func(form string) bool { return slices.Contains(others, form) })
	})
}
