package rewrite

import "reword/analysis"

// strength holds the numbers that say how far a rewrite goes.
type strength struct {
	// leastChance is the chance of being sound from which an edit stays.
	leastChance float64
	// allowance is how far below the source's score a rewrite may fall, since its edits are each judged sound.
	allowance float64
	// choosy holds back a sound rewrite that a writer is unlikely to accept.
	choosy bool
	// cuts lets a rewrite leave out detail. The verifier takes any cut for a fault, so it is not asked.
	cuts bool
}

var strengths = map[analysis.Strength]strength{
	analysis.StrengthCareful:  {leastChance: 0.8, allowance: 1, choosy: true},
	analysis.StrengthBalanced: {leastChance: 0.5, allowance: 1},
	analysis.StrengthBold:     {allowance: 2, cuts: true},
}

func (r Request) strength() strength {
	s, known := strengths[r.Strength]
	if !known {
		s = strengths[analysis.StrengthCareful]
	}
	if s.cuts && r.Task != Simplify {
		return strengths[analysis.StrengthBalanced]
	}
	return s
}
