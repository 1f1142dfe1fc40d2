// Package tokenizer turns text into T5's token ids and back, with a
// SentencePiece Unigram model.
package tokenizer

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// The ids that every T5 vocabulary starts with.
const (
	Pad     = 0
	EOS     = 1
	Unknown = 2
)

const (
	spaceMark      = "\u2581"
	unknownText    = " \u2047 "
	unknownPenalty = 10 // how far below the rarest piece SentencePiece scores an unknown character
	onlyAPrefix    = -1
)

// A Tokenizer is safe for concurrent use.
type Tokenizer struct {
	pieces       []piece
	prefixes     map[string]int32 // each piece's id, and onlyAPrefix for its other prefixes
	unknownScore float64
	normalizer   normalizer
}

func newTokenizer(pieces []piece, n normalizer) *Tokenizer {
	t := &Tokenizer{pieces: pieces, prefixes: make(map[string]int32, 2*len(pieces)), normalizer: n}
	lowest := 0.0
	for id, p := range pieces {
		if p.kind != normalPiece {
			continue
		}
		lowest = math.Min(lowest, float64(p.score))
		for end := range p.text {
			if _, seen := t.prefixes[p.text[:end]]; !seen {
				t.prefixes[p.text[:end]] = onlyAPrefix
			}
		}
		t.prefixes[p.text] = int32(id)
	}
	t.unknownScore = lowest - unknownPenalty
	return t
}

// Size is the number of pieces. T5's embedding table has more rows than that.
func (t *Tokenizer) Size() int { return len(t.pieces) }

// Piece returns a piece as the vocabulary spells it, with U+2581 for a space,
// or "" for an id outside the vocabulary.
func (t *Tokenizer) Piece(id int32) string {
	if id < 0 || int(id) >= len(t.pieces) {
		return ""
	}
	return t.pieces[id].text
}

// Encode returns the likeliest split of text, with no end token. A run of
// characters that the vocabulary lacks is one Unknown. Text that spells a
// special token, such as "</s>", is ordinary text.
func (t *Tokenizer) Encode(text string) []int32 { return t.split(t.normalizer.normalize(text)) }

// Continue encodes text that follows other text: it begins a word only if it begins with a space.
func (t *Tokenizer) Continue(text string) []int32 {
	if strings.HasPrefix(text, " ") {
		return t.Encode(text)
	}
	return t.split(strings.TrimPrefix(t.normalizer.normalize(text), spaceMark))
}

// Text returns a piece as it reads in text.
func (t *Tokenizer) Text(id int32) string { return strings.ReplaceAll(t.Piece(id), spaceMark, " ") }

func (t *Tokenizer) split(normal string) []int32 {
	best := t.viterbi(normal)
	var ids []int32
	for end := len(best) - 1; end > 0; end = best[end].start {
		id := best[end].id
		if id != Unknown || len(ids) == 0 || ids[len(ids)-1] != Unknown {
			ids = append(ids, id)
		}
	}
	slices.Reverse(ids)
	return ids
}

// A step is the last piece of the best split that ends at some byte.
type step struct {
	start   int
	score   float64
	id      int32
	reached bool
}

func (s *step) offer(start int, id int32, score float64) {
	if !s.reached || score > s.score {
		*s = step{start: start, score: score, id: id, reached: true}
	}
}

func (t *Tokenizer) viterbi(text string) []step {
	best := make([]step, len(text)+1)
	for start := range text {
		_, first := utf8.DecodeRuneInString(text[start:])
		known := false
		for end := start; end < len(text); {
			_, size := utf8.DecodeRuneInString(text[end:])
			end += size
			id, ok := t.prefixes[text[start:end]]
			if !ok {
				break
			}
			if id != onlyAPrefix {
				best[end].offer(start, id, best[start].score+float64(t.pieces[id].score))
				known = known || end == start+first
			}
		}
		if !known {
			best[start+first].offer(start, Unknown, best[start].score+t.unknownScore)
		}
	}
	return best
}

// Decode joins pieces into text. It skips Pad, EOS and ids outside the
// vocabulary, and writes Unknown as " ⁇ ".
func (t *Tokenizer) Decode(ids []int32) string {
	var out strings.Builder
	for _, id := range ids {
		switch {
		case id == Unknown:
			out.WriteString(unknownText)
		case t.Piece(id) != "" && t.pieces[id].kind == normalPiece:
			text := t.pieces[id].text
			if out.Len() == 0 {
				text = strings.TrimPrefix(text, spaceMark)
			}
			out.WriteString(strings.ReplaceAll(text, spaceMark, " "))
		}
	}
	return out.String()
}

// Knows reports whether r survives Encode and then Decode unchanged.
func (t *Tokenizer) Knows(r rune) bool {
	text := "a" + string(r) + "a" // between letters, so that a space is not trimmed
	return t.Decode(t.Encode(text)) == text
}
