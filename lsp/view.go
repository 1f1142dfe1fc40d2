package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"sort"
	"strings"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"reword/analysis"
)

// A view is a snapshot with all that analysis says about it.
type view struct {
	*snapshot
	settings analysis.Settings
	checker  *analysis.Checker
	document *analysis.Document // empty if the text is not prose, or cannot be read
	findings []analysis.Finding
	problems []error // to show to the writer
}

// sentencesAt returns the range of the sentences that a cursor or a selection touches.
func (v *view) sentencesAt(at analysis.Span) (first, after int) {
	sentences := v.document.Sentences
	first = sort.Search(len(sentences), func(i int) bool { return sentences[i].End >= at.Start })
	for first < len(sentences) && sentences[first].Start <= at.End && !touches(at, sentences[first].Span) {
		first++
	}
	for after = first; after < len(sentences) && touches(at, sentences[after].Span); {
		after++
	}
	if at.Start == at.End && after > first {
		first = after - 1 // a cursor between two sentences is in the second
	}
	return first, after
}

// sentencesToRewrite is sentencesAt, but a cursor on a bullet, an indent or the spaces
// that end a line means the sentence beside it.
func (v *view) sentencesToRewrite(at analysis.Span) (first, after int) {
	first, after = v.sentencesAt(at)
	if first < after || at.Start != at.End {
		return first, after
	}
	sentences := v.document.Sentences
	sameLine := func(from, to int) bool { return !strings.ContainsAny(v.document.Source[from:to], "\r\n") }
	switch {
	case first < len(sentences) && sameLine(at.Start, sentences[first].Start):
		return first, first + 1
	case first > 0 && sameLine(sentences[first-1].End, at.Start):
		return first - 1, first
	}
	return first, after
}

// findingsIn returns the findings of the sentences from first up to after.
func (v *view) findingsIn(first, after int) []analysis.Finding {
	from := sort.Search(len(v.findings), func(i int) bool { return v.findings[i].Sentence >= first })
	to := sort.Search(len(v.findings), func(i int) bool { return v.findings[i].Sentence >= after })
	return v.findings[from:to]
}

// findingsAt returns the findings that a cursor or a selection touches: words, then sentences.
func (v *view) findingsAt(at analysis.Span) []analysis.Finding {
	var words, sentences []analysis.Finding
	for _, f := range v.findingsIn(v.sentencesAt(at)) {
		switch {
		case !touches(at, f.Span):
		case f.Rule == analysis.RuleHardSentence:
			sentences = append(sentences, f)
		default:
			words = append(words, f)
		}
	}
	return append(words, sentences...)
}

// touches reports whether a selection overlaps a span, or a cursor is in it or at either end.
func touches(at, span analysis.Span) bool {
	if at.Start == at.End {
		return span.Start <= at.Start && at.Start <= span.End
	}
	return span.Start < at.End && at.Start < span.End
}

// An analyser makes views, one at a time, with the functions that "reword check" calls.
type analyser struct {
	options   Options
	workspace *workspace
	turn      chan struct{}

	mu       sync.Mutex
	checkers map[string]func() (*analysis.Checker, error) // by model folder
}

func newAnalyser(opts Options, w *workspace) *analyser {
	a := &analyser{options: opts, workspace: w, turn: make(chan struct{}, 1)}
	a.forgetCheckers()
	return a
}

func (a *analyser) forgetCheckers() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.checkers = map[string]func() (*analysis.Checker, error){}
}

func (a *analyser) checker(model string) (*analysis.Checker, error) {
	a.mu.Lock()
	load := a.checkers[model]
	if load == nil {
		load = sync.OnceValues(func() (*analysis.Checker, error) { return analysis.NewChecker(model) })
		a.checkers[model] = load
	}
	a.mu.Unlock()
	return load()
}

// analyse reads the settings afresh each time. That costs little beside parsing, and
// keeps them right even where the system cannot watch files.
func (a *analyser) analyse(s *snapshot) *view {
	v := &view{snapshot: s, document: &analysis.Document{}}
	format, ok := analysis.FormatOf(s.path, s.languageID)
	if !ok {
		return v
	}
	var err error
	if v.settings, err = analysis.SettingsFor(s.path, a.workspace.editorSettings()); err != nil {
		v.problems = append(v.problems, err)
	}
	v.settings.Base = cmp.Or(a.options.Base, v.settings.Base)
	v.settings.Model = cmp.Or(a.options.Model, v.settings.Model)
	if format.IsCode() && !v.settings.CheckComments {
		return v
	}
	if v.checker, err = a.checker(v.settings.Model); err != nil {
		v.problems = append(v.problems, fmt.Errorf("%w; findings come from the shipped tables", err))
		if v.checker, err = a.checker(""); err != nil {
			return v
		}
	}
	err = guard(func() error {
		// A report that leads to a panic is not used again.
		report, err := v.checker.Recheck(s.report.Swap(nil), s.text.String(), format, v.settings)
		if err == nil {
			s.report.Store(report)
			v.document, v.findings = report.Document, report.Findings
		}
		return err
	})
	if err != nil {
		v.problems = append(v.problems, fmt.Errorf("cannot check %s: %w", path.Base(s.key.Path()), err))
	}
	return v
}

var errNotOpen = errors.New("the document is not open")

// latestView returns the view of a document's latest text. However many requests wait
// here during fast typing, text that has already been replaced is never analysed.
func (s *server) latestView(ctx context.Context, key uri.URI) (*view, error) {
	if latest := s.documents.latest(key); latest != nil && latest.view.Load() != nil {
		return latest.view.Load(), nil
	}
	select {
	case s.analyser.turn <- struct{}{}:
		defer func() { <-s.analyser.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	latest := s.documents.latest(key)
	if latest == nil {
		return nil, errNotOpen
	}
	if latest.view.Load() == nil {
		latest.view.Store(s.analyser.analyse(latest))
	}
	return latest.view.Load(), nil
}

// viewAt starts a request about a range. It notes which text the range refers to, lets
// later messages be read, and follows the range into the latest text. The view is nil,
// with no error, if the document is not open.
func (s *server) viewAt(ctx context.Context, key uri.URI, r protocol.Range) (*view, analysis.Span, error) {
	asked := s.documents.latest(key)
	readOn(ctx)
	if asked == nil {
		return nil, analysis.Span{}, nil
	}
	v, err := s.latestView(ctx, key)
	if errors.Is(err, errNotOpen) {
		return nil, analysis.Span{}, nil
	} else if err != nil {
		return nil, analysis.Span{}, err
	}
	changes, ok := v.changesSince(asked.moment())
	if !ok {
		return nil, analysis.Span{}, protocol.ErrContentModified
	}
	start, end := asked.text.Offsets(r)
	return v, analysis.Span{Start: changes.Follow(start), End: changes.Follow(end)}, nil
}
