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

func (r Request) strength() strength {
	switch {
	case r.Strength == analysis.StrengthBold && r.Task == Simplify:
		return strength{allowance: 2, cuts: true}
	case r.Strength == analysis.StrengthBold || r.Strength == analysis.StrengthBalanced:
		return strength{leastChance: 0.5, allowance: 1}
	}
	return strength{leastChance: styles[r.Task].carefulChance, allowance: 1, choosy: true}
}
