package patch

import (
	"fmt"
	"slices"
	"strings"

	"reword/analysis/internal/markup"
)

// verify reads the edited block again, and confirms that it reads as the
// changes say and has the same markup. It reads the least source that gives
// the block as the whole document did: the block, its lines, or everything.
func (t Target) verify(edits []Edit, changes []Change) bool {
	var want strings.Builder
	at := 0
	for _, c := range changes {
		want.WriteString(t.Block.Text[at:c.From])
		want.WriteString(c.Text)
		at = c.To
	}
	want.WriteString(t.Block.Text[at:])
	marks := markupOf(t.Source, t.Block)
	matches := func(source string, b *markup.Block, text string) bool {
		return b.HTML == t.Block.HTML && strings.TrimSuffix(b.Text, " ") == strings.TrimSuffix(text, " ") && slices.Equal(markupOf(source, b), marks)
	}

	block := t.Block.Span()
	for _, window := range []markup.Span{block, block.Lines(t.Source, t.Budget), {End: len(t.Source)}} {
		if window.End-window.Start > t.Budget {
			break
		}
		source := t.Source[window.Start:window.End]
		before, err := t.Syntax.Read(source)
		i := slices.IndexFunc(before.Blocks, func(b markup.Block) bool { return window.Start+b.Span().End > block.Start })
		if err != nil || i < 0 || !matches(source, &before.Blocks[i], t.Block.Text) {
			continue
		}
		edited := apply(source, window.Start, edits)
		after, err := t.Syntax.Read(edited)
		return err == nil && len(after.Blocks) == len(before.Blocks) &&
			after.Blocks[i].Role == before.Blocks[i].Role && riskyLines(&after.Blocks[i]) <= riskyLines(t.Block) &&
			raggedEdges(&after.Blocks[i]) <= raggedEdges(t.Block) &&
			matches(edited, &after.Blocks[i], want.String())
	}
	return false
}

// riskyLines counts wrapped lines that start like a list item or other block.
// Whether they are one can hang on indentation that a block read alone lacks.
func riskyLines(b *markup.Block) (n int) {
	for _, p := range b.Pieces {
		if p.Kind == markup.Wrap || p.Kind == markup.Break {
			word, _, _ := strings.Cut(b.Text[p.At+1:], " ")
			if word != "" && strings.Trim(word, "0123456789-+*#>=:.)") == "" && strings.Trim(word, "0123456789") != "" {
				n++
			}
		}
	}
	return n
}

// raggedEdges counts emphases and links that start with a space or a comma, or end with a space.
func raggedEdges(b *markup.Block) (n int) {
	for _, p := range b.Pieces {
		if p.Kind == markup.Open && p.At < len(b.Text) && strings.IndexByte(" ,;:.", b.Text[p.At]) >= 0 ||
			p.Kind == markup.Close && strings.HasSuffix(b.Text[:p.At], " ") {
			n++
		}
	}
	return n
}

// markupOf lists a block's markup, in no particular order since some of it may move.
func markupOf(source string, b *markup.Block) (marks []string) {
	for _, p := range b.Pieces {
		if p.Kind >= markup.Break {
			marks = append(marks, fmt.Sprint(p.Kind, " ", source[p.Start:p.End]))
		}
	}
	slices.Sort(marks)
	return marks
}

// apply edits the part of the source that starts at offset.
func apply(part string, offset int, edits []Edit) string {
	var out strings.Builder
	at := 0
	for _, e := range edits {
		out.WriteString(part[at : e.Start-offset])
		out.WriteString(e.Text)
		at = e.End - offset
	}
	out.WriteString(part[at:])
	return out.String()
}
