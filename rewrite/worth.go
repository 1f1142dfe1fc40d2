package rewrite

import (
	"math"
	"slices"
	"strings"

	"reword/analysis"
	"reword/rewrite/internal/diff"
)

// worthWeights are a logistic regression's, on model-labelled whole rewrites of held-out sentences.
type worthWeights struct {
	constant, doubt, needed, sound, length float64
	// least is the worth from which a careful rewrite is offered.
	least float64
}

// worth is the chance that a writer accepts a scored text. Sound edits do not settle that: they may be too slight, or
// leave the sentence half mended.
func (j *judge) worth(text string) float64 {
	const neededLogProb = -2 // the model would seldom keep the old words
	w, needed, sound := j.worthWeights, 0.0, 0.0
	for _, change := range diff.Changes(j.source, text) {
		e := j.evidence(text, change)
		if e.without < neededLogProb && !sameWords(e.old, e.changed) {
			needed++
		}
		sound += math.Log(e.chance(j.editWeights))
	}
	return logistic(w.constant + w.doubt*math.Log1p(-j.scores[text].LogProb()) + w.needed*math.Log1p(needed) + w.sound*sound +
		w.length*math.Log(float64(max(len(analysis.Words(j.source)), 1))))
}

// worthOffering holds nothing back that the writer's own ban calls for.
func (j *judge) worthOffering(text string) bool {
	return !j.choosy || !j.banned.Allows(j.source) || !sameWords(j.source, text) && j.worth(text) >= j.worthWeights.least
}

// sameWords reports whether two texts differ only in marks and capitals.
func sameWords(a, b string) bool {
	return slices.EqualFunc(analysis.Words(a), analysis.Words(b), func(a, b analysis.Word) bool { return strings.EqualFold(a.Text, b.Text) })
}
