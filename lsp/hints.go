package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"reword/analysis"
)

// InlayHint shows the best other word after each flagged one.
func (s *server) InlayHint(ctx context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	v, at, err := s.viewAt(ctx, params.TextDocument.URI, params.Range)
	hints := []protocol.InlayHint{}
	if v == nil {
		return hints, err
	}
	for _, f := range v.findingsIn(v.sentencesAt(at)) {
		if words := hintsOf(f); len(words) > 0 && at.Start < f.End && f.End <= at.End {
			hints = append(hints, protocol.InlayHint{
				Position:    v.text.Position(f.End),
				Label:       protocol.String("→ " + words[0]),
				PaddingLeft: new(true),
			})
		}
	}
	return hints, nil
}

// hintsOf leaves out the empty hint, which stands for removing the word.
func hintsOf(f analysis.Finding) []string {
	return slices.DeleteFunc(slices.Clone(f.Hints), func(hint string) bool { return hint == "" })
}
