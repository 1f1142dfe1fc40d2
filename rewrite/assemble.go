package rewrite

import (
	"cmp"
	"maps"
	"slices"

	"reword/analysis"
	"reword/rewrite/internal/diff"
)

// edit is a change, whatever text it stands in.
type edit struct {
	old     diff.Range
	changed string
}

func (j *judge) edited(edits ...edit) string {
	all := make([]analysis.Edit, len(edits))
	for i, e := range edits {
		all[i] = analysis.Edit{Span: analysis.Span(e.old), Text: e.changed}
	}
	return analysis.Apply(j.source, all)
}

// assemble returns the source with the sound edits of some scored texts, the surest where they meet. A faulty rewrite
// is mostly good edits and a bad one, and another rewrite may have a good one for that place.
func (j *judge) assemble(texts []string) string {
	chances := map[edit]float64{}
	for _, text := range texts {
		for _, change := range diff.Changes(j.source, text) {
			e := edit{change.Old, change.New.Of(text)}
			if _, weighed := chances[e]; !weighed {
				chances[e] = j.chance(text, change)
			}
		}
	}
	surestFirst := func(a, b edit) int {
		return cmp.Or(cmp.Compare(chances[b], chances[a]), a.old.Start-b.old.Start, a.old.End-b.old.End, cmp.Compare(a.changed, b.changed))
	}
	var taken []edit
	for _, e := range slices.SortedFunc(maps.Keys(chances), surestFirst) {
		// Edits with only a space between them were never judged together.
		meets := func(other edit) bool { return e.old.Start <= other.old.End+1 && other.old.Start <= e.old.End+1 }
		if chances[e] >= j.leastChance && !slices.ContainsFunc(taken, meets) && j.faithful(j.edited(append(taken, e)...)) {
			taken = append(taken, e)
		}
	}
	return j.edited(taken...)
}

// usualParts returns a text for each usual swap within an unsound edit, such as the first word's in "That's sweet" to "That is kind".
func (j *judge) usualParts(text string) (texts []string) {
	for _, change := range diff.Changes(j.source, text) {
		old, changed := change.Old.Of(j.source), change.New.Of(text)
		words := diff.Tokens(old)
		if len(words) < 2 || j.chance(text, change) >= j.leastChance && j.faithful(j.edited(edit{change.Old, changed})) {
			continue
		}
		for _, word := range words {
			if swap := j.usualSwap(word.Of(old), changed); swap != "" {
				texts = append(texts, j.edited(edit{diff.Range{Start: change.Old.Start + word.Start, End: change.Old.Start + word.End}, swap}))
			}
		}
	}
	return texts
}

// usualSwap returns the words of a text that the corpus most often puts for a word, or "".
func (j *judge) usualSwap(word, text string) (swap string) {
	const longest, often = 3, 5
	most, tokens := often-1, diff.Tokens(text)
	for i, first := range tokens {
		for _, last := range tokens[i:min(i+longest, len(tokens))] {
			if support := j.support(word, text[first.Start:last.End]); support.Made > most && 10*support.Made >= support.Seen {
				swap, most = text[first.Start:last.End], support.Made
			}
		}
	}
	return swap
}
