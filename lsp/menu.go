package lsp

import (
	"context"
	"errors"
	"slices"

	"go.lsp.dev/protocol"

	"reword/analysis"
	"reword/rewrite"
)

// rewriteOffers returns the rewrites for a code action menu, and tells the writer what went
// wrong, if anything. alone means that the menu has nothing else.
func (s *server) rewriteOffers(ctx context.Context, v *view, at analysis.Span, only kindFilter, alone bool) []offer {
	r := s.newRewriting(v, at, alone)
	if r.count() == 0 {
		return nil
	}
	now, later := r.plan(only)
	var offers []offer
	var err error
	for _, t := range now {
		var choices []choice
		if choices, err = r.choices(ctx, t); err != nil {
			break
		}
		for _, c := range choices {
			offers = append(offers, offer{title: c.title(), kind: t.kind(), proposal: c.proposal})
		}
	}
	inVain := alone && len(now) > 0 && len(offers) == 0
	switch {
	case ctx.Err() != nil, errors.Is(err, errDownloading), errors.Is(err, context.Canceled):
	case err != nil:
		// Someone who works without the model should not hear so at every quick fix.
		if previous := s.lastModelError.Swap(err.Error()); inVain || previous != err.Error() {
			s.showError(modelError(err))
		}
	case inVain || r.tooLong:
		s.show(protocol.MessageTypeInfo, r.whyNone())
	}
	for _, t := range later {
		params := suggestParams{TextDocument: protocol.TextDocumentIdentifier{URI: v.uri}, Range: v.text.Range(at.Start, at.End), Task: t.name}
		offers = append(offers, offer{title: t.verb + "…", kind: t.kind(), command: commandChoose, argument: params})
	}
	return offers
}

// plan says which tasks run before the menu opens, and which only once they are chosen.
// The full menu holds other servers' fixes too, so it waits only for tasks with something to mend.
func (r *rewriting) plan(only kindFilter) (now, later []task) {
	findings := r.view.findingsIn(r.first, r.after)
	for _, t := range tasks {
		switch {
		case !only.allows(t.kind()):
		case len(only) > 0 || t.mends(findings):
			now = append(now, t)
		case r.server.can.ask && r.server.can.applyEdit:
			later = append(later, t)
		case len(findings) == 0 || t.name == rewrite.Restructure:
			now = append(now, t) // this editor has no second menu
		}
	}
	return now, later
}

// choose runs a task that the menu put off, and offers its rewrites in a second menu.
func (s *server) choose(t task, r *rewriting) error {
	choices, err := r.choices(s.ctx, t)
	if err != nil {
		return modelError(err)
	} else if len(choices) == 0 {
		s.show(protocol.MessageTypeInfo, r.whyNone())
		return nil
	}
	question := &protocol.ShowMessageRequestParams{Type: protocol.MessageTypeInfo, Message: t.verb}
	for _, c := range choices {
		question.Actions = append(question.Actions, protocol.MessageActionItem{Title: c.title()})
	}
	answer, err := s.client.ShowMessageRequest(s.ctx, question)
	if err != nil || answer == nil {
		return err
	}
	if i := slices.Index(question.Actions, *answer); i >= 0 {
		return s.apply(s.ctx, r.view.key, choices[i].proposal)
	}
	return nil
}
