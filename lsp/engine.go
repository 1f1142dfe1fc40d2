package lsp

import (
	"context"
	"runtime/debug"
	"sync"
	"time"

	"reword/analysis"
	"reword/rewrite"
)

const (
	idleTime      = 5 * time.Minute // after which the model's memory is given back
	maxRemembered = 256             // results
)

// rewriter is what the server needs of *rewrite.Rewriter.
type rewriter interface {
	Rewrite(context.Context, rewrite.Request) (rewrite.Result, error)
	Close() error
}

// An engine owns the model. It runs one rewrite at a time, as each uses every core,
// and holds one model at a time, as each takes hundreds of megabytes.
type engine struct {
	newRewriter func(rewrite.Options) rewriter
	idleTime    time.Duration

	turn     chan struct{} // guards the next three fields
	rewriter rewriter
	folders  modelFolders
	idle     *time.Timer

	mu          sync.Mutex
	onProgress  func(rewrite.Progress) // of the rewrite that is running
	downloading chan struct{}          // closed while that rewrite downloads the model
	results     map[resultKey][]rewrite.Suggestion
}

type modelFolders struct{ base, model string }

func foldersOf(s analysis.Settings) modelFolders { return modelFolders{s.Base, s.Model} }

func newEngine(newRewriter func(rewrite.Options) rewriter) *engine {
	return &engine{
		newRewriter: newRewriter,
		idleTime:    idleTime,
		turn:        make(chan struct{}, 1),
		downloading: make(chan struct{}),
		results:     map[resultKey][]rewrite.Suggestion{},
	}
}

func (e *engine) rewrite(ctx context.Context, folders modelFolders, request rewrite.Request, onProgress func(rewrite.Progress)) (rewrite.Result, error) {
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return rewrite.Result{}, ctx.Err()
	}
	if e.rewriter == nil || folders != e.folders {
		e.closeRewriter()
		e.folders = folders
		e.rewriter = e.newRewriter(rewrite.Options{Base: folders.base, Model: folders.model, Progress: e.progress})
		e.idle = time.AfterFunc(e.idleTime, e.free)
	}
	e.idle.Stop()
	defer e.idle.Reset(e.idleTime)
	e.listen(onProgress)
	defer e.listen(nil)
	return e.rewriter.Rewrite(ctx, request)
}

func (e *engine) listen(onProgress func(rewrite.Progress)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.onProgress = onProgress
	if isClosed(e.downloading) {
		e.downloading = make(chan struct{})
	}
}

func (e *engine) progress(p rewrite.Progress) {
	e.mu.Lock()
	onProgress, downloading := e.onProgress, e.downloading
	e.mu.Unlock()
	if onProgress == nil {
		return
	}
	onProgress(p)
	if p.Download && !isClosed(downloading) {
		close(downloading)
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
	defer func() { <-e.turn }()
	if e.rewriter == nil {
		return
	}
	e.closeRewriter()
	e.mu.Lock()
	clear(e.results)
	e.mu.Unlock()
	debug.FreeOSMemory()
}

func (e *engine) closeRewriter() {
	if e.rewriter != nil {
		e.idle.Stop()
		_ = guard(e.rewriter.Close) // it only reads files, so a failure loses nothing
		e.rewriter = nil
	}
}

func (e *engine) remember(key resultKey, suggestions []rewrite.Suggestion) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.results) >= maxRemembered {
		clear(e.results)
	}
	e.results[key] = suggestions
}

func (e *engine) recall(key resultKey) ([]rewrite.Suggestion, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	suggestions, ok := e.results[key]
	return suggestions, ok
}
