package model

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"gorgonia.org/gorgonia"

	"reword/model/internal/graph"
	"reword/model/internal/kernel"
)

// Example is something to learn from: a source and its target, as Base.Tokens gives them, or words and their labels.
type Example struct {
	Source, Target []int32
	// Words and Labels are for tagging. Labels is indexed by head, then by word.
	Words  Words
	Labels [][]int32
}

// LearnerOptions shape a new adapter.
type LearnerOptions struct {
	Rank int
	// Scale multiplies the correction.
	Scale float64
	Seed  uint64
	// Tagging, if set, makes an adapter that labels words.
	Tagging *Tagging
}

// objective is what an adapter learns to do.
type objective interface {
	// loss builds the graph; dense applies a new layer that learns whole.
	loss(m t5, dense denseLayer) graph.Node
	load(base *Base, batch []Example) error
}

type denseLayer func(x graph.Node, name string, out, in int) graph.Node

// Learner trains an adapter over a frozen base. One goroutine uses a base's learners at a time.
type Learner struct {
	base      *Base
	rank      int
	scale     float32
	tagging   *Tagging
	objective objective
	rng       *rand.Rand

	layers map[string]learnedLayer
	head   map[string]*graph.Param
	params []*graph.Param
	solver *graph.AdamW

	training, scoring lossGraph
}

type learnedLayer struct{ down, up *graph.Param }

type lossGraph struct {
	*graph.Graph
	loss graph.Node
}

// NewLearner starts an adapter that, at first, changes nothing.
func NewLearner(base *Base, options LearnerOptions) (*Learner, error) {
	l := &Learner{
		base: base, rank: options.Rank, scale: float32(options.Scale), tagging: options.Tagging,
		objective: &writing{}, rng: rand.New(rand.NewPCG(options.Seed, 0)),
		layers: map[string]learnedLayer{}, head: map[string]*graph.Param{},
	}
	blocks := -1
	if l.tagging != nil {
		l.objective, blocks = &labelling{Tagging: *l.tagging}, l.tagging.Blocks
	}
	for _, spec := range base.config.tensors() {
		if spec.role == linearRole && (blocks < 0 || inFirstEncoderBlocks(spec.name, blocks)) {
			down := l.newParam(spec.name+".down", l.rank, spec.cols, 1)
			l.layers[spec.name] = learnedLayer{down, l.newParam(spec.name+".up", l.rank, spec.rows, 0)}
		}
	}
	err := errors.Join(l.compile(&l.training, true), l.compile(&l.scoring, false))
	l.solver = graph.NewAdamW(l.params)
	return l, err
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

func (l *Learner) compile(into *lossGraph, differentiate bool) (err error) {
	into.Graph, err = graph.Compile(func(g *graph.Graph) {
		m := t5{Base: l.base, g: g, linear: func(x graph.Node, layer string) graph.Node {
			return g.Adapted(x, l.base.weights[layer], l.layers[layer].down, l.layers[layer].up, l.scale)
		}}
		into.loss = g.Keep(l.objective.loss(m, func(x graph.Node, name string, out, in int) graph.Node {
			if l.head[name] == nil {
				l.head[name] = l.newParam(name, out, in, 1)
			}
			return g.Dense(x, l.head[name])
		}))
		if differentiate {
			g.Differentiate(into.loss)
		}
	})
	return err
}

// Step learns from one batch and returns its loss: the mean negative log probability of a target piece, or of a
// word's labels. After an error, the weights are as they were.
func (l *Learner) Step(ctx context.Context, batch []Example, rate float64) (float64, error) {
	loss, err := l.run(ctx, l.training, batch)
	if err != nil {
		return 0, err
	}
	params := make([]gorgonia.ValueGrad, len(l.params))
	for i, p := range l.params {
		params[i] = p
	}
	l.solver.Rate = rate
	return loss, l.solver.Step(params)
}

// Loss measures a batch without learning from it.
func (l *Learner) Loss(ctx context.Context, batch []Example) (float64, error) {
	return l.run(ctx, l.scoring, batch)
}

// Steps is the number of steps taken, those before a restored checkpoint included.
func (l *Learner) Steps() int { return l.solver.Steps }

func (l *Learner) run(ctx context.Context, g lossGraph, batch []Example) (float64, error) {
	if err := l.objective.load(l.base, batch); err != nil {
		return 0, err
	}
	if err := g.Run(ctx); err != nil {
		return 0, err
	}
	return float64(graph.Value(g.loss).Data[0]), nil
}
