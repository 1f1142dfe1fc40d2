// Package trust holds what judging an edit shares with training for it: the verifier's question, and the swaps that
// a corpus attests.
package trust

import (
	"slices"
	"strings"
)

// The verifier's answers.
const (
	// Better is for a rewrite that is faithful and helps.
	Better = "yes"
	// NoBetter is for a harmless change that does not help.
	NoBetter = "maybe"
	// Faulty is for one that changes the meaning or breaks the grammar.
	Faulty = "no"
)

// contextWords is how many shared words stay on each side of what differs. The verifier's time goes by length.
const contextWords = 6

// Question is what the verifier reads.
func Question(source, rewrite string) string {
	a, b := strings.Fields(source), strings.Fields(rewrite)
	for range 2 {
		shared := 0
		for shared < min(len(a), len(b)) && a[shared] == b[shared] {
			shared++
		}
		cut := max(shared-contextWords, 0)
		a, b = a[cut:], b[cut:]
		slices.Reverse(a)
		slices.Reverse(b)
	}
	return "Old: " + strings.Join(a, " ") + " New: " + strings.Join(b, " ") + " Same meaning?"
}
