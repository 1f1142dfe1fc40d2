package model

import (
	"context"
	"math"
)

// Piece is the log probability of the word piece that ends at a byte offset of its text.
type Piece struct {
	End     int
	LogProb float64
}

// Scored is a text's pieces in order. The last is the end token, which stands just past the text.
type Scored []Piece

// LogProb is that of the whole text.
func (s Scored) LogProb() float64 { return s.Within(0, math.MaxInt) }

// Within is the log probability of writing text[start:end] and then going on as the text does, given what comes before.
func (s Scored) Within(start, end int) (sum float64) {
	for _, piece := range s {
		if piece.End > start {
			sum += piece.LogProb
		}
		if piece.End > end {
			break
		}
	}
	return sum
}

// First returns the log probability that the output begins with each of some words, each taken by its first piece.
func (gen *Generator) First(ctx context.Context, words ...string) ([]float64, error) {
	if gen.root == nil {
		return nil, errNoSource
	}
	if err := gen.run(ctx, []*prefix{gen.root}, true); err != nil {
		return nil, err
	}
	logProbs := make([]float64, len(words))
	for i, word := range words {
		logProbs[i] = gen.root.logProb(append(gen.base.tokenizer.Encode(word), End)[0])
	}
	return logProbs, nil
}

// Score scores texts, with single spaces, as rewrites of the source. They share the work for common beginnings, with
// each other and with earlier searches. A text that is too long has a log probability of minus infinity.
func (gen *Generator) Score(ctx context.Context, texts ...string) ([]Scored, error) {
	return gen.score(ctx, texts, true)
}

// Estimate is Score, but after Draft it takes no account of how one edit bears on the text further on.
func (gen *Generator) Estimate(ctx context.Context, texts ...string) ([]Scored, error) {
	return gen.score(ctx, texts, false)
}

func (gen *Generator) score(ctx context.Context, texts []string, exact bool) ([]Scored, error) {
	if gen.root == nil {
		return nil, errNoSource
	}
	var needed []*prefix
	paths := make([][]*prefix, len(texts))
	for i, text := range texts {
		tokens, _ := gen.base.Tokens(text)
		prefixes := gen.prefixes(tokens)
		needed, paths[i] = append(needed, prefixes[:len(tokens)]...), prefixes[1:]
	}
	if err := gen.run(ctx, needed, exact); err != nil {
		return nil, err
	}
	all := make([]Scored, len(texts))
	for i, path := range paths {
		if len(path) == 0 {
			all[i] = Scored{{LogProb: math.Inf(-1)}}
		}
		for _, p := range path {
			// A prefix's text begins with the first word's space.
			all[i] = append(all[i], Piece{max(len(p.text)-1, 1), gen.draft.standIn(p.parent).logProb(p.token)})
		}
		all[i][len(all[i])-1].End = len(texts[i]) + 1
	}
	return all, nil
}
