package rewrite

import (
	"math"

	"reword/rewrite/trust"
)

// evidence is what is known of one edit.
type evidence struct {
	// with and without are the model's log probabilities of making the edit, and of keeping the old words.
	with, without float64
	support       trust.Support
	// hinted says that the edit takes a hint, and unexplained counts the words and marks that it changes besides.
	hinted      bool
	unexplained int
	lostWords   int
	// opinion is the verifier's, if it was asked.
	opinion *opinion
}

// weights are a logistic regression's, on some 650 model-labelled edits that a task's adapter made to held-out sentences.
type weights struct{ constant, with, without, made, share, hinted, unexplained, lost float64 }

// chance is that the edit is grammatical, faithful and better.
func (e evidence) chance(w weights) float64 {
	const leastLogProb, mostLost, floor, verifierWeight = -8, 4, 1e-3, 0.25
	logOdds := w.constant + w.with*max(e.with, leastLogProb) + w.without*max(e.without, leastLogProb) + w.made*math.Log1p(float64(e.support.Made)) +
		w.unexplained*math.Log1p(float64(e.unexplained)) + w.lost*float64(min(max(e.lostWords, 0), mostLost))
	if e.support.Seen > 0 {
		logOdds += w.share * float64(e.support.Made) / float64(max(e.support.Seen, e.support.Made)+1)
	}
	if e.hinted {
		logOdds += w.hinted
	}
	if o := e.opinion; o != nil {
		logOdds += verifierWeight * (math.Log((o.better+floor)/(o.noBetter+o.faulty+floor)) - 1)
	}
	return 1 / (1 + math.Exp(-logOdds))
}
