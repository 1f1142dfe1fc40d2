// Package tokenizertest builds tiny spiece.model files for tests.
package tokenizertest

import (
	"slices"

	"reword/model/internal/tokenizer"
)

// Build returns a model that holds <pad>, </s> and <unk>, then the given pieces
// (ids from 3, written with U+2581 for a space, as in "▁the"), then U+2581 and
// the printable ASCII characters that were not given. All score the same, so
// the split with the fewest pieces wins.
func Build(pieces ...string) []byte {
	all := slices.Clone(pieces)
	for _, c := range "\u2581" + printable() {
		if !slices.Contains(all, string(c)) {
			all = append(all, string(c))
		}
	}
	return tokenizer.Write(all, func(string) float32 { return -1 })
}

func printable() (characters string) {
	for c := '!'; c <= '~'; c++ {
		characters += string(c)
	}
	return characters
}
