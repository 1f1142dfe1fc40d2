package patch

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"reword/analysis/internal/markup"
)

// span returns the source that a part replaces.
func (t Target) span(part Change, moving units) markup.Span {
	if part.From == part.To {
		at := t.insertionPoint(part.From)
		return markup.Span{Start: at, End: at}
	}
	span := t.Block.Source(part.From, part.To)
	for _, u := range moving {
		if part.From <= u.from && u.to <= part.To {
			span = markup.Span{Start: min(span.Start, u.Start), End: max(span.End, u.End)}
		}
	}
	return span
}

// insertionPoint puts new words outside any markup that opens or closes at the offset.
func (t Target) insertionPoint(at int) int {
	if at == t.To {
		return t.Block.Outer(t.From, at).End
	}
	return t.Block.Outer(at, t.To).Start
}

// edit writes a part that has no markers inside it.
func (t Target) edit(part Change, moving units) Edit {
	spaces, leftover := t.keptSpaces(part, moving)
	var out strings.Builder
	written, carried := 0, part.carried
	for i, r := range part.Text {
		space, special := spaces[i]
		raw := t.Source[space.Start:space.End]
		if string(r) == markup.Object {
			raw, special, carried = t.sourceOf(carried[0]), true, carried[1:]
		}
		if special {
			out.WriteString(t.Syntax.Escape(t.Block.Role, part.Text[written:i]))
			out.WriteString(raw)
			written = i + utf8.RuneLen(r)
		}
	}
	out.WriteString(t.Syntax.Escape(t.Block.Role, part.Text[written:]))
	edit := Edit{t.span(part, moving), out.String()}
	if leftover != nil {
		edit = t.wrapBeside(part, edit, t.Source[leftover.Start:leftover.End])
	}
	return edit
}

// keptSpaces says which spaces of the new text, by offset, are written as the
// old text's wraps and odd spaces were. It also returns a wrap that found no place.
func (t Target) keptSpaces(part Change, moving units) (kept map[int]markup.Span, leftover *markup.Span) {
	old := t.Block.Text[part.From:part.To]
	var free []int
	for i := range len(part.Text) {
		if part.Text[i] == ' ' {
			free = append(free, i)
		}
	}
	wordForWord := len(free) == strings.Count(old, " ")
	kept = map[int]markup.Span{}
	next := 0 // the first of free that is still open
	for _, p := range t.pieces(part) {
		at := p.At - part.From
		isWrap := p.Kind == markup.Wrap || p.Kind == markup.Break
		switch {
		case moving.hold(p) || !isWrap && (p.Kind != markup.Encoded || t.Block.Text[p.At] != ' '):
		case wordForWord:
			kept[free[strings.Count(old[:at], " ")]] = p.Span
		case isWrap && next < len(free):
			// The last space that leaves the line no longer than it was.
			for next+1 < len(free) && free[next+1] <= at {
				next++
			}
			kept[free[next]] = p.Span
			next++
		case isWrap:
			leftover = &p.Span
		}
	}
	return kept, leftover
}

// wrapBeside puts a wrap in place of a plain space next to the edit, so that two lines do not become one long one.
func (t Target) wrapBeside(part Change, edit Edit, wrap string) Edit {
	text := t.Block.Text
	isPlainSpace := func(at, source int) bool {
		return at >= t.From && at < t.To && text[at] == ' ' && t.Block.Source(at, at+1) == markup.Span{Start: source, End: source + 1} && t.Source[source] == ' '
	}
	// Only a letter is safe at the start of a line: "1." or "-" would start a list.
	startsWord := func(s string) bool {
		r, _ := utf8.DecodeRuneInString(s)
		return unicode.IsLetter(r)
	}
	switch {
	case isPlainSpace(part.From-1, edit.Start-1) && (startsWord(part.Text) || part.Text == "" && startsWord(text[part.To:])):
		edit.Start, edit.Text = edit.Start-1, wrap+edit.Text
	case isPlainSpace(part.To, edit.End) && startsWord(text[part.To+1:]) && (part.Text != "" || part.From > t.From):
		edit.End, edit.Text = edit.End+1, edit.Text+wrap
	}
	return edit
}
