package rewrite

import (
	"context"
	"strings"

	"reword/rewrite/internal/diff"
	"reword/rewrite/trust"
)

// supportOf says how a corpus bears out the change of one text to another.
type supportOf func(old, changed string) trust.Support

// judge decides which of a candidate's edits are sound.
type judge struct {
	*plan
	// verify may be nil.
	verify   verifier
	scores   pool
	rewards  map[string]float64
	opinions map[edit]opinion
}

// verifierReach is how far the verifier's opinion usually moves a chance. Beyond it, asking would only cost time.
const verifierReach = 0.04

func (j *judge) evidence(text string, change diff.Change) evidence {
	old, changed := change.Old.Of(j.source), change.New.Of(text)
	// The word after shows whether an edit fits, unless the model would swap that word too.
	end := change.New.End
	if changed != "" && strings.HasPrefix(j.source[change.Old.End:], " ") && j.hints.Covers(change.Old.End+1) {
		end--
	}
	e := evidence{
		with: j.scores[text].Within(change.New.Start, end), without: j.scores[j.source].Within(change.Old.Start, change.Old.End),
		support: j.support(old, changed), hinted: j.hints.Taken(change, text), old: old, changed: changed,
	}
	if opinion, asked := j.opinions[edit{change.Old, changed}]; asked {
		e.opinion = &opinion
	}
	return e
}

func (j *judge) chance(text string, change diff.Change) float64 {
	return j.evidence(text, change).chance(j.editWeights)
}

// consult asks the verifier about the text with and without each edit that the rest of the evidence barely keeps.
func (j *judge) consult(ctx context.Context, text string) error {
	if j.verify == nil || j.sound(text) != text {
		return nil
	}
	changes := diff.Changes(j.source, text)
	for i, change := range changes {
		key := edit{change.Old, change.New.Of(text)}
		if _, asked := j.opinions[key]; !asked && j.chance(text, change) < j.leastChance+verifierReach {
			opinion, err := j.verify(ctx, j.undo(text, changes, i), text)
			if err != nil {
				return err
			}
			j.opinions[key] = opinion
		}
	}
	return nil
}

// sound returns a scored text with only its sound edits. One that the writer's own ban calls for always stays.
func (j *judge) sound(text string) string {
	changes := diff.Changes(j.source, text)
	var kept []diff.Change
	for i, change := range changes {
		if j.chance(text, change) >= j.leastChance || !j.banned.Allows(j.undo(text, changes, i)) {
			kept = append(kept, change)
		}
	}
	if len(kept) == len(changes) {
		return text
	}
	return diff.Apply(j.source, text, kept)
}

// strainLogProb is how much less likely the edits may make some words that they leave as they were.
const strainLogProb = -3.0

// strains reports whether an edit lacks its other half, as in "lets them to go": the model then balks at a kept word.
func (j *judge) strains(text string) bool {
	changes := append(diff.Changes(j.source, text), diff.Change{Old: diff.Range{Start: len(j.source)}, New: diff.Range{Start: len(text)}})
	for i, next := range changes[1:] {
		kept := diff.Range{Start: changes[i].Old.End, End: next.Old.Start}
		if j.ofKept(text, kept, changes[i].New.End)-j.ofKept(j.source, kept, kept.Start) < strainLogProb {
			return true
		}
	}
	return false
}

// ofKept is the log probability of a range of the source, where it starts in a text. It leaves out words with a hint,
// at which the model balks only because it would swap them too.
func (j *judge) ofKept(text string, kept diff.Range, start int) (sum float64) {
	for _, piece := range j.scores[text] {
		if last := piece.End - 1 - start + kept.Start; last >= kept.Start && last < kept.End && !j.hints.Covers(last) {
			sum += piece.LogProb
		}
	}
	return sum
}
