package analysis

import (
	"cmp"
	"slices"
	"strings"

	"reword/analysis/internal/patch"
)

// Edit replaces bytes of the source.
type Edit struct {
	Span
	Text string
}

// Change replaces Sentence.Text[From:To] with text as a reader should see it.
type Change struct {
	From, To int
	Text     string
	// Objects gives, for each Object in Text, the offset in Sentence.Text of
	// the one that it stands for. A change may move an object, but not drop it.
	Objects []int
}

// quickBudget is the most source that Replace reads again. It runs for every
// finding, so it must not cost more in a larger document.
const quickBudget = 16 << 10

// Replace returns the edits that put text in place of s.Text[from:to], as
// Revise does, or false if that is not safe.
func (d *Document) Replace(s *Sentence, from, to int, text string) ([]Edit, bool) {
	edits, err := d.revise(s, []Change{{From: from, To: to, Text: text}}, quickBudget)
	return edits, err == nil
}

// Revise returns the edits, in order, that make the changes to one of the
// document's sentences. The changes must be in order too. New text is escaped
// for the format; markup and line wraps stay. An error says why they could not.
func (d *Document) Revise(s *Sentence, changes []Change) ([]Edit, error) {
	return d.revise(s, changes, MaxSize)
}

func (d *Document) revise(s *Sentence, changes []Change, budget int) ([]Edit, error) {
	inBlock := make([]patch.Change, len(changes))
	for i, c := range changes {
		inBlock[i] = patch.Change{From: s.at + c.From, To: s.at + c.To, Text: c.Text}
		for _, at := range c.Objects {
			inBlock[i].Objects = append(inBlock[i].Objects, s.at+at)
		}
	}
	target := patch.Target{Source: d.Source, Syntax: d.syntax, Block: s.block, From: s.at, To: s.at + len(s.Text), Budget: budget}
	planned, err := target.Edits(inBlock)
	var edits []Edit
	for _, e := range planned {
		edits = append(edits, Edit{Span(e.Span), e.Text})
	}
	return edits, err
}

// Locate returns the source bytes of s.Text[from:to], which must not be empty.
func (s *Sentence) Locate(from, to int) Span { return Span(s.block.Source(s.at+from, s.at+to)) }

// Apply returns the source with the edits made. They may come in any order;
// one that overlaps an earlier one in the source is left out.
func Apply(source string, edits []Edit) string {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	var out strings.Builder
	at := 0
	for _, e := range edits {
		if e.Start >= at {
			out.WriteString(source[at:e.Start])
			out.WriteString(e.Text)
			at = e.End
		}
	}
	out.WriteString(source[at:])
	return out.String()
}
