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
	beam := model.Beam{Width: 6, Margin: 2, ChangeReward: changeReward}
	if p.cuts {
		beam.Width = 3 // with no draft, each hypothesis costs rows of its own to the end
	}
	if len(p.source) > longSentenceBytes {
		beam.Width, beam.Margin = 2, 1
	}
	return beam
}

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
	j := &judge{plan: p, verify: verify, scores: pool{}, rewards: map[string]float64{}, opinions: map[edit]opinion{}}
	if err := j.gather(ctx, d); err != nil {
		return nil, err
	}
	return j.best(ctx, d)
}

// gather scores what the searches find, and the text that their sound edits make together.
func (j *judge) gather(ctx context.Context, d decoder) error {
	searches, err := d.Search(ctx, j.beam(), j.constraints()...)
	if err != nil {
		return err
	}
	texts := []string{j.source}
	for _, h := range slices.Concat(searches...) {
		if !slices.Contains(texts, h.Text) {
			texts = append(texts, h.Text)
		}
	}
	if err := j.scores.add(ctx, d, texts...); err != nil {
		return err
	}
	for _, hypotheses := range searches {
		if len(hypotheses) > 0 {
			texts = append(texts, j.usualParts(hypotheses[0].Text)...)
		}
	}
	if err := j.scores.add(ctx, d, texts...); err != nil {
		return err
	}
	return j.scores.add(ctx, d, j.assemble(texts))
}

func (j *judge) candidate(text string) candidate {
	if _, known := j.rewards[text]; !known {
		j.rewards[text] = j.reward(text)
	}
	return candidate{text, j.scores[text].LogProb() + j.rewards[text]}
}

func byScore(a, b candidate) int {
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.text, b.text))
}

// best rechecks the scored texts from the top down, and stops once it has enough, since that is slow.
// While it has none, a text with an unsound edit comes back without that edit.
func (j *judge) best(ctx context.Context, d decoder) (best []candidate, _ error) {
	const mostSalvaged, mostSearches = 3, 2
	floor, salvaged := math.Inf(-1), 0
	if j.banned.Allows(j.source) {
		floor = j.candidate(j.source).score - j.allowance
	}
	done, confirmed := map[string]bool{}, map[string]bool{}
	for len(best) < j.count {
		c := j.top(done)
		if c.score <= floor {
			break
		}
		if j.isTrivial(c.text) || !j.allows(c.text) || j.strains(c.text) {
			done[c.text] = true
			continue
		}
		err := j.consult(ctx, c.text)
		switch sound := j.sound(c.text); {
		case err != nil:
		case sound == c.text && !confirmed[c.text]:
			err, confirmed[c.text] = j.confirm(ctx, d, c.text, len(best) == 0 && len(confirmed) < mostSearches), true
		case sound == c.text && j.worthOffering(c.text):
			best, floor, done[c.text] = append(best, c), max(floor, c.score-alternativeMargin), true
		case len(best) == 0 && salvaged < mostSalvaged && j.scores[sound] == nil && j.allows(sound):
			err, salvaged, done[c.text] = j.scores.add(ctx, d, sound), salvaged+1, true
		default:
			done[c.text] = true
		}
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(best, byScore)
	return best, nil
}

func (j *judge) top(done map[string]bool) candidate {
	top := candidate{score: math.Inf(-1)}
	for text := range j.scores {
		if !done[text] && byScore(j.candidate(text), top) < 0 {
			top = j.candidate(text)
		}
	}
	return top
}

// confirm replaces an estimate with the exact score. A fall shows that an edit calls for another further on, as "lets"
// does for the loss of "to", which a new search can now find.
func (j *judge) confirm(ctx context.Context, d decoder, text string, searchAgain bool) error {
	const surprise = 1.0
	exact, err := d.Score(ctx, text)
	if err != nil {
		return err
	}
	fell := j.scores[text].LogProb()-exact[0].LogProb() > surprise
	if j.scores[text] = exact[0]; fell && searchAgain {
		return j.gather(ctx, d)
	}
	return nil
}

// undo returns text without the i-th of its changes.
func (p *plan) undo(text string, changes []diff.Change, i int) string {
	return diff.Apply(p.source, text, slices.Concat(changes[:i], changes[i+1:]))
}
