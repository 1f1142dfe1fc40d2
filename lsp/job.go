package lsp

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"go.lsp.dev/protocol"

	"reword/rewrite"
)

// errDownloading ends a menu's rewrites. The writer has been told why.
var errDownloading = errors.New("the model is downloading")

// rewrite runs the model, unless the result is known. A download that this starts goes on
// if the caller stops waiting, which an editor does whenever the cursor moves. Unless it is
// patient, the caller stops as soon as there is a download: a menu cannot wait for minutes.
func (s *server) rewrite(ctx context.Context, o order, patient bool) (rewrite.Result, error) {
	if result, ok := s.engine.recall(o); ok {
		return result, nil
	}
	s.preparer.makeWayFor(o.key)
	var downloadStarted <-chan struct{}
	if !patient {
		downloadStarted = s.engine.downloadStarted()
	}
	j := &job{server: s, done: make(chan error), abandoned: make(chan struct{})}
	j.ctx, j.cancel = context.WithCancel(s.ctx)
	s.background(func() { j.run(o) })

	select {
	case err := <-j.done:
		return j.result, err
	case <-ctx.Done():
		j.abandon()
		return rewrite.Result{}, ctx.Err()
	case <-downloadStarted:
		if j.abandon(); !j.downloads.Load() {
			s.show(protocol.MessageTypeInfo, "the model is still downloading; rewrites will be offered when it is ready.")
		}
		return rewrite.Result{}, errDownloading
	}
}

// A job is one run of the model, with whatever it takes to get the model ready.
type job struct {
	server *server
	ctx    context.Context
	cancel context.CancelFunc

	downloads atomic.Bool
	preparing bool
	bar       *progressBar

	// The caller either takes the outcome from done or closes abandoned, so a failure is told once.
	done      chan error
	abandoned chan struct{}
	result    rewrite.Result
}

func (j *job) abandon() {
	close(j.abandoned)
	if !j.downloads.Load() {
		j.cancel()
	}
}

func (j *job) run(o order) {
	defer j.cancel()
	s := j.server
	err := guard(func() (err error) {
		j.result, err = s.engine.rewrite(j.ctx, o, j.progress)
		return err
	})
	j.bar.end()
	if err != nil && j.ctx.Err() != nil {
		err = j.ctx.Err()
	}
	select {
	case j.done <- err:
	case <-j.abandoned:
		switch {
		case !j.downloads.Load(), errors.Is(err, context.Canceled):
		case err == nil, errors.Is(err, rewrite.ErrTooLong):
			s.show(protocol.MessageTypeInfo, "the model is ready. Ask for the rewrite again.")
		default:
			s.showError(modelError(err))
		}
	}
}

func (j *job) progress(p rewrite.Progress) {
	if p.Download && !j.downloads.Swap(true) {
		j.server.show(protocol.MessageTypeInfo,
			"downloading the base model (about 1 GB), once. Findings and quick fixes work meanwhile, and your text stays on this machine.")
	}
	if !j.preparing {
		j.preparing = true
		j.bar = j.server.beginProgress(j.ctx, "Getting the model ready", j.cancel)
	}
	j.bar.report(p.Step, p.Done, p.Total)
}

func modelError(err error) error { return fmt.Errorf("cannot rewrite: %w", err) }
