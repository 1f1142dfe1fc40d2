package main

import (
	"context"

	"reword/rewrite"
	"reword/rewrite/syntax"
)

type rewriter interface {
	Rewrite(context.Context, rewrite.Request) (rewrite.Result, error)
	Parse(context.Context, []string) (*syntax.Tree, error)
	Guard(ctx context.Context, source, rewrite string) (reason string, err error)
	Close() error
}

// openRewriter is a variable so that tests can run the commands without a model.
var openRewriter = func(options rewrite.Options) rewriter { return rewrite.New(options) }

// An engine keeps one model in memory, though settings may name another for each file.
type engine struct {
	status      *status
	base, model string
	rewriter    rewriter
}

func (e *engine) with(base, model string) rewriter {
	if e.rewriter == nil || base != e.base || model != e.model {
		e.close()
		e.base, e.model = base, model
		e.rewriter = openRewriter(rewrite.Options{Base: base, Model: model, Progress: e.showProgress})
	}
	return e.rewriter
}

func (e *engine) showProgress(p rewrite.Progress) { e.status.loading(p.Step, p.Done, p.Total) }

func (e *engine) close() {
	if e.rewriter != nil {
		_ = e.rewriter.Close() // it holds nothing unsaved
	}
}
