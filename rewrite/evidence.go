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
