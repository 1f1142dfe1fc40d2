package rewrite

import (
	"cmp"
	"context"
	"math"
	"slices"

	"reword/model"
	"reword/rewrite/internal/diff"
)

var beam = model.Beam{Width: 4, Margin: 4}

// decoder is what a plan needs of a *model.Generator that has read its source.
type decoder interface {
	Search(context.Context, model.Beam, ...model.Constraint) ([][]model.Hypothesis, error)
	Score(context.Context, ...string) ([]float64, error)
}

// candidate is a rewrite that has passed the guards, or the source itself.
type candidate struct {
	text  string
	score float64
}

// propose returns the candidates, best first.
func (p *plan) propose(ctx context.Context, d decoder) ([]candidate, error) {
	searches, err := d.Search(ctx, beam, p.constraints()...)
	if err != nil {
		return nil, err
	}
	logProbs, derived := map[string]float64{}, []string{p.source}
	for _, hypotheses := range searches {
		for _, h := range hypotheses {
			logProbs[h.Text] = h.LogProb
		}
	}
	for i, hypotheses := range searches {
		if len(hypotheses) == 0 {
			continue
		}
		best := p.withoutFaultyChanges(hypotheses[0].Text)
		derived = append(derived, best)
		if i > 0 && len(searches[0]) > 0 {
			derived = append(derived, p.withEachForcedChangeUndone(best, searches[0][0].Text)...)
		}
	}
	derived = slices.DeleteFunc(derived, func(text string) bool {
		_, scored := logProbs[text]
		return scored || !p.allows(text)
	})
	scores, err := d.Score(ctx, derived...)
	if err != nil {
		return nil, err
	}
	for i, text := range derived {
		logProbs[text] = scores[i]
	}

	var candidates []candidate
	for text, logProb := range logProbs {
		if !math.IsInf(logProb, -1) && p.allows(text) {
			candidates = append(candidates, candidate{text, logProb + p.reward(text)})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.text, b.text)) })
	return candidates, nil
}

// withoutFaultyChanges saves the sound part of a rewrite that the guards reject: most have good edits and one bad one.
func (p *plan) withoutFaultyChanges(text string) string {
	if p.faithful(text) {
		return text
	}
	return diff.Apply(p.source, text, slices.DeleteFunc(diff.Changes(p.source, text), func(change diff.Change) bool {
		return !p.faithful(diff.Apply(p.source, text, []diff.Change{change}))
	}))
}

// withEachForcedChangeUndone varies a constrained rewrite, so that each change which the model would not have made
// of its own accord has to earn its place.
func (p *plan) withEachForcedChangeUndone(text, unforced string) (variants []string) {
	changes, willing := diff.Changes(p.source, text), diff.Changes(p.source, unforced)
	for i, change := range changes {
		if !slices.ContainsFunc(willing, func(w diff.Change) bool { return w.Old == change.Old && w.New.Of(unforced) == change.New.Of(text) }) {
			variants = append(variants, diff.Apply(p.source, text, slices.Delete(slices.Clone(changes), i, i+1)))
		}
	}
	return variants
}
