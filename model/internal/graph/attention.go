package graph

import (
	"slices"

	"reword/model/internal/kernel"
)

// Layout says which rows each query attends to. Lists of rows cover packed batches with no padding, causal masks
// and beams that share a cache alike.
type Layout struct {
	Keys    [][]int32 // [query][i]: a row of the keys and values
	Buckets [][]uint8 // [query][i]: a row of the position bias; unused without one
}

// Reset empties the layout.
func (l *Layout) Reset() { l.Keys, l.Buckets = l.Keys[:0], l.Buckets[:0] }

// Add appends a query.
func (l *Layout) Add(keys []int32, buckets []uint8) {
	l.Keys, l.Buckets = append(l.Keys, keys), append(l.Buckets, buckets)
}

type attention struct {
	layout        *Layout
	heads         int
	bias          *kernel.Mat // [bucket, head]
	probabilities *kernel.Mat // [head, pair of query and key]
}

// Attention is T5's: dot products, unscaled, plus a frozen position bias that may be nil.
func (g *Graph) Attention(q, k, v Node, layout *Layout, heads int, bias *kernel.Mat) Node {
	return g.attend(&attention{layout: layout, heads: heads, bias: bias}, q, k, v)
}

// LearnedAttention is Attention with a position bias that learns.
func (g *Graph) LearnedAttention(q, k, v Node, layout *Layout, heads int, bias *Param) Node {
	return g.attend(&attention{layout: layout, heads: heads, bias: &bias.Mat}, q, k, v, g.Param(bias))
}

func (g *Graph) attend(a *attention, inputs ...Node) Node {
	if a.probabilities = &g.scratch; slices.ContainsFunc(inputs, g.learns) {
		a.probabilities = &kernel.Mat{} // the backward pass reads them
	}
	return g.apply("attention", a.forward, a.backward, inputs...)
}

func (a *attention) forward(o *op, in []kernel.Mat) kernel.Mat {
	q, k, v := in[0], in[1], in[2]
	y, pairs, width := o.output(q.Rows, q.Cols), 0, q.Cols/a.heads
	clear(y.Data)
	for _, keys := range a.layout.Keys {
		pairs += len(keys)
	}
	a.probabilities.Resize(a.heads, pairs)
	kernel.Parallel(a.heads, 2*pairs*q.Cols, func(head int) {
		rest, col := a.probabilities.Row(head), head*width
		for query, keys := range a.layout.Keys {
			p := rest[:len(keys)]
			rest = rest[len(keys):]
			kernel.Rows{Of: k, Index: keys, Col: col, Width: width}.Dots(p, q.Row(query)[col:])
			if a.bias != nil {
				for i, bucket := range a.layout.Buckets[query] {
					p[i] += a.bias.Data[int(bucket)*a.heads+head]
				}
			}
			kernel.Softmax(p, p)
			kernel.Rows{Of: v, Index: keys, Col: col, Width: width}.Gather(p, y.Row(query)[col:])
		}
	})
	return y
}

func (a *attention) backward(dIn, in []kernel.Mat, dy kernel.Mat) {
	for i := range dIn {
		clear(dIn[i].Data)
	}
	q, k, v, dq, dk, dv := in[0], in[1], in[2], dIn[0], dIn[1], dIn[2]
	width := q.Cols / a.heads
	kernel.Parallel(a.heads, 4*a.probabilities.Cols*q.Cols, func(head int) {
		rest, col, scores := a.probabilities.Row(head), head*width, make([]float32, k.Rows)
		for query, keys := range a.layout.Keys {
			band := func(m kernel.Mat) kernel.Rows { return kernel.Rows{Of: m, Index: keys, Col: col, Width: width} }
			p, dScores, dOut := rest[:len(keys)], scores[:len(keys)], dy.Row(query)[col:]
			rest = rest[len(keys):]
			band(v).Dots(dScores, dOut)
			mean := kernel.Dot(p, dScores)
			kernel.Product(dScores, dScores, p, 1)
			kernel.AddScaled(dScores, p, -mean)
			for i := 0; len(dIn) > 3 && i < len(keys); i++ {
				dIn[3].Data[int(a.layout.Buckets[query][i])*a.heads+head] += dScores[i]
			}
			if dq.Data != nil {
				band(k).Gather(dScores, dq.Row(query)[col:])
			}
			if dk.Data != nil {
				band(dk).Scatter(dScores, q.Row(query)[col:])
			}
			if dv.Data != nil {
				band(dv).Scatter(p, dOut)
			}
		}
	})
}
