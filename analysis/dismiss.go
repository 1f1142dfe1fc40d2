package analysis

import (
	"slices"
	"sort"
	"strings"
)

// Dismissal returns the entry for the "dismiss" setting that silences the finding at
// a span of a sentence, such as "and we [utilize] the cache". It names the finding by
// its words and those around it, so it holds while the rest of the document changes.
func (s *Sentence) Dismissal(at Span) string {
	const neighbours, longest = 2, 8
	first := sort.Search(len(s.Words), func(i int) bool { return s.Words[i].End > at.Start })
	after := sort.Search(len(s.Words), func(i int) bool { return s.Words[i].Start >= at.End })
	join := func(from, to int) string {
		var texts []string
		for _, word := range s.Words[max(from, 0):min(to, len(s.Words))] {
			texts = append(texts, word.Text)
		}
		return strings.Join(texts, " ")
	}
	flagged := join(first, after)
	if after-first > longest {
		flagged = join(first, first+longest/2) + " ... " + join(after-longest/2, after)
	}
	return normalEntry(join(first-neighbours, first) + " [" + flagged + "] " + join(after, after+neighbours))
}

// dismisses reports whether the finding at a span of a sentence has been dismissed.
func (s Settings) dismisses(sentence *Sentence, at Span) bool {
	if len(s.dismissed) == 0 {
		return false
	}
	_, found := slices.BinarySearch(s.dismissed, sentence.Dismissal(at))
	return found
}
