package dictionary

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// spellingChanges only propose British spellings; the lists must bear them out.
var spellingChanges = [][2]string{
	{"iz", "is"}, {"yz", "ys"}, {"or", "our"}, {"ered", "red"}, {"ering", "ring"}, {"er", "re"},
	{"l", "ll"}, {"ll", "l"}, {"ens", "enc"}, {"e", "ae"}, {"e", "oe"}, {"og", "ogue"}, {"og", "ogu"},
	{"gray", "grey"}, {"ol", "oul"}, {"sk", "sc"}, {"oz", "os"}, {"gm", "gem"}, {"euver", "oeuvre"},
}

// pairSpellings pairs each word that only the American list has with one that only the British has.
func (d *Dictionary) pairSpellings(american, british map[string]bool) {
	for _, word := range slices.Sorted(maps.Keys(american)) {
		if british[word] || d.british[word] != "" {
			continue
		}
		candidates := respellings(word)
		for _, once := range candidates {
			candidates = append(candidates, respellings(once)...) // "colorize" changes twice
		}
		i := slices.IndexFunc(candidates, func(c string) bool { return british[c] && !american[c] })
		if i >= 0 && d.american[candidates[i]] == "" {
			d.british[word], d.american[candidates[i]] = candidates[i], word
		}
	}
}

func respellings(word string) []string {
	var found []string
	for _, change := range spellingChanges {
		for i := range word {
			if rest, ok := strings.CutPrefix(word[i:], change[0]); ok {
				found = append(found, word[:i]+change[1]+rest)
			}
		}
	}
	return found
}

// American returns a word's American spelling.
func (d *Dictionary) American(word string) string { return cmp.Or(d.american[word], word) }

// British returns a word's British spelling.
func (d *Dictionary) British(word string) string { return cmp.Or(d.british[word], word) }
