package lsp

import (
	"context"
	"slices"
	"sync"

	"reword/analysis"
	"reword/rewrite"
)

// fakeModel stands in for the rewriter. It swaps a few fixed words.
type fakeModel struct {
	mu       sync.Mutex
	options  []rewrite.Options
	requests []rewrite.Request
	before   func(ctx context.Context, request rewrite.Request, progress func(rewrite.Progress)) error
	closed   chan struct{}
	missing  bool // it would have to be downloaded
}

var fakeSwaps = map[rewrite.Task]map[string]string{
	rewrite.Simplify:    {"utilize": "use", "Commence": "Start", "commence": "start"},
	rewrite.Formalize:   {"gonna": "going to"},
	rewrite.Restructure: {"Ann": "Bob", "Bob": "Ann", "follows": "leads"},
}

func (m *fakeModel) new(options rewrite.Options) rewriter {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.options = append(m.options, options)
	return m
}

func (m *fakeModel) Ready() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return !m.missing
}

func (m *fakeModel) Rewrite(ctx context.Context, request rewrite.Request) (rewrite.Result, error) {
	m.mu.Lock()
	m.requests = append(m.requests, request)
	before, progress := m.before, m.options[len(m.options)-1].Progress
	m.mu.Unlock()
	if before != nil {
		if err := before(ctx, request, progress); err != nil {
			return rewrite.Result{}, err
		}
	}
	sentence := &request.Document.Sentences[request.Sentence]
	suggestion := rewrite.Suggestion{Plain: sentence.Text}
	for _, word := range slices.Backward(sentence.Words) {
		if swap, ok := fakeSwaps[request.Task][word.Text]; ok {
			suggestion.Plain = suggestion.Plain[:word.At] + swap + suggestion.Plain[word.At+len(word.Text):]
			suggestion.Edits = slices.Insert(suggestion.Edits, 0, analysis.Edit{Span: word.Span, Text: swap})
		}
	}
	var reason string
	if request.Task == rewrite.Restructure {
		suggestion.Label, reason = "Turn around", "no other shape fits"
	}
	if suggestion.Edits == nil {
		return rewrite.Result{Reason: reason}, nil
	}
	return rewrite.Result{Suggestions: []rewrite.Suggestion{suggestion}}, nil
}

func (m *fakeModel) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed != nil {
		close(m.closed)
		m.closed = nil
	}
	return nil
}

func (m *fakeModel) runs() []rewrite.Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.requests
}

// onRewrite sets what happens at the start of each rewrite; an error ends it.
func (m *fakeModel) onRewrite(before func(context.Context, rewrite.Request, func(rewrite.Progress)) error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.before = before
}

func (m *fakeModel) tasksRun() (names []rewrite.Task) {
	for _, request := range m.runs() {
		names = append(names, request.Task)
	}
	return names
}

func (m *fakeModel) fail(err error) {
	m.onRewrite(func(context.Context, rewrite.Request, func(rewrite.Progress)) error { return err })
}

// A gate holds a rewrite until the test sends its outcome.
type gate struct {
	started   chan context.Context
	outcome   chan error
	cancelled chan struct{}
}

// hold stops the next rewrite, once it has reported some progress.
func (m *fakeModel) hold(reports ...rewrite.Progress) gate {
	g := gate{make(chan context.Context, 1), make(chan error), make(chan struct{})}
	m.onRewrite(func(ctx context.Context, _ rewrite.Request, progress func(rewrite.Progress)) error {
		m.onRewrite(nil)
		for _, p := range reports {
			progress(p)
		}
		g.started <- ctx
		select {
		case err := <-g.outcome:
			return err
		case <-ctx.Done():
			close(g.cancelled)
			return ctx.Err()
		}
	})
	return g
}

func downloaded(done, total int64) rewrite.Progress {
	return rewrite.Progress{Download: true, Done: done, Total: total}
}
