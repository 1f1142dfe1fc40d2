package rewrite

import (
	"cmp"
	"context"
	"math"
	"slices"

	"reword/model"
	"reword/rewrite/internal/diff"
)

// beam narrows for a very long sentence, since each step of each hypothesis stays in the key-value cache.
func (p *plan) beam() model.Beam {
	const longSentenceBytes = 320
	if len(p.source) > longSentenceBytes {
		return model.Beam{Width: 2, Margin: 2}
	}
	return model.Beam{Width: 4, Margin: 4}
}

// guessLogProb is the log probability, where it stands, below which a change is a guess: one chance in twenty.
// On held-out pairs about half the changes below it were wrong, and undoing them cost at most 1.5 points of SARI.
const guessLogProb = -3.0

// variantBytes bounds the text of the variants that are scored, and with it a long sentence's time and memory.
const variantBytes = 1100

// decoder is what a plan needs of a *model.Generator that has read its source.
type decoder interface {
	Search(context.Context, model.Beam, ...model.Constraint) ([][]model.Hypothesis, error)
	Score(context.Context, ...string) ([]model.Scored, error)
}

// candidate is a rewrite that has passed the guards, or the source itself.
type candidate struct {
	text  string
	score float64
}

// pool holds the texts that have been scored for one sentence.
type pool map[string]model.Scored

func (known pool) add(ctx context.Context, d decoder, texts []string) error {
	scores, err := d.Score(ctx, texts...)
	for i, scored := range scores {
		known[texts[i]] = scored
	}
	return err
}

// propose returns the candidates, best first.
func (p *plan) propose(ctx context.Context, d decoder) ([]candidate, error) {
	searches, err := d.Search(ctx, p.beam(), p.constraints()...)
	if err != nil {
		return nil, err
	}
	texts, seeds := []string{p.source}, []string{}
	for _, hypotheses := range searches {
		for rank, h := range hypotheses {
			if texts = append(texts, h.Text); rank == 0 {
				seeds = append(seeds, p.withoutFaultyChanges(h.Text))
			}
		}
	}
	known := pool{}
	if err := known.add(ctx, d, append(texts, seeds...)); err != nil {
		return nil, err
	}
	if err := known.add(ctx, d, p.variants(seeds, known)); err != nil {
		return nil, err
	}

	var candidates []candidate
	for text, scored := range known {
		if !math.IsInf(scored.LogProb(), -1) && p.allows(text) && p.withoutGuesses(text, scored) == text {
			candidates = append(candidates, candidate{text, scored.LogProb() + p.reward(text)})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.text, b.text)) })
	return candidates, nil
}

// variants returns the new texts worth scoring, given each search's best, the unconstrained one first.
func (p *plan) variants(seeds []string, known pool) (variants []string) {
	var sure, undone []string
	for i, seed := range seeds {
		if sure = append(sure, p.withoutGuesses(seed, known[seed])); i > 0 {
			undone = append(undone, p.withEachForcedChangeUndone(sure[i], seeds[0])...)
		}
	}
	for _, text := range append(sure, undone...) {
		if known[text] == nil && !slices.Contains(variants, text) && (len(variants)+1)*len(p.source) <= variantBytes && p.allows(text) {
			variants = append(variants, text)
		}
	}
	return variants
}

// withoutGuesses undoes the changes that the model is unsure of, unless the writer's own ban calls for them.
func (p *plan) withoutGuesses(text string, scored model.Scored) string {
	changes := diff.Changes(p.source, text)
	var sure []diff.Change
	for i, change := range changes {
		guess := scored.Within(change.New.Start, change.New.End) < guessLogProb
		if !guess || !p.banned.Allows(p.undo(text, changes, i)) {
			sure = append(sure, change)
		}
	}
	if len(sure) == len(changes) {
		return text
	}
	return diff.Apply(p.source, text, sure)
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
			variants = append(variants, p.undo(text, changes, i))
		}
	}
	return variants
}

// undo returns text without the i-th of its changes.
func (p *plan) undo(text string, changes []diff.Change, i int) string {
	return diff.Apply(p.source, text, slices.Concat(changes[:i], changes[i+1:]))
}
