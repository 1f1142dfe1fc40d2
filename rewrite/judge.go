package rewrite

import (
	"context"
	"math"
	"strings"

	"reword/analysis"
	"reword/model"
	"reword/rewrite/internal/diff"
	"reword/rewrite/internal/kin"
	"reword/rewrite/trust"
)

// supportOf says how a corpus bears out the change of one text to another.
type supportOf func(old, changed string) trust.Support

// evidence is what is known of one edit.
type evidence struct {
	// with and without are the model's log probabilities of making the edit, and of keeping the old words.
	with, without float64
	support       trust.Support
	// opinion is the verifier's, if it was asked.
	opinion *opinion
}

// chance is that the edit is grammatical, faithful and better. The weights are a logistic regression's, on the held-out
// edits of training/recipes/labels/edits.tsv.
func (e evidence) chance() float64 {
	const leastLogProb, floor = -8, 1e-3
	logOdds := 0.57 + 0.87*max(e.with, leastLogProb) - 0.2*max(e.without, leastLogProb) + 0.15*math.Log1p(float64(e.support.Made))
	if e.support.Seen > 0 {
		logOdds += 1.35 * float64(e.support.Made) / float64(max(e.support.Seen, e.support.Made)+1)
	}
	if o := e.opinion; o != nil {
		logOdds += 0.6*math.Log((o.better+floor)/(o.noBetter+o.faulty+floor)) - 0.4
	}
	return 1 / (1 + math.Exp(-logOdds))
}

// looksAlike reports whether one word becomes another that merely begins the same, as "extant" does "extinct".
// That is how the model guesses at a word that it does not know.
func looksAlike(old, changed string) bool {
	const shared, shortest = 3, 6
	old, changed = strings.ToLower(strings.TrimSpace(old)), strings.ToLower(strings.TrimSpace(changed))
	return len(old) >= shortest && len(changed) > shared && old[:shared] == changed[:shared] && !strings.Contains(old+changed, " ") &&
		analysis.Zipf(old) > 0 && !kin.Related(old, changed)
}

// judge decides which of a candidate's edits are sound.
type judge struct {
	*plan
	// verify may be nil.
	verify   verifier
	scores   pool
	opinions map[string]opinion
}

// guessLogProb is the log probability, where it stands, below which even a taught edit is a guess: one chance in twenty.
const guessLogProb = -3.0

// verifierReach is how far the verifier's opinion usually moves a chance. Beyond it, asking would only cost time.
const verifierReach = 0.2

// weigh asks the verifier, when the rest of the evidence leaves a doubt, about the text with and without one edit.
func (j *judge) weigh(ctx context.Context, text string, changes []diff.Change, i int) (float64, error) {
	change := changes[i]
	e := evidence{
		with: j.scores[text].Within(change.New.Start, change.New.End), without: j.scores[j.source].Within(change.Old.Start, change.Old.End),
		support: j.support(change.Old.Of(j.source), change.New.Of(text)),
	}
	if e.support.Taught() && e.with >= guessLogProb {
		return 1, nil
	}
	if e.support.Made == 0 && looksAlike(change.Old.Of(j.source), change.New.Of(text)) {
		return 0, nil
	}
	if chance := e.chance(); j.verify == nil || math.Abs(chance-j.leastChance) > verifierReach {
		return chance, nil
	}
	without := j.undo(text, changes, i)
	question := trust.Question(without, text)
	opinion, asked := j.opinions[question]
	if !asked {
		var err error
		if opinion, err = j.verify(ctx, without, text); err != nil {
			return 0, err
		}
		j.opinions[question] = opinion
	}
	e.opinion = &opinion
	return e.chance(), nil
}

// sound returns a scored text with only its sound edits. One that the writer's own ban calls for always stays.
func (j *judge) sound(ctx context.Context, text string) (string, error) {
	changes := diff.Changes(j.source, text)
	var kept []diff.Change
	for i, change := range changes {
		if j.banned.Allows(j.undo(text, changes, i)) {
			chance, err := j.weigh(ctx, text, changes, i)
			if err != nil {
				return "", err
			}
			if chance < j.leastChance {
				continue
			}
		}
		kept = append(kept, change)
	}
	if len(kept) == len(changes) {
		return text, nil
	}
	return diff.Apply(j.source, text, kept), nil
}

// strainLogProb is how much less likely the edits may make some words that they leave as they were.
const strainLogProb = -3.0

// strains reports whether an edit lacks its other half, as in "lets them to go": the model then balks at a kept word.
func (j *judge) strains(text string) bool {
	changes := append(diff.Changes(j.source, text), diff.Change{Old: diff.Range{Start: len(j.source)}, New: diff.Range{Start: len(text)}})
	for i, next := range changes[1:] {
		now, before := between(j.scores[text], changes[i].New.End, next.New.Start), between(j.scores[j.source], changes[i].Old.End, next.Old.Start)
		if now-before < strainLogProb {
			return true
		}
	}
	return false
}

// between is the log probability of the pieces that end within a range.
func between(scored model.Scored, start, end int) (sum float64) {
	for _, piece := range scored {
		if piece.End > start && piece.End <= end {
			sum += piece.LogProb
		}
	}
	return sum
}
