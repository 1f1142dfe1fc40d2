package lsp

import (
	"context"
	"runtime/debug"
	"sync"
	"time"

	"reword/rewrite"
)

const (
	// idleTime is how long an unused model keeps its memory.
	idleTime = 3 * time.Minute
	// With a model, most of the heap is floats, which cost the collector nothing to mark.
	// Without one, collecting so often would double the cost of a keystroke.
	modelGCPercent, usualGCPercent = 10, 100
)

// rewriter is what the server needs of *rewrite.Rewriter.
type rewriter interface {
	Ready() bool
	Rewrite(context.Context, rewrite.Request) (rewrite.Result, error)
	Close() error
}

// An engine owns the model. It runs one rewrite at a time, as each uses every core,
// and holds one model at a time, as each takes hundreds of megabytes.
type engine struct {
	newRewriter func(rewrite.Options) rewriter
	onState     func(modelState)
	idleTime    time.Duration
	results

	turn       chan struct{} // guards the next six fields
	rewriter   rewriter
	folders    modelFolders
	idle       *time.Timer
	loaded     bool
	state      modelState
	onProgress func(rewrite.Progress) // of the rewrite that is running

	mu          sync.Mutex
	downloading chan struct{} // closed while that rewrite downloads the model
}

type modelFolders struct{ base, model string }

// A modelState is the parameters of the notification $/reword/model.
type modelState struct {
	State   string `json:"state"`
	Percent uint32 `json:"percent,omitzero"`
}

const (
	stateUnloaded    = "unloaded"
	stateDownloading = "downloading"
	stateLoading     = "loading"
	stateReady       = "ready"
)

func newEngine(newRewriter func(rewrite.Options) rewriter, onState func(modelState)) *engine {
	return &engine{
		newRewriter: newRewriter,
		onState:     onState,
		idleTime:    idleTime,
		turn:        make(chan struct{}, 1),
		state:       modelState{State: stateUnloaded},
		downloading: make(chan struct{}),
	}
}

func (e *engine) rewrite(ctx context.Context, o order, onProgress func(rewrite.Progress)) (rewrite.Result, error) {
	select {
	case e.turn <- struct{}{}:
		defer e.endTurn()
	case <-ctx.Done():
		return rewrite.Result{}, ctx.Err()
	}
	e.open(o.key.folders)
	e.onProgress = onProgress
	return e.run(ctx, o)
}

// prepare leaves a result to recall, if the model is free and on this machine.
func (e *engine) prepare(ctx context.Context, o order) {
	select {
	case e.turn <- struct{}{}:
		defer e.endTurn()
	default:
		return
	}
	if e.open(o.key.folders); e.rewriter.Ready() {
		_, _ = e.run(ctx, o) // a writer who asks will hear of the failure
	}
}

func (e *engine) open(folders modelFolders) {
	if e.rewriter == nil || folders != e.folders {
		e.closeRewriter()
		e.folders = folders
		e.rewriter = e.newRewriter(rewrite.Options{Base: folders.base, Model: folders.model, Progress: e.progress})
		e.idle = time.AfterFunc(e.idleTime, e.free)
	}
	e.idle.Stop()
}

func (e *engine) run(ctx context.Context, o order) (rewrite.Result, error) {
	if result, ok := e.recall(o); ok {
		return result, nil // the turn before this one made it
	}
	if !e.loaded {
		debug.SetGCPercent(modelGCPercent)
		e.setState(modelState{State: stateLoading})
	}
	result, err := e.rewriter.Rewrite(ctx, o.Request)
	if err == nil {
		e.loaded = true
		e.remember(o, result)
	}
	return result, err
}

func (e *engine) endTurn() {
	e.onProgress = nil
	e.mu.Lock()
	if isClosed(e.downloading) {
		e.downloading = make(chan struct{})
	}
	e.mu.Unlock()
	if e.loaded {
		e.setState(modelState{State: stateReady})
	} else {
		e.setState(modelState{State: stateUnloaded})
	}
	if e.rewriter != nil {
		e.idle.Reset(e.idleTime)
	}
	<-e.turn
}

func (e *engine) setState(state modelState) {
	if state != e.state {
		e.state = state
		e.onState(state)
	}
}

func (e *engine) progress(p rewrite.Progress) {
	if e.onProgress == nil {
		return
	}
	e.onProgress(p)
	if !p.Download {
		e.setState(modelState{stateLoading, percent(p.Done, p.Total)})
		return
	}
	e.setState(modelState{stateDownloading, percent(p.Done, p.Total)})
	if !isClosed(e.downloading) {
		close(e.downloading)
	}
}

// downloadStarted returns a channel that is closed if a download is running, or when one starts.
func (e *engine) downloadStarted() <-chan struct{} {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.downloading
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// free gives back the model's memory. The next rewrite loads it again, so results are
// forgotten too: the adapter may have been trained further by then.
func (e *engine) free() {
	e.turn <- struct{}{}
	defer e.endTurn()
	if e.rewriter != nil {
		e.closeRewriter()
		e.forget()
		debug.SetGCPercent(usualGCPercent)
		debug.FreeOSMemory()
	}
}

func (e *engine) closeRewriter() {
	if e.rewriter != nil {
		e.idle.Stop()
		_ = guard(e.rewriter.Close) // it only reads files, so a failure loses nothing
		e.rewriter, e.loaded = nil, false
	}
}
