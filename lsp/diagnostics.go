package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"reword/analysis"
)

var severities = map[analysis.Severity]protocol.DiagnosticSeverity{
	analysis.SeverityHint:    protocol.DiagnosticSeverityHint,
	analysis.SeverityInfo:    protocol.DiagnosticSeverityInformation,
	analysis.SeverityWarning: protocol.DiagnosticSeverityWarning,
	analysis.SeverityError:   protocol.DiagnosticSeverityError,
}

func (v *view) diagnostic(f analysis.Finding) protocol.Diagnostic {
	return protocol.Diagnostic{
		Range:    v.text.Range(f.Start, f.End),
		Severity: severities[v.settings.Severity(f.Rule)],
		Code:     protocol.String(f.Rule),
		Source:   protocol.NewOptional(serverName),
		Message:  protocol.String(f.Message),
	}
}

func (v *view) diagnostics() []protocol.Diagnostic {
	diagnostics := make([]protocol.Diagnostic, len(v.findings))
	for i, f := range v.findings {
		diagnostics[i] = v.diagnostic(f)
	}
	return diagnostics
}

// publishDiagnostics runs for the whole session. Being the only goroutine that publishes,
// it cannot send an older result after a newer one. It needs no delay to gather
// keystrokes: those that come during one analysis are all covered by the next.
func (s *server) publishDiagnostics() {
	shown := shownProblems{}
	for s.ctx.Err() == nil {
		next, closed := s.documents.nextToPublish()
		switch {
		case next == nil:
			select {
			case <-s.documents.wake:
			case <-s.ctx.Done():
			}
		case closed:
			delete(shown, next.key)
			s.publish(&protocol.PublishDiagnosticsParams{URI: next.uri, Diagnostics: []protocol.Diagnostic{}})
		default:
			if err := guard(func() error { s.publishLatest(next, shown); return nil }); err != nil {
				s.showError(err)
			}
		}
	}
}

func (s *server) publishLatest(changed *snapshot, shown shownProblems) {
	v, err := s.latestView(s.ctx, changed.key)
	if err != nil || v.session != changed.session {
		return // it was closed, and its list must be cleared first
	}
	for _, problem := range shown.update(v.key, v.problems) {
		s.showError(problem)
	}
	if s.can.pullDiagnostics || !s.documents.settle(v.snapshot) {
		return
	}
	s.publish(&protocol.PublishDiagnosticsParams{URI: v.uri, Version: protocol.NewOptional(v.version), Diagnostics: v.diagnostics()})
}

func (s *server) publish(params *protocol.PublishDiagnosticsParams) {
	if !s.can.pullDiagnostics {
		_ = s.client.PublishDiagnostics(s.ctx, params) // fails only as the session ends
	}
}

// Diagnostic answers an editor that pulls.
func (s *server) Diagnostic(ctx context.Context, params *protocol.DocumentDiagnosticParams) (protocol.DocumentDiagnosticReport, error) {
	v, _, err := s.viewAt(ctx, params.TextDocument.URI, protocol.Range{})
	if err != nil {
		return nil, err
	}
	report := protocol.FullDocumentDiagnosticReport{Kind: "full", Items: []protocol.Diagnostic{}}
	if v != nil {
		report.Items = v.diagnostics()
	}
	return &protocol.RelatedFullDocumentDiagnosticReport{FullDocumentDiagnosticReport: report}, nil
}

// shownProblems holds each document's problems, so that a broken settings file gives
// one message, not one for each keystroke or for each document that it covers.
type shownProblems map[uri.URI][]string

// update records a document's problems, and returns those that no document had.
func (shown shownProblems) update(key uri.URI, problems []error) (fresh []error) {
	var messages []string
	for _, problem := range problems {
		messages = append(messages, problem.Error())
		known := false
		for _, old := range shown {
			known = known || slices.Contains(old, problem.Error())
		}
		if !known {
			fresh = append(fresh, problem)
		}
	}
	shown[key] = messages
	return fresh
}
