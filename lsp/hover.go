package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"reword/analysis"
)

// Hover explains the finding under the pointer. It never waits for the model.
func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	v, at, err := s.viewAt(ctx, params.TextDocument.URI, protocol.Range{Start: params.Position, End: params.Position})
	if v == nil {
		return nil, err
	}
	findings := v.findingsAt(at)
	if len(findings) == 0 {
		return nil, nil
	}
	f := findings[0]
	s.cursorRests(v, at)
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText}
	if s.can.markdown {
		content.Kind = protocol.MarkupKindMarkdown
	}
	var paragraphs []string
	for _, line := range s.explainFinding(v, f) {
		if s.can.markdown {
			paragraphs = append(paragraphs, "**"+line.label+":** "+escapeMarkdown(line.text))
		} else {
			paragraphs = append(paragraphs, line.label+": "+line.text)
		}
	}
	content.Value = strings.Join(paragraphs, "\n\n")
	return &protocol.Hover{Contents: content, Range: new(v.text.Range(f.Start, f.End))}, nil
}

// A hoverLine's label is the server's own; its text may hold the writer's.
type hoverLine struct{ label, text string }

func (s *server) explainFinding(v *view, f analysis.Finding) []hoverLine {
	var lines []hoverLine
	better := "Plainer"
	switch f.Rule {
	case analysis.RuleComplexWord:
		lines = append(lines, hoverLine{"Complex", fmt.Sprintf("%s scores %.2f (0 is plain, 1 is hard)", quoted(f.Plain), f.Score)})
	case analysis.RuleInformalWord:
		better = "More formal"
		lines = append(lines, hoverLine{"Informal", fmt.Sprintf("%s scores %.2f (0 is formal, 1 is casual)", quoted(f.Plain), f.Score)})
	default:
		lines = append(lines, hoverLine{"Hard sentence", f.Message})
	}
	if hints := hintsOf(f); len(hints) > 0 {
		lines = append(lines, hoverLine{better, strings.Join(hints, ", ")})
	}
	scores := v.checker.ScoreSentence(&v.document.Sentences[f.Sentence])
	lines = append(lines, hoverLine{"Sentence", fmt.Sprintf("reading grade %.1f, formality %.1f (-3 is casual, 3 is formal)", scores.Grade, scores.Formality)})
	for _, t := range tasks {
		if result, _ := s.engine.recall(v.order(t, f.Sentence)); len(result.Suggestions) > 0 {
			lines = append(lines, hoverLine{t.verb, result.Suggestions[0].Plain})
		}
	}
	return lines
}

// escapeMarkdown keeps one line of text as text. It spares ordinary punctuation, since
// some editors show the backslashes.
func escapeMarkdown(text string) string {
	var escaped strings.Builder
	for i, r := range text {
		// The last two would make a link of a bare address.
		if strings.ContainsRune("\\`*_[]<>&~|$@", r) || strings.HasPrefix(text[i:], "://") || r == '.' && strings.HasSuffix(text[:i], "www") {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
