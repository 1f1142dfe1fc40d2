package splice

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"reword/analysis"
	"reword/rewrite/internal/diff"
)

// Spliced is the model's answer, put back into the document.
type Spliced struct {
	Edits []analysis.Edit // in order; none if the answer changes nothing
	Text  string          // the new sentence as it would stand in the source
	Plain string          // the new sentence on one line, without markup
}

// Splice returns the edits that make the sentence read as output. It fails
// when a placeholder is lost, or when the markup cannot be kept safely.
func (m *Masked) Splice(output string) (Spliced, error) {
	output = m.style.withDashes(Plain(output), m.Text)
	if err := m.checkPlaceholders(output); err != nil {
		return Spliced{}, err
	}
	var changes []analysis.Change
	for _, c := range diff.Changes(m.Text, output) {
		if m.dropsUnknownMarkup(c.Old.Of(m.Text), c.New.Of(output)) {
			return Spliced{}, errors.New("the output drops marks that may be markup")
		}
		if !isDash(c.Old.Of(m.Text)) || !isDash(c.New.Of(output)) {
			changes = append(changes, m.unmask(c, output))
		}
	}
	edits, err := m.document.Revise(m.sentence, changes)
	if err != nil && len(changes) > 1 {
		// The comparison may have kept a marked phrase in place, in part, and moved the rest around it.
		if whole, moved := m.asOneMove(output); moved {
			changes = []analysis.Change{whole}
			edits, err = m.document.Revise(m.sentence, changes)
		}
	}
	if err != nil {
		return Spliced{}, err
	}
	return Spliced{edits, m.sourceWith(edits), m.plainWith(changes)}, nil
}

// asOneMove returns one change from the first difference to the last, if some word has changed places.
func (m *Masked) asOneMove(output string) (whole analysis.Change, moved bool) {
	all := diff.Changes(m.Text, output)
	for i, from := range all {
		for j, to := range all {
			moved = moved || i != j && shareAWord(from.Old.Of(m.Text), to.New.Of(output))
		}
	}
	first, last := all[0], all[len(all)-1]
	// A first word such as "The" may be the same by chance, and belong to a phrase that moves.
	if len(analysis.Words(m.Text[:first.Old.Start])) == 1 {
		first = diff.Change{}
	}
	return m.unmask(diff.Change{Old: diff.Range{Start: first.Old.Start, End: last.Old.End}, New: diff.Range{Start: first.New.Start, End: last.New.End}}, output), moved
}

func shareAWord(a, b string) bool {
	return slices.ContainsFunc(analysis.Words(a), func(word analysis.Word) bool {
		return slices.ContainsFunc(analysis.Words(b), func(other analysis.Word) bool { return strings.EqualFold(word.Text, other.Text) })
	})
}

func (m *Masked) checkPlaceholders(output string) error {
	if output == "" || strings.Contains(output, analysis.Object) {
		return errors.New("the output is not a sentence")
	}
	seen := map[string]bool{}
	for _, r := range diff.Placeholders(output) {
		name := r.Of(output)
		if _, ok := m.hidden[name]; !ok || seen[name] {
			return fmt.Errorf("the output adds the placeholder %s", name)
		}
		seen[name] = true
	}
	for _, name := range m.names {
		if !seen[name] {
			return fmt.Errorf("the output lacks the placeholder %s", name)
		}
	}
	return nil
}

// dropsUnknownMarkup guards what reads as text to us, but may be markup to the
// writer's own tools, such as a [link] that another file defines.
func (m *Masked) dropsUnknownMarkup(old, changed string) bool {
	return m.document.Format != analysis.PlainText && strings.ContainsFunc(old, func(r rune) bool {
		return strings.ContainsRune("[]*_|", r) && strings.Count(changed, string(r)) < strings.Count(old, string(r))
	})
}

// unmask turns a change to Masked.Text into a change to the sentence's text.
func (m *Masked) unmask(c diff.Change, output string) analysis.Change {
	change := analysis.Change{From: m.origin[c.Old.Start], To: m.origin[c.Old.End]}
	at := c.New.Start
	for _, r := range diff.Placeholders(c.New.Of(output)) {
		hidden := m.hidden[r.Of(c.New.Of(output))]
		change.Text += m.style.write(output, at, c.New.Start+r.Start) + hidden.Of(m.sentence.Text)
		change.Objects = append(change.Objects, m.objectsIn(hidden.Start, hidden.End)...)
		at = c.New.Start + r.End
	}
	change.Text += m.style.write(output, at, c.New.End)
	return change
}

// objectsIn returns the offsets of the objects in a range of the sentence's text.
func (m *Masked) objectsIn(from, to int) (offsets []int) {
	for i, r := range m.sentence.Text[from:to] {
		if string(r) == analysis.Object {
			offsets = append(offsets, from+i)
		}
	}
	return offsets
}

func (m *Masked) sourceWith(edits []analysis.Edit) string {
	span := m.sentence.Span
	shifted := make([]analysis.Edit, len(edits))
	for i, e := range edits {
		shifted[i] = analysis.Edit{Span: analysis.Span{Start: e.Start - span.Start, End: e.End - span.Start}, Text: e.Text}
	}
	return analysis.Apply(m.document.Source[span.Start:span.End], shifted)
}

func (m *Masked) plainWith(changes []analysis.Change) string {
	var out strings.Builder
	write := func(text string, objects []int) {
		for i, part := range strings.Split(text, analysis.Object) {
			if i > 0 {
				span := m.sentence.Locate(objects[i-1], objects[i-1]+len(analysis.Object))
				out.WriteString(bare(m.document.Source[span.Start:span.End]))
			}
			out.WriteString(part)
		}
	}
	at, text := 0, m.sentence.Text
	for _, c := range changes {
		write(text[at:c.From], m.objectsIn(at, c.From))
		write(c.Text, c.Objects)
		at = c.To
	}
	write(text[at:], m.objectsIn(at, len(text)))
	return out.String()
}

var codeInMarkup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("`+([^`]+)`|>([^<]+)</|^\\\\(?:texttt|url)\\{(.+)\\}$")
})

// bare returns an object's source on one line; of code, only the code.
func bare(object string) string {
	object = strings.Join(strings.Fields(object), " ")
	if match := codeInMarkup().FindStringSubmatch(object); match != nil {
		return strings.TrimSpace(strings.Join(match[1:], ""))
	}
	return object
}
