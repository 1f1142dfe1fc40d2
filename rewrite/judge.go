package rewrite

import (
	"context"
	"math"

	"reword/model"
	"reword/rewrite/internal/diff"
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

// chance is that the edit is grammatical, faithful and better.
func (e evidence) chance() float64 {
	return 1 / (1 + math.Exp(-e.logOdds()))
}

func (e evidence) logOdds() float64 {
	return 1.5 + 0.6*e.with + 0.6*math.Log1p(float64(e.support.Made))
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

// sure is the chance, without the verifier, from which its opinion could not turn the decision; hopeless is the reverse.
const sure, hopeless = 0.93, 0.12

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
	if chance := e.chance(); j.verify == nil || chance >= sure || chance <= hopeless {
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
