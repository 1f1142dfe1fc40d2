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

// A revision is the edits to one sentence, in groups that are each taken whole or not at all.
type revision struct {
	Sentence analysis.Span     `json:"sentence"`
	Groups   [][]analysis.Edit `json:"groups"`
}

func (v *view) revise(sentence int, groups ...[]analysis.Edit) revision {
	return revision{Sentence: v.document.Sentences[sentence].Span, Groups: groups}
}

// reach covers the sentence and the edits, which may take a space beside it.
func (r revision) reach() analysis.Span {
	reach := r.Sentence
	for _, e := range slices.Concat(r.Groups...) {
		reach = analysis.Span{Start: min(reach.Start, e.Start, e.End), End: max(reach.End, e.Start, e.End)}
	}
	return reach
}

func (v *view) propose(revisions ...revision) *proposal {
	return &proposal{moment: v.moment(), Revisions: revisions}
}

// groups lists the groups of all the sentences. Clients know each by its place here.
func (p *proposal) groups() (groups [][]analysis.Edit) {
	for _, r := range p.Revisions {
		groups = append(groups, r.Groups...)
	}
	return groups
}

// only returns a proposal with some of the groups, and only the sentences that they touch.
func (p *proposal) only(numbers []int) *proposal {
	kept := &proposal{moment: p.moment}
	number := 0
	for _, r := range p.Revisions {
		var groups [][]analysis.Edit
		for _, group := range r.Groups {
			if slices.Contains(numbers, number) {
				groups = append(groups, group)
			}
			number++
		}
		if len(groups) > 0 {
			kept.Revisions = append(kept.Revisions, revision{r.Sentence, groups})
		}
	}
	return kept
}

// fit returns a proposal for this view's text. It fails if one of the sentences has
// changed, or has stopped being a sentence: it may now be part of another, or of code.
func (v *view) fit(p *proposal) (*proposal, bool) {
	changes, ok := v.changesSince(p.moment)
	if !ok {
		return nil, false
	}
	fitted := v.propose()
	for _, r := range p.Revisions {
		reach := r.reach()
		shift, intact := changes.Shift(reach.Start, reach.End)
		if !intact || reach.Start+shift < 0 || reach.End+shift > len(v.document.Source) {
			return nil, false
		}
		moved := revision{Sentence: analysis.Span{Start: r.Sentence.Start + shift, End: r.Sentence.End + shift}}
		first, after := v.sentencesAt(moved.Sentence)
		if !slices.ContainsFunc(v.document.Sentences[first:after], func(s analysis.Sentence) bool { return s.Span == moved.Sentence }) {
			return nil, false
		}
		for _, group := range r.Groups {
			moved.Groups = append(moved.Groups, moveEdits(group, shift))
		}
		fitted.Revisions = append(fitted.Revisions, moved)
	}
	return fitted, true
}

func moveEdits(edits []analysis.Edit, by int) []analysis.Edit {
	moved := slices.Clone(edits)
	for i := range moved {
		moved[i].Start += by
		moved[i].End += by
	}
	return moved
}

func (s *server) workspaceEdit(v *view, fitted *proposal) *protocol.WorkspaceEdit {
	edits := slices.Concat(fitted.groups()...)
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
