// Package tokenizertest builds tiny spiece.model files for tests.
package tokenizertest

import (
	"math"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

const normalPiece, unknownPiece, controlPiece = 1, 2, 3

// Build returns a model that holds <pad>, </s> and <unk>, then the given pieces
// (ids from 3, written with U+2581 for a space, as in "▁the"), then U+2581 and
// the printable ASCII characters that were not given. All score the same, so
// the split with the fewest pieces wins.
func Build(pieces ...string) []byte {
	model := appendPiece(nil, "<pad>", controlPiece)
	model = appendPiece(model, "</s>", controlPiece)
	model = appendPiece(model, "<unk>", unknownPiece)
	all := append(slices.Clone(pieces), "\u2581")
	for c := '!'; c <= '~'; c++ {
		all = append(all, string(c))
	}
	for i, text := range all {
		if !slices.Contains(all[:i], text) {
			model = appendPiece(model, text, normalPiece)
		}
	}
	return appendBytes(model, 3, nil) // a normalizer that maps no characters
}

func appendPiece(model []byte, text string, kind uint64) []byte {
	piece := appendBytes(nil, 1, []byte(text))
	piece = protowire.AppendFixed32(protowire.AppendTag(piece, 2, protowire.Fixed32Type), math.Float32bits(-1))
	piece = protowire.AppendVarint(protowire.AppendTag(piece, 3, protowire.VarintType), kind)
	return appendBytes(model, 1, piece)
}

func appendBytes(message []byte, number protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, number, protowire.BytesType), value)
}
