package model

import (
	"context"
	"errors"
	"math/rand/v2"

	"gorgonia.org/gorgonia"

	"reword/model/internal/graph"
)

// Example is something to learn from. Which fields count depends on the learner.
type Example struct {
	// Source and Target are as Base.Tokens gives them.
	Source, Target []int32
	// Words and Labels are for tagging. Labels is indexed by head, then by word.
	Words  Words
	Labels [][]int32
	// Composition, with Target, is for composing.
	Composition *Composition
}

// LearnerOptions shape a new adapter.
type LearnerOptions struct {
	Rank int
	// Scale multiplies the correction.
	Scale float64
	Seed  uint64
	// FrozenBlocks is how many of the encoder's first blocks get no correction, and so cost no backward pass.
	FrozenBlocks int
	// Dropout and Smoothing are the shares of each block's output that is dropped, and of each label that is spread.
	Dropout, Smoothing float64
	// Full makes every weight of the base learn, in place of corrections. WriteBase saves the result.
	Full bool
	// Tagging makes an adapter that labels words, and Composing one that writes from a bag and a shape.
	Tagging   *Tagging
	Composing *Composing
}

// objective is what an adapter learns to do.
type objective interface {
	loss(m t5, smoothing float32) graph.Node
	// load fills the graph's inputs. If it writes pieces, it returns the graph's targets and the pieces of the sources.
	load(base *Base, batch []Example) (wanted, read []int32, err error)
}

// Learner trains an adapter, or a whole base. One goroutine uses a base's learners at a time.
type Learner struct {
	base      *Base
	options   LearnerOptions
	objective objective
	rng       *rand.Rand

	corrections map[string]correction
	added       map[string]addedParam
	tuned       map[string]*graph.Param
	params      []*graph.Param
	solver      *graph.AdamW

	stepSeed  uint64
	shortlist []int32

	training, scoring lossGraph
}

type correction struct{ down, up *graph.Param }

// addedParam is a layer that the base lacks. The graph multiplies it by gain.
type addedParam struct {
	*graph.Param
	gain float32
}

type lossGraph struct {
	*graph.Graph
	loss graph.Node
}

// NewLearner starts an adapter whose corrections, at first, change nothing.
func NewLearner(base *Base, options LearnerOptions) (*Learner, error) {
	l := &Learner{
		base: base, options: options, objective: &writing{}, rng: rand.New(rand.NewPCG(options.Seed, 0)),
		corrections: map[string]correction{}, added: map[string]addedParam{}, tuned: map[string]*graph.Param{},
	}
	switch {
	case options.Full && (options.Tagging != nil || options.Composing != nil):
		return nil, errors.New("only a model that rewrites text can be trained whole")
	case options.Tagging != nil:
		l.objective = &labelling{Tagging: *options.Tagging}
	case options.Composing != nil:
		l.objective = newComposing(*options.Composing)
	}
	err := errors.Join(l.compile(&l.training, true), l.compile(&l.scoring, false))
	l.solver = graph.NewAdamW(l.params)
	return l, err
}

func (l *Learner) compile(into *lossGraph, training bool) (err error) {
	into.Graph, err = graph.Compile(func(g *graph.Graph) {
		a := adapting{frozen{base: l.base, g: g}, l, training}
		m := t5{Base: l.base, g: g, layers: a}
		if l.options.Full {
			m.layers = tuning{a}
		}
		if !training {
			into.loss = g.Keep(l.objective.loss(m, 0))
			return
		}
		into.loss = g.Keep(l.objective.loss(m, float32(l.options.Smoothing)))
		g.Differentiate(into.loss)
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

// Loss measures a batch without learning from it, and without dropout or smoothing.
func (l *Learner) Loss(ctx context.Context, batch []Example) (float64, error) {
	return l.run(ctx, l.scoring, batch)
}

// Steps is the number of steps taken, those before a restored checkpoint included.
func (l *Learner) Steps() int { return l.solver.Steps }

func (l *Learner) run(ctx context.Context, g lossGraph, batch []Example) (float64, error) {
	wanted, read, err := l.objective.load(l.base, batch)
	if err != nil {
		return 0, err
	}
	l.stepSeed = l.options.Seed<<32 + uint64(l.solver.Steps)
	if g == l.training && wanted != nil && l.shortlists() {
		l.drawShortlist(wanted, read)
	}
	if err := g.Run(ctx); err != nil {
		return 0, err
	}
	return float64(graph.Value(g.loss).Data[0]), nil
}
