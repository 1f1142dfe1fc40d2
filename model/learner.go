package model

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"gorgonia.org/gorgonia"

	"reword/model/internal/graph"
	"reword/model/internal/kernel"
	"reword/model/internal/tokenizer"
)

// Example is a pair to learn from, as Base.Tokens gives its sides.
type Example struct{ Source, Target []int32 }

// LearnerOptions shape a new adapter.
type LearnerOptions struct {
	Rank int
	// Scale multiplies the correction.
	Scale float64
	Seed  uint64
}

// Learner trains an adapter over a frozen base. One goroutine uses a base's learners at a time.
type Learner struct {
	base   *Base
	scale  float32
	layers map[string]learnedLayer
	params []*graph.Param
	solver *graph.AdamW

	sources, targets  sequences
	labels            []int32
	training, scoring lossGraph
}

type learnedLayer struct{ down, up *graph.Param }

type lossGraph struct {
	*graph.Graph
	loss graph.Node
}

// NewLearner starts an adapter that, at first, changes nothing.
func NewLearner(base *Base, options LearnerOptions) (*Learner, error) {
	l := &Learner{base: base, scale: float32(options.Scale), layers: map[string]learnedLayer{}}
	rng := rand.New(rand.NewPCG(options.Seed, 0))
	for _, spec := range base.config.tensors() {
		if spec.role != linearRole {
			continue
		}
		down := &graph.Param{Name: spec.name + ".down", Mat: kernel.NewMat(options.Rank, spec.cols)}
		up := &graph.Param{Name: spec.name + ".up", Mat: kernel.NewMat(options.Rank, spec.rows)}
		for i := range down.Data {
			down.Data[i] = float32((2*rng.Float64() - 1) / math.Sqrt(float64(spec.cols)))
		}
		l.layers[spec.name] = learnedLayer{down, up}
		l.params = append(l.params, down, up)
	}
	l.solver = graph.NewAdamW(l.params)
	return l, errors.Join(l.compile(&l.training, true), l.compile(&l.scoring, false))
}

func (l *Learner) compile(into *lossGraph, differentiate bool) (err error) {
	into.Graph, err = graph.Compile(func(g *graph.Graph) {
		m := t5{Base: l.base, g: g, linear: func(x graph.Node, layer string) graph.Node {
			return g.Adapted(x, l.base.weights[layer], l.layers[layer].down, l.layers[layer].up, l.scale)
		}}
		encoded := m.encode(&l.sources)
		logits := m.decode(&l.targets, m.linear, func(layer string) graph.Node { return m.linear(encoded, layer) })
		into.loss = g.Keep(g.CrossEntropy(logits, &l.labels))
		if differentiate {
			g.Differentiate(into.loss)
		}
	})
	return err
}

// Step learns from one batch and returns its loss: the mean negative log probability of a target piece.
// After an error, the weights are as they were.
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
	l.sources.reset()
	l.targets.reset()
	l.labels = l.labels[:0]
	for _, example := range batch {
		if max(len(example.Source), len(example.Target)) > MaxTokens {
			return 0, ErrTooLong
		}
		source := l.sources.addSource(l.base.positions, example.Source)
		path, previous := rowRange(len(l.labels), len(example.Target)), int32(tokenizer.Pad)
		for i, token := range example.Target {
			l.targets.addTarget(l.base.positions, previous, path[:i+1], source)
			previous = token
		}
		l.labels = append(l.labels, example.Target...)
	}
	if err := g.Run(ctx); err != nil {
		return 0, err
	}
	return float64(graph.Value(g.loss).Data[0]), nil
}
