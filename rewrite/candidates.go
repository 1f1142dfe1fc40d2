package rewrite

import (
	"cmp"
	"context"
	"math"
	"slices"

	"reword/model"
	"reword/rewrite/internal/diff"
)

// longSentenceBytes is about 50 words. Beyond it, memory needs care.
const longSentenceBytes = 320

// beam narrows for a very long sentence, since each step of each hypothesis stays in the key-value cache.
func (p *plan) beam() model.Beam {
	if len(p.source) > longSentenceBytes {
		return model.Beam{Width: 2, Margin: 2}
	}
	return model.Beam{Width: 4, Margin: 2.5}
}

// variantBytes bounds the text of the variants that are scored, and with it a long sentence's time and memory.
const variantBytes = 1100

// decoder is what a plan needs of a *model.Generator that has read its source.
type decoder interface {
	Search(context.Context, model.Beam, ...model.Constraint) ([][]model.Hypothesis, error)
	Estimate(context.Context, ...string) ([]model.Scored, error)
	Score(context.Context, ...string) ([]model.Scored, error)
}

// candidate is a rewrite that has passed the guards, and whose every edit is sound.
type candidate struct {
	text  string
	score float64
}

// pool holds the texts that have been scored for one sentence, most by estimate.
type pool map[string]model.Scored

func (known pool) add(ctx context.Context, d decoder, texts ...string) error {
	texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return known[text] != nil })
	scores, err := d.Estimate(ctx, texts...)
	for i, scored := range scores {
		known[texts[i]] = scored
	}
	return err
}

// propose returns the candidates that beat the source, best first. verify may be nil.
func (p *plan) propose(ctx context.Context, d decoder, verify verifier) ([]candidate, error) {
	searches, err := d.Search(ctx, p.beam(), p.constraints()...)
	if err != nil {
		return nil, err
	}
	j := &judge{plan: p, verify: verify, scores: pool{}, opinions: map[string]opinion{}}
	texts, seeds := []string{p.source}, []string{}
	for _, hypotheses := range searches {
		for rank, h := range hypotheses {
			if texts = append(texts, h.Text); rank == 0 {
				seeds = append(seeds, p.withoutFaultyChanges(h.Text))
			}
		}
	}
	if err := j.scores.add(ctx, d, append(texts, seeds...)...); err != nil {
		return nil, err
	}
	variants, err := j.variants(ctx, seeds)
	if err != nil {
		return nil, err
	}
	if err := j.scores.add(ctx, d, variants...); err != nil {
		return nil, err
	}
	return j.best(ctx, d)
}

// variants returns the new texts worth scoring, given each search's best, the unconstrained one first.
func (j *judge) variants(ctx context.Context, seeds []string) (variants []string, err error) {
	var undone []string
	sound := make([]string, len(seeds))
	for i, seed := range seeds {
		if sound[i], err = j.sound(ctx, seed); err != nil {
			return nil, err
		}
		if i > 0 {
			undone = append(undone, j.withEachForcedChangeUndone(sound[i], seeds[0])...)
		}
	}
	for _, text := range append(sound, undone...) {
		if j.scores[text] == nil && !slices.Contains(variants, text) && (len(variants)+1)*len(j.source) <= variantBytes && j.allows(text) {
			variants = append(variants, text)
		}
	}
	return variants, nil
}

func (j *judge) candidate(text string) candidate {
	return candidate{text, j.scores[text].LogProb() + j.reward(text)}
}

func byScore(a, b candidate) int {
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.text, b.text))
}

// best rechecks the scored texts from the top down, and stops once it has enough, since the verifier is slow.
// One that passes is scored exactly, and checked again. While it has none, a text with an unsound edit comes back without that edit.
func (j *judge) best(ctx context.Context, d decoder) (best []candidate, err error) {
	const mostSalvaged = 2
	var waiting []candidate
	for text := range j.scores {
		waiting = append(waiting, j.candidate(text))
	}
	floor, confirmed := math.Inf(-1), map[string]bool{}
	if j.banned.Allows(j.source) {
		floor = j.candidate(j.source).score - j.allowance
	}
	for salvaged := 0; len(waiting) > 0 && len(best) < j.count; {
		slices.SortFunc(waiting, byScore)
		c := waiting[0]
		if waiting = waiting[1:]; c.score <= floor {
			break
		}
		if j.isTrivial(c.text) || !j.allows(c.text) || j.strains(c.text) {
			continue
		}
		sound, err := j.sound(ctx, c.text)
		if err != nil {
			return nil, err
		}
		if sound == c.text && !confirmed[c.text] {
			exact, err := d.Score(ctx, c.text)
			if err != nil {
				return nil, err
			}
			j.scores[c.text], confirmed[c.text] = exact[0], true
			waiting = append(waiting, j.candidate(c.text))
		} else if sound == c.text {
			best, floor = append(best, c), max(floor, c.score-alternativeMargin)
		} else if len(best) == 0 && salvaged < mostSalvaged && j.scores[sound] == nil && j.allows(sound) {
			if err := j.scores.add(ctx, d, sound); err != nil {
				return nil, err
			}
			waiting, salvaged = append(waiting, j.candidate(sound)), salvaged+1
		}
	}
	return best, nil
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
