package rewrite

import (
	"math"
	"strings"

	"reword/analysis"
	"reword/rewrite/internal/kin"
	"reword/rewrite/trust"
)

// evidence is what is known of one edit.
type evidence struct {
	// with and without are the model's log probabilities of making the edit, and of keeping the old words.
	with, without float64
	support       trust.Support
	hinted        bool
	old, changed  string
	// opinion is the verifier's, if it was asked.
	opinion *opinion
}

// editWeights are a logistic regression's, on model-labelled edits that a task's adapter made to held-out sentences.
type editWeights struct{ constant, doubt, without, rivals, made, share, hinted, oldZipf, zipfGain float64 }

// guessLogProb is the log probability, where it stands, below which even a taught edit is a guess: one chance in twenty.
const guessLogProb = -3.0

// chance is that the edit is sound.
func (e evidence) chance(w editWeights) float64 {
	switch {
	case e.support.Taught() && e.with >= guessLogProb:
		return 1
	case e.support.Made == 0 && !e.hinted && looksAlike(e.old, e.changed):
		return 0
	}
	const leastLogProb, floor, verifierWeight = -8, 1e-3, 0.25
	oldZipf, changedZipf := rarest(e.old), rarest(e.changed)
	logOdds := w.constant + w.doubt*math.Log(0.02-min(e.with, 0)) + w.without*max(e.without, leastLogProb) + w.rivals*e.amongRivals() +
		w.made*math.Log1p(float64(e.support.Made)) + w.oldZipf*oldZipf
	if oldZipf != noWordZipf && changedZipf != noWordZipf {
		logOdds += w.zipfGain * (changedZipf - oldZipf)
	}
	if e.support.Seen > 0 {
		logOdds += w.share * float64(e.support.Made) / float64(max(e.support.Seen, e.support.Made)+1)
	}
	if e.hinted {
		logOdds += w.hinted
	}
	if o := e.opinion; o != nil {
		logOdds += verifierWeight * (math.Log((o.better+floor)/(o.noBetter+o.faulty+floor)) - 1)
	}
	return logistic(logOdds)
}

// looksAlike reports whether one word becomes another that merely begins the same, as "extant" does "extinct".
// That is how the model guesses at a word that it does not know.
func looksAlike(old, changed string) bool {
	const shared, shortest = 3, 6
	old, changed = strings.ToLower(strings.TrimSpace(old)), strings.ToLower(strings.TrimSpace(changed))
	return len(old) >= shortest && len(changed) > shared && old[:shared] == changed[:shared] && !strings.Contains(old+changed, " ") &&
		analysis.Zipf(old) > 0 && !kin.Related(old, changed)
}

// amongRivals is the edit's log probability, given that the old words go. A model that is only unsure whether to
// edit is seldom wrong; one that is unsure what to write often is.
func (e evidence) amongRivals() float64 {
	return min(max(e.with-math.Log(max(1-math.Exp(e.without), 1e-4)), -5), 0)
}

// noWordZipf is above that of "the".
const noWordZipf = 8

// rarest returns the Zipf frequency of a text's rarest word.
func rarest(text string) float64 {
	zipf := float64(noWordZipf)
	for _, word := range analysis.Words(text) {
		zipf = min(zipf, analysis.Zipf(strings.ToLower(word.Text)))
	}
	return zipf
}

func logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }
