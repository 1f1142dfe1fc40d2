package lsp

import (
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"reword/analysis"
)

// A proposal is a set of edits to the text of one moment. Editors apply an edit to
// whatever text they hold, so a proposal is fitted to the latest text before it goes out.
type proposal struct {
	moment
	Revisions []revision `json:"revisions"`
}

// A revision is the edits to one sentence.
type revision struct {
	Sentence analysis.Span   `json:"sentence"`
	Edits    []analysis.Edit `json:"edits"`
}

func (v *view) revise(sentence int, edits []analysis.Edit) revision {
	return revision{Sentence: v.document.Sentences[sentence].Span, Edits: edits}
}

func (v *view) propose(revisions ...revision) *proposal {
	return &proposal{moment: v.moment(), Revisions: revisions}
}

// fit returns a proposal's edits for this view's text. It fails if one of the sentences
// has changed, or has stopped being a sentence: it may now be part of another, or of code.
func (v *view) fit(p *proposal) ([]analysis.Edit, bool) {
	changes, ok := v.changesSince(p.moment)
	if !ok {
		return nil, false
	}
	var edits []analysis.Edit
	for _, r := range p.Revisions {
		reach := r.Sentence
		for _, e := range r.Edits {
			reach = analysis.Span{Start: min(reach.Start, e.Start, e.End), End: max(reach.End, e.Start, e.End)}
		}
		shift, intact := changes.Shift(reach.Start, reach.End)
		if !intact || reach.Start+shift < 0 || reach.End+shift > len(v.document.Source) {
			return nil, false
		}
		moved := analysis.Span{Start: r.Sentence.Start + shift, End: r.Sentence.End + shift}
		first, after := v.sentencesAt(moved)
		if !slices.ContainsFunc(v.document.Sentences[first:after], func(s analysis.Sentence) bool { return s.Span == moved }) {
			return nil, false
		}
		edits = append(edits, moveEdits(r.Edits, shift)...)
	}
	return edits, true
}

func moveEdits(edits []analysis.Edit, by int) []analysis.Edit {
	moved := slices.Clone(edits)
	for i := range moved {
		moved[i].Start += by
		moved[i].End += by
	}
	return moved
}

func (s *server) workspaceEdit(v *view, edits []analysis.Edit) *protocol.WorkspaceEdit {
	plain := make([]protocol.TextEdit, len(edits))
	elements := make([]protocol.TextDocumentEditElement, len(edits))
	for i, e := range edits {
		plain[i] = protocol.TextEdit{Range: v.text.Range(e.Start, e.End), NewText: e.Text}
		elements[i] = &plain[i]
	}
	if !s.can.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{v.uri: plain}}
	}
	document := protocol.OptionalVersionedTextDocumentIdentifier{Version: &v.version}
	document.URI = v.uri
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{
		&protocol.TextDocumentEdit{TextDocument: document, Edits: elements},
	}}
}
