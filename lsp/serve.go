// Package lsp is Reword's language server.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"reword/lsp/internal/wire"
	"reword/rewrite"
)

// Options configure a server.
type Options struct {
	// Version is the release, which the server tells the editor.
	Version string
	// Base and Model are folders that take the place of the settings "base" and "model".
	Base, Model string
}

// Serve speaks the Language Server Protocol on in and out, until the editor exits,
// in ends, or ctx is done. It then cancels running work and returns without waiting
// for it; a read from in may still be pending. An orderly end gives nil.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	return newServer(opts, func(o rewrite.Options) rewriter { return rewrite.New(o) }).serve(ctx, in, out)
}

// A server handles notifications one by one on the goroutine that reads them, so that
// changes apply in order. That goroutine never analyses, and never waits for the editor.
type server struct {
	protocol.UnimplementedServer
	options Options

	ctx    context.Context // ends with the session; for work that outlives a request
	stop   context.CancelCauseFunc
	conn   jsonrpc2.Conn
	client protocol.Client
	phase  phase        // of the reading goroutine alone
	can    capabilities // fixed by "initialize", before any other work starts

	documents *documents
	analyser  *analyser
	workspace *workspace
	watcher   *watcher
	engine    *engine
	preparer  preparer
	progress  progressTokens

	lastModelError atomic.Value // its message
}

type phase int

const (
	starting phase = iota
	running
	shutDown
)

func newServer(opts Options, newRewriter func(rewrite.Options) rewriter) *server {
	s := &server{options: opts, documents: newDocuments(), workspace: &workspace{}, preparer: preparer{restTime: restTime}}
	s.engine = newEngine(newRewriter, s.modelChanged)
	s.analyser = newAnalyser(opts, s.workspace)
	return s
}

func (s *server) serve(ctx context.Context, in io.Reader, out io.Writer) error {
	s.ctx, s.stop = context.WithCancelCause(ctx)
	defer s.stop(nil)
	conn := wire.Connect(in, out, wire.Events{TooLarge: s.skippedMessage, Ended: s.stop})
	s.conn, s.client = conn, protocol.ClientDispatcher(conn)
	s.watcher = startWatcher(s.ctx, s.settingsChanged)
	conn.Go(s.ctx, s.handler())

	select {
	case <-s.ctx.Done():
	case <-conn.Done():
		s.stop(conn.Err())
	}
	go s.engine.free()
	if err := context.Cause(s.ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// handler takes the place of protocol.NewServer, which runs notifications out of order,
// closes the connection when one fails, and gives a cancelled request the wrong code.
func (s *server) handler() jsonrpc2.Handler {
	generated := protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)
	dispatch := protocol.CancelHandler(func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		switch method := request.Method(); {
		case method == protocol.MethodExit:
		case method == protocol.MethodInitialize && s.phase == starting:
			return s.initialize(request.Params())
		case s.phase == starting:
			return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, `the first request must be "initialize"`)
		case s.phase == shutDown:
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
		case method == protocol.MethodInitialize:
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
		case method == protocol.MethodTextDocumentDidOpen:
			return nil, s.didOpen(request.Params())
		case method == protocol.MethodTextDocumentDidChange:
			s.didChange(request.Params())
			return nil, nil
		}
		return generated(ctx, request)
	})
	return func(pooled context.Context, request *jsonrpc2.Request) (result any, err error) {
		// A context derived from the library's pooled one may use it after it has been
		// recycled, and that panics on a goroutine where nothing can recover.
		ctx := context.WithValue(s.ctx, pooledKey{}, pooled)
		err = guard(func() error {
			result, err = dispatch(ctx, request)
			return err
		})
		if crash, ok := errors.AsType[*panicError](err); ok {
			go s.reportCrash(crash)
			err = jsonrpc2.NewError(jsonrpc2.InternalError, crash.Error())
		}
		switch {
		case !request.IsCall():
			return nil, nil // an error would close the connection
		case errors.Is(err, context.Canceled):
			return nil, protocol.ErrRequestCancelled
		}
		return result, err
	}
}

type pooledKey struct{}

// readOn lets later messages be read while the request behind ctx goes on. Call it at most once.
func readOn(ctx context.Context) {
	if pooled, ok := ctx.Value(pooledKey{}).(context.Context); ok {
		jsonrpc2.Async(pooled)
	}
}

// A panicError is a bug that cost one piece of work. It leaves out the panic's value,
// which may quote the writer's text.
type panicError struct{ kind, stack string }

func (*panicError) Error() string { return "internal error; the editor's log has the details" }

// guard runs work, and turns a panic into a *panicError.
func guard(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &panicError{kind: fmt.Sprintf("%T", value), stack: string(debug.Stack())}
		}
	}()
	return work()
}

// background runs work on a goroutine of its own.
func (s *server) background(work func()) {
	go func() {
		if crash, ok := errors.AsType[*panicError](guard(func() error { work(); return nil })); ok {
			s.reportCrash(crash)
		}
	}()
}
