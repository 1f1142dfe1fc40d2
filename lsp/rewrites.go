package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"reword/analysis"
	"reword/rewrite"
)

const (
	maxSentences = 50  // in one selection
	maxChoices   = 3   // for one sentence and task
	maxTitle     = 600 // characters of new text in a title
)

// A rewriting answers one request for rewrites of the sentences from first up to after.
type rewriting struct {
	server       *server
	view         *view
	first, after int
	// wanted means that the writer must have come for a rewrite, not for a quick fix.
	wanted bool

	reason  string // why the model offered nothing, if it said
	tooLong bool
}

// A choice is one way to rewrite a sentence or a selection.
type choice struct {
	label, text string
	proposal    *proposal
}

func (c choice) title() string { return c.label + ": " + shorten(c.text, maxTitle) }

func (s *server) newRewriting(v *view, at analysis.Span, wanted bool) *rewriting {
	r := &rewriting{server: s, view: v, wanted: wanted}
	r.first, r.after = v.sentencesToRewrite(at)
	return r
}

func (r *rewriting) count() int { return r.after - r.first }

// choices runs the model.
func (r *rewriting) choices(ctx context.Context, t task) ([]choice, error) {
	switch {
	case r.count() == 0 || r.count() > maxSentences:
		return nil, nil
	case r.count() == 1:
		return r.sentence(ctx, t)
	}
	return r.selection(ctx, t)
}

// whyNone tells the writer why there were no choices.
func (r *rewriting) whyNone() string {
	switch {
	case r.count() == 0:
		return "there is no sentence here to rewrite."
	case r.count() > maxSentences:
		return fmt.Sprintf("select at most %d sentences to rewrite; this selection has %d.", maxSentences, r.count())
	case r.tooLong:
		return "a sentence is too long for the model to rewrite. Split it, and ask again."
	case r.reason != "" && r.count() == 1:
		return "no suggestion: " + strings.TrimSuffix(r.reason, ".") + "."
	}
	return "found no better wording."
}

func (r *rewriting) suggest(ctx context.Context, t task, index int) ([]rewrite.Suggestion, error) {
	result, err := r.server.rewrite(ctx, r.view.order(t, index), r.wanted)
	if errors.Is(err, rewrite.ErrTooLong) {
		r.tooLong = true
		return nil, nil
	}
	r.reason = cmp.Or(r.reason, result.Reason)
	return result.Suggestions[:min(len(result.Suggestions), maxChoices)], err
}

func (r *rewriting) revise(t task, index int, edits []analysis.Edit) revision {
	if t.name == rewrite.Restructure {
		return r.view.revise(index, edits)
	}
	return r.view.revise(index, separate(r.view.document.Source, edits)...)
}

// sentence offers each suggestion as a choice.
func (r *rewriting) sentence(ctx context.Context, t task) ([]choice, error) {
	suggestions, err := r.suggest(ctx, t, r.first)
	var choices []choice
	for _, s := range suggestions {
		choices = append(choices, choice{cmp.Or(s.Label, t.verb), s.Plain, r.view.propose(r.revise(t, r.first, s.Edits))})
	}
	return choices, err
}

// selection offers the best suggestion for each sentence, all as one edit and so one undo step.
func (r *rewriting) selection(ctx context.Context, t task) ([]choice, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	bar := r.server.beginProgress(ctx, t.verb, cancel)
	defer bar.end()

	v := r.view
	var revisions []revision
	var texts []string
	label := t.verb
	for i := r.first; i < r.after; i++ {
		sentence := v.document.Sentences[i]
		flagged := t.mends(v.findingsIn(i, i+1))
		// A sweep leaves other people's words and the writer's exceptions alone.
		exempt := sentence.Quoted && !v.settings.CheckQuotes || v.document.Ignored(t.rules[0], sentence.Span)
		if !flagged && (exempt || !r.wanted) {
			continue
		}
		bar.report(fmt.Sprintf("sentence %d of %d", i-r.first+1, r.count()), int64(i-r.first), int64(r.count()))
		suggestions, err := r.suggest(ctx, t, i)
		if err != nil {
			return nil, err
		}
		if len(suggestions) > 0 {
			best := suggestions[0]
			revisions, texts, label = append(revisions, r.revise(t, i, best.Edits)), append(texts, best.Plain), cmp.Or(best.Label, t.verb)
		}
	}
	if len(revisions) == 0 {
		return nil, nil
	} else if len(revisions) > 1 {
		label = fmt.Sprintf("%s %d sentences", t.verb, len(revisions))
	}
	return []choice{{label, strings.Join(texts, " "), v.propose(revisions...)}}, nil
}
