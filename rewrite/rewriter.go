package rewrite

import (
	"context"
	"runtime"
	"strings"

	"reword/analysis"
	"reword/model"
	"reword/rewrite/synpg"
	"reword/rewrite/syntax"
	"reword/rewrite/trust"
)

// Options say where the model is.
type Options struct {
	// Base is a folder that holds a base model, or "" for the one that the shipped adapters need.
	Base string
	// Model is a folder from "reword train", or "". A task that it lacks uses the shipped adapter.
	Model string
	// Progress, if set, hears of the slow steps of the first use.
	Progress func(Progress)
}

// Progress reports a slow step, in bytes.
type Progress struct {
	Step        string
	Download    bool
	Done, Total int64
}

// Rewriter holds the model. It is safe for concurrent use.
type Rewriter struct {
	options Options

	turn      chan struct{} // guards the rest
	checker   *analysis.Checker
	adapters  map[Task]*model.Adapter
	base      *model.Base
	known     map[Task]knowledge
	generator *model.Generator
	verifying *model.Generator
	parser    *syntax.Parser
	writer    *synpg.Writer
	expander  *synpg.Expander
	// restructuring says which kind of rewrite the graphs last served.
	restructuring bool
}

// New returns a Rewriter that loads nothing until its first rewrite.
func New(options Options) *Rewriter {
	return &Rewriter{options: options, turn: make(chan struct{}, 1), adapters: map[Task]*model.Adapter{}, known: map[Task]knowledge{}}
}

func (r *Rewriter) takeTurn(ctx context.Context) error {
	select {
	case r.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *Rewriter) endTurn() { <-r.turn }

// Close frees the model. A later Rewrite loads it again.
func (r *Rewriter) Close() (err error) {
	r.turn <- struct{}{}
	defer r.endTurn()
	if r.base != nil {
		err = r.base.Close()
	}
	r.checker, r.base = nil, nil
	r.dropGraphs()
	clear(r.adapters)
	clear(r.known)
	return err
}

// dropGraphs frees the buffers and caches, which stay as large as the longest sentence made them.
func (r *Rewriter) dropGraphs() {
	r.generator, r.verifying, r.parser, r.writer, r.expander = nil, nil, nil, nil, nil
	runtime.GC() // so that the next graphs take the same memory
}

// load reads the small files first, so that a mistake in them shows before a long download.
func (r *Rewriter) load(ctx context.Context, task Task) (adapter *model.Adapter, err error) {
	if r.checker == nil {
		if r.checker, err = analysis.NewChecker(r.options.Model); err != nil {
			return nil, err
		}
	}
	if adapter = r.adapters[task]; adapter == nil {
		if adapter, err = OpenAdapter(r.options.Model, task); err != nil {
			return nil, err
		}
		r.adapters[task] = adapter
	}
	if r.base == nil {
		if id, pinned := model.PinnedBase(r.options.Base); pinned {
			if err := adapter.TrainedOn(id); err != nil {
				return nil, err
			}
		}
		if r.base, err = model.OpenBase(ctx, r.options.Base, r.report); err != nil {
			return nil, err
		}
	}
	return adapter, nil
}

func (r *Rewriter) report(step string, done, total int64) {
	if r.options.Progress != nil {
		r.options.Progress(Progress{step, strings.HasPrefix(step, model.Downloading), done, total})
	}
}

// knowledge is what a style adapter holds beside its weights.
type knowledge struct {
	swaps    trust.Swaps
	glossary trust.Glossary
}

func (r *Rewriter) knowledgeOf(ctx context.Context, task Task) (knowledge, error) {
	adapter, err := r.load(ctx, task)
	if _, read := r.known[task]; err == nil && !read {
		r.known[task] = knowledge{trust.ReadSwaps(adapter.Info.Swaps), trust.ReadGlossary(adapter.Info.Glossary)}
	}
	return r.known[task], err
}

func (r *Rewriter) theGenerator() (_ *model.Generator, err error) {
	if r.generator == nil {
		r.generator, err = model.NewGenerator(r.base)
	}
	return r.generator, err
}
