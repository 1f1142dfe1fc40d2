package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"reword/analysis"
	"reword/rewrite"
)

const (
	maxSentences = 50  // in one selection
	maxChoices   = 3   // for one sentence and task
	maxTitle     = 600 // characters of new text in a title
)

// A rewriting answers one request for rewrites.
type rewriting struct {
	server *server
	view   *view
	// alone means that the menu has nothing else, so the writer must have come for a rewrite.
	alone   bool
	tooLong bool
}

// rewriteOffers runs the model on the sentences at a cursor or in a selection, and tells
// the writer what went wrong, if anything.
func (s *server) rewriteOffers(ctx context.Context, v *view, at analysis.Span, only kindFilter, alone bool) []offer {
	wanted := slices.DeleteFunc(slices.Clone(tasks), func(t task) bool { return !only.allows(t.kind) })
	first, after := v.sentencesToRewrite(at)
	if len(wanted) == 0 || first == after {
		return nil
	}
	// A menu of everything would be slow to open with every task in it.
	findings := v.findingsIn(first, after)
	if useful := slices.DeleteFunc(slices.Clone(wanted), func(t task) bool { return !t.mends(findings) }); len(only) == 0 && len(useful) > 0 {
		wanted = useful
	}
	if after-first > maxSentences {
		if alone {
			s.show(protocol.MessageTypeWarning, fmt.Sprintf("select at most %d sentences to rewrite; this selection has %d.", maxSentences, after-first))
		}
		return nil
	}

	r := &rewriting{server: s, view: v, alone: alone}
	var offers []offer
	var err error
	for _, t := range wanted {
		var more []offer
		if after-first == 1 {
			more, err = r.sentence(ctx, t, first)
		} else {
			more, err = r.selection(ctx, t, first, after)
		}
		if offers = append(offers, more...); err != nil {
			break
		}
	}
	if ctx.Err() == nil {
		r.explain(err, len(offers))
	}
	return offers
}

func (r *rewriting) explain(err error, offers int) {
	s := r.server
	switch {
	case errors.Is(err, errExplained), errors.Is(err, context.Canceled):
	case err != nil:
		// Someone who works without the model should not hear so at every quick fix.
		if previous := s.lastModelError.Swap(err.Error()); r.alone || previous != err.Error() {
			s.showError(modelError(err))
		}
	case r.tooLong:
		s.show(protocol.MessageTypeWarning, "a sentence is too long for the model to rewrite. Split it, and ask again.")
	case offers == 0 && r.alone:
		s.show(protocol.MessageTypeInfo, "found no better wording.")
	}
}

func (r *rewriting) suggest(ctx context.Context, t task, index int) ([]rewrite.Suggestion, error) {
	suggestions, err := r.server.suggest(ctx, r.view, t, index, r.alone)
	if errors.Is(err, rewrite.ErrTooLong) {
		r.tooLong = true
		return nil, nil
	}
	return suggestions[:min(len(suggestions), maxChoices)], err
}

// sentence offers each suggestion as a choice.
func (r *rewriting) sentence(ctx context.Context, t task, index int) ([]offer, error) {
	suggestions, err := r.suggest(ctx, t, index)
	var offers []offer
	for _, suggestion := range suggestions {
		offers = append(offers, offer{
			title:    t.verb + ": " + shorten(suggestion.Plain, maxTitle),
			kind:     t.kind,
			proposal: r.view.propose(r.view.revise(index, suggestion.Edits)),
		})
	}
	return offers, err
}

// selection offers the best suggestion for each sentence, all as one edit and so one undo step.
func (r *rewriting) selection(ctx context.Context, t task, first, after int) ([]offer, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	bar := r.server.beginProgress(ctx, t.verb, cancel)
	defer bar.end()

	v := r.view
	var revisions []revision
	var texts []string
	for i := first; i < after; i++ {
		sentence := v.document.Sentences[i]
		flagged := t.mends(v.findingsIn(i, i+1))
		// A sweep leaves other people's words and the writer's exceptions alone.
		exempt := sentence.Quoted && !v.settings.CheckQuotes || v.document.Ignored(t.rules[0], sentence.Span)
		if !flagged && (exempt || !r.alone) {
			continue
		}
		bar.report(fmt.Sprintf("sentence %d of %d", i-first+1, after-first), int64(i-first), int64(after-first))
		suggestions, err := r.suggest(ctx, t, i)
		if err != nil {
			return nil, err
		}
		if len(suggestions) > 0 {
			revisions = append(revisions, v.revise(i, suggestions[0].Edits))
			texts = append(texts, suggestions[0].Plain)
		}
	}
	if len(revisions) == 0 {
		return nil, nil
	}
	title := t.verb
	if len(revisions) > 1 {
		title += fmt.Sprintf(" %d sentences", len(revisions))
	}
	title += ": " + shorten(strings.Join(texts, " "), maxTitle)
	return []offer{{title: title, kind: t.kind, proposal: v.propose(revisions...)}}, nil
}
