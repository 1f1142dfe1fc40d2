package model

import (
	"math"
	"slices"
)

// MaxTokens is the most pieces that a source or a target may have: about 120 words.
const MaxTokens = 192

// positions holds T5's bucket for each distance from a query to a key, at index MaxTokens + key - query.
type positions struct{ bothWays, backwards [2*MaxTokens + 1]uint8 }

func newPositions(c config) *positions {
	// Near distances have a bucket each; far ones share buckets on a log scale.
	bucket := func(distance, buckets int) int {
		exact := buckets / 2
		if distance < exact {
			return distance
		}
		share := math.Log(float64(distance)/float64(exact)) / math.Log(float64(c.MaxDistance)/float64(exact))
		return min(exact+int(share*float64(buckets-exact)+1e-6), buckets-1)
	}
	p := &positions{}
	for distance := range MaxTokens + 1 {
		p.bothWays[MaxTokens+distance] = uint8(c.Buckets/2 + bucket(distance, c.Buckets/2))
		p.bothWays[MaxTokens-distance] = uint8(bucket(distance, c.Buckets/2))
		p.backwards[MaxTokens-distance] = uint8(bucket(distance, c.Buckets))
	}
	return p
}

func (s *sequences) reset() {
	s.tokens, s.marks = s.tokens[:0], s.marks[:0]
	s.self.Reset()
	s.memory.Reset()
}

func rowRange(first, count int) []int32 {
	rows := make([]int32, count)
	for i := range rows {
		rows[i] = int32(first + i)
	}
	return rows
}

// addSource packs a sequence whose tokens all see each other, and returns its rows.
func (s *sequences) addSource(p *positions, tokens []int32) []int32 {
	rows := rowRange(len(s.tokens), len(tokens))
	s.tokens = append(s.tokens, tokens...)
	for i := range tokens {
		s.self.Add(rows, p.bothWays[MaxTokens-i:][:len(tokens)])
	}
	return rows
}

// addBag packs items that have no order, and returns the rows of each. A token sees its own item in place, and
// every other token as equally far away.
func (s *sequences) addBag(p *positions, items [][]int32) (rows [][]int32) {
	first := len(s.tokens)
	for _, item := range items {
		rows = append(rows, rowRange(len(s.tokens), len(item)))
		s.tokens = append(s.tokens, item...)
	}
	all, at := rowRange(first, len(s.tokens)-first), 0
	for _, item := range items {
		for i := range item {
			buckets := slices.Repeat(p.bothWays[:1], len(all))
			copy(buckets[at:], p.bothWays[MaxTokens-i:][:len(item)])
			s.self.Add(all, buckets)
		}
		at += len(item)
	}
	return rows
}

// addTarget packs one decoder token that sees the rows of its path, itself last, and the rows of its source.
func (s *sequences) addTarget(p *positions, token int32, path, source []int32) {
	s.tokens = append(s.tokens, token)
	s.self.Add(path, p.backwards[MaxTokens+1-len(path):MaxTokens+1])
	s.memory.Add(source, nil)
}
