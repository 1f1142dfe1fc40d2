package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"go.lsp.dev/protocol"

	"reword/analysis"
	"reword/rewrite"
)

// A task is one kind of rewrite that the server offers.
type task struct {
	name  rewrite.Task
	kind  protocol.CodeActionKind
	verb  string   // starts an action's title
	rules []string // the findings that it mends
}

var tasks = []task{
	{rewrite.Simplify, "refactor.rewrite.simplify", "Simplify", []string{analysis.RuleComplexWord, analysis.RuleHardSentence}},
	{rewrite.Formalize, "refactor.rewrite.formalize", "Formalize", []string{analysis.RuleInformalWord}},
}

// mends reports whether the task has something to mend among some findings.
func (t task) mends(findings []analysis.Finding) bool {
	return slices.ContainsFunc(findings, func(f analysis.Finding) bool { return slices.Contains(t.rules, f.Rule) })
}

// A resultKey holds all that a rewrite depends on, but not the sentence's place, so a
// result outlives changes elsewhere. The edits kept under it count from the sentence's start.
type resultKey struct {
	task         rewrite.Task
	folders      modelFolders
	session      int
	source, text string
	words        string
}

func (v *view) request(t task, index int) (rewrite.Request, resultKey) {
	request := rewrite.Request{Task: t.name, Document: v.document, Sentence: index, Avoid: v.settings.Ban, Keep: v.settings.Allow}
	for _, f := range v.findingsIn(index, index+1) {
		if f.Rule != analysis.RuleHardSentence && slices.Contains(t.rules, f.Rule) {
			request.Flagged = append(request.Flagged, f.Plain)
		}
	}
	// What comes just before a sentence decides what must be escaped at its start.
	const lead = 4
	sentence := v.document.Sentences[index]
	return request, resultKey{
		task: t.name, folders: foldersOf(v.settings), session: v.session,
		source: strings.Clone(v.document.Source[max(0, sentence.Start-lead):sentence.End]),
		text:   strings.Clone(sentence.Text),
		words:  fmt.Sprintf("%q %q %q", request.Flagged, request.Avoid, request.Keep),
	}
}

// readySuggestions returns what an earlier rewrite of a sentence gave. It never runs the model.
func (s *server) readySuggestions(v *view, t task, index int) ([]rewrite.Suggestion, bool) {
	_, key := v.request(t, index)
	suggestions, ok := s.engine.recall(key)
	return moveSuggestions(suggestions, v.document.Sentences[index].Start), ok
}

func moveSuggestions(suggestions []rewrite.Suggestion, by int) []rewrite.Suggestion {
	moved := slices.Clone(suggestions)
	for i := range moved {
		moved[i].Edits = moveEdits(moved[i].Edits, by)
	}
	return moved
}

// errExplained ends a request's rewrites when the writer has been told why, or asked for it.
var errExplained = errors.New("no rewrite")

// suggest rewrites a sentence. A download that this starts goes on if the caller stops
// waiting, which an editor does whenever the cursor moves. Unless it is patient,
// the caller stops as soon as there is a download: a menu cannot wait for minutes.
func (s *server) suggest(ctx context.Context, v *view, t task, index int, patient bool) ([]rewrite.Suggestion, error) {
	if suggestions, ok := s.readySuggestions(v, t, index); ok {
		return suggestions, nil
	}
	var downloadStarted <-chan struct{}
	if !patient {
		downloadStarted = s.engine.downloadStarted()
	}
	j := &job{server: s, done: make(chan struct{})}
	j.ctx, j.cancel = context.WithCancel(s.ctx)
	s.background(func() { j.run(v, t, index) })

	select {
	case <-j.done:
		return j.suggestions, j.err
	case <-ctx.Done():
		j.abandon()
		return nil, ctx.Err()
	case <-downloadStarted:
		if j.abandon(); !j.downloads.Load() {
			s.show(protocol.MessageTypeInfo, "the model is still downloading; rewrites will be offered when it is ready.")
		}
		return nil, errExplained
	}
}

// A job is one run of the model, with whatever it takes to get the model ready.
type job struct {
	server *server
	ctx    context.Context
	cancel context.CancelFunc

	downloads, abandoned atomic.Bool
	preparing            bool
	bar                  *progressBar

	done        chan struct{} // closed once the next two are set
	suggestions []rewrite.Suggestion
	err         error
}

func (j *job) abandon() {
	j.abandoned.Store(true)
	if !j.downloads.Load() {
		j.cancel()
	}
}

func (j *job) run(v *view, t task, index int) {
	defer close(j.done)
	defer j.cancel()
	s := j.server
	j.err = guard(func() error {
		request, key := v.request(t, index)
		result, err := s.engine.rewrite(j.ctx, key.folders, request, j.progress)
		if err == nil {
			j.suggestions = result.Suggestions
			s.engine.remember(key, moveSuggestions(result.Suggestions, -v.document.Sentences[index].Start))
		}
		return err
	})
	j.bar.end()
	switch {
	case j.err != nil && j.ctx.Err() != nil:
		j.err = errExplained
	case !j.downloads.Load():
	case j.err != nil && !errors.Is(j.err, rewrite.ErrTooLong):
		s.showError(modelError(j.err)) // here, since nobody may be waiting
		j.err = errExplained
	case j.abandoned.Load():
		s.show(protocol.MessageTypeInfo, "the model is ready. Ask for the rewrite again.")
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
