package model

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"reword/model/internal/graph"
	"reword/model/internal/kernel"
)

// markGain lets a table of marks, whose values must rival the base's, learn at the rate of the other weights.
const markGain = 10

// adapting is a frozen base with corrections that learn. Each is made when a graph first uses it.
type adapting struct {
	frozen
	*Learner
	training bool
}

func (a adapting) linear(x graph.Node, layer string) graph.Node {
	w := a.frozen.base.linearWeights(layer)
	var block int
	if _, err := fmt.Sscanf(layer, encoder+".block.%d", &block); err == nil && block < a.options.FrozenBlocks {
		return a.g.Linear(x, w)
	}
	if a.corrections[layer].down == nil {
		down := a.newParam(layer+".down", a.options.Rank, w.In, 1)
		a.corrections[layer] = correction{down, a.newParam(layer+".up", a.options.Rank, w.Out, 0)}
	}
	return a.g.Adapted(x, w, a.corrections[layer].down, a.corrections[layer].up, float32(a.options.Scale))
}

func (a adapting) head(x graph.Node, table string) graph.Node {
	if !a.training || !a.shortlists() {
		return a.frozen.head(x, table)
	}
	return a.g.Shortlisted(x, a.frozen.base.weights[table], &a.shortlist)
}

func (a adapting) dropout(x graph.Node) graph.Node {
	if !a.training || a.options.Dropout == 0 {
		return x
	}
	return a.g.Dropout(x, a.options.Dropout, &a.stepSeed)
}

func (a adapting) dense(x graph.Node, name string, out, in int) graph.Node {
	return a.g.Dense(x, a.addedParam(name, out, in, 1))
}

func (a adapting) marks(lists *[][]int32, name string, rows int, size float32) graph.Node {
	return a.g.Sums(a.g.Param(a.addedParam(name, rows, a.frozen.base.config.Width, markGain*size)), lists, markGain*size)
}

// tuning is a base whose every weight learns.
type tuning struct{ adapting }

func (t tuning) embed(tokens *[]int32) graph.Node {
	return t.g.Select(t.g.Param(t.baseParam(embeddingName)), tokens)
}

func (t tuning) linear(x graph.Node, layer string) graph.Node {
	return t.g.Dense(x, t.baseParam(layer))
}

func (t tuning) head(x graph.Node, table string) graph.Node { return t.linear(x, table) }

func (t tuning) norm(x graph.Node, name string) graph.Node {
	return t.g.Gain(plainNorm(t.g, t.frozen.base.config, x), t.baseParam(name))
}

func (t tuning) attention(q, k, v graph.Node, layout *graph.Layout, bias string) graph.Node {
	if bias == "" {
		return t.frozen.attention(q, k, v, layout, bias)
	}
	return t.g.LearnedAttention(q, k, v, layout, t.frozen.base.config.Heads, t.baseParam(bias))
}

// newParam starts from uniform noise of the given gain, or from zero.
func (l *Learner) newParam(name string, rows, cols int, gain float64) *graph.Param {
	p := &graph.Param{Name: name, Mat: kernel.NewMat(rows, cols)}
	for i := 0; gain != 0 && i < len(p.Data); i++ {
		p.Data[i] = float32(gain * (2*l.rng.Float64() - 1) / math.Sqrt(float64(cols)))
	}
	l.params = append(l.params, p)
	return p
}

func (l *Learner) addedParam(name string, rows, cols int, gain float32) *graph.Param {
	if l.added[name].Param == nil {
		l.added[name] = addedParam{l.newParam(name, rows, cols, 1), gain}
	}
	return l.added[name].Param
}

func (l *Learner) baseParam(name string) *graph.Param {
	if l.tuned[name] == nil {
		p := &graph.Param{Name: name}
		if small := l.base.small[name]; small != nil {
			p.Mat = kernel.Mat{Rows: small.Rows, Cols: small.Cols, Data: slices.Clone(small.Data)}
		} else {
			p.Mat = l.base.weights[name].Floats()
		}
		l.tuned[name], l.params = p, append(l.params, p)
	}
	return l.tuned[name]
}

// An adapter's loss is over the commonest pieces, the batch's own and a few at random: the rest hold next to no
// probability, and are a sixth of the work. A vocabulary lists its pieces by frequency.
const commonPieces, randomPieces = 3000, 700

func (l *Learner) shortlists() bool {
	return !l.options.Full && l.options.Smoothing == 0 && l.base.config.Vocabulary > 3*commonPieces
}

// drawShortlist renumbers wanted as columns of a new shortlist, which also holds the pieces that were read.
func (l *Learner) drawShortlist(wanted, read []int32) {
	random, drawn := rand.New(rand.NewPCG(l.stepSeed, 0)), rowRange(0, commonPieces)
	for range randomPieces {
		drawn = append(drawn, random.Int32N(int32(l.base.config.Vocabulary)))
	}
	l.shortlist = slices.Compact(slices.Sorted(slices.Values(slices.Concat(drawn, wanted, read))))
	for i, piece := range wanted {
		column, _ := slices.BinarySearch(l.shortlist, piece)
		wanted[i] = int32(column)
	}
}
