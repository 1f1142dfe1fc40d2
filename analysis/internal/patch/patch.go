// Package patch turns changes to a block's text into edits of its source that leave the markup whole.
package patch

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"reword/analysis/internal/markup"
)

// Change replaces Block.Text[From:To].
type Change struct {
	From, To int
	Text     string
	Objects  []int // for each markup.Object in Text, where it stands now in Block.Text

	carried []unit // what each markup.Object in Text becomes
}

// Edit replaces bytes of the source.
type Edit struct {
	markup.Span
	Text string
}

// Target is the sentence to change.
type Target struct {
	Source   string
	Syntax   markup.Syntax
	Block    *markup.Block
	From, To int // the sentence, in Block.Text
	// Budget is the most source that may be read again to check the edits.
	Budget int
}

var (
	errRange     = errors.New("the changes overlap or lie outside the sentence")
	errLayout    = errors.New("the change would break the layout of a table or a title")
	errAmbiguous = errors.New("it is unclear which new words belong inside the markup")
	errObject    = errors.New("code, math or an address would be lost or repeated")
	errMoved     = errors.New("words would move into or out of markup")
	errReading   = errors.New("the edited text would not read as intended")
)

// Edits plans the changes, which must be in order, and checks the result.
func (t Target) Edits(changes []Change) ([]Edit, error) {
	at := t.From
	for _, c := range changes {
		if c.From < at || c.To < c.From || c.To > t.To || t.splitsRune(c.From) || t.splitsRune(c.To) || !utf8.ValidString(c.Text) {
			return nil, errRange
		}
		at = c.To
	}
	if t.Block.Aligned {
		return nil, errLayout
	}
	harmless := len(changes) == 1 && t.swapsWordsOnly(changes[0])
	if span := t.Block.Span(); !harmless && span.End-span.Start > t.Budget {
		return nil, errReading
	}
	tight := make([]Change, len(changes))
	for i, c := range changes {
		tight[i] = t.slide(t.trim(c))
	}
	edits, err := t.plan(tight)
	if err != nil && len(changes) == 1 && t.movesMarked(changes[0]) {
		// Trimming may have cut into a marked phrase that moves whole.
		edits, err = t.plan(changes)
	}
	if err != nil || len(edits) == 0 {
		return nil, err
	}
	if t.Block.Bounded && growth(edits) > 0 {
		return nil, errLayout
	}
	if !harmless && !t.verify(edits, changes) {
		return nil, errReading
	}
	return edits, nil
}

func (t Target) splitsRune(at int) bool { return at < t.To && !utf8.RuneStart(t.Block.Text[at]) }

func (t Target) plan(changes []Change) ([]Edit, error) {
	changes = slices.Clone(changes)
	moving, err := t.carry(changes)
	if err != nil {
		return nil, err
	}
	var parts []Change
	for _, c := range changes {
		cut, err := t.cut(c, moving)
		if err != nil {
			return nil, err
		}
		parts = append(parts, cut...)
	}
	if t.crossesMarkup(parts, moving) {
		return nil, errMoved
	}
	var edits []Edit
	for _, part := range parts {
		edit := t.edit(part, moving)
		if len(edits) > 0 && edit.Start < edits[len(edits)-1].End {
			return nil, errRange
		}
		if t.Source[edit.Start:edit.End] != edit.Text {
			edits = append(edits, edit)
		}
	}
	return edits, nil
}

// swapsWordsOnly reports whether plain words replace plain words, which
// changes the markup of no format. Such a change needs no check.
func (t Target) swapsWordsOnly(c Change) bool {
	if !isWordy(t.Block.Text[c.From:c.To]) || !isWordy(c.Text) {
		return false
	}
	return !slices.ContainsFunc(t.pieces(c), func(p markup.Piece) bool { return p.Kind > markup.Wrap })
}

func isWordy(text string) bool {
	for word := range strings.SplitSeq(text, " ") {
		first, _ := utf8.DecodeRuneInString(word)
		odd := strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("'’-,", r) })
		if odd || !unicode.IsLetter(first) || strings.Contains(word, "--") || strings.Contains(word, "''") {
			return false
		}
	}
	last, _ := utf8.DecodeLastRuneInString(text)
	return unicode.IsLetter(last)
}

// trim leaves out the whole words that a change keeps at either end.
func (t Target) trim(c Change) Change {
	for {
		old := t.Block.Text[c.From:c.To]
		oldFirst, _, _ := strings.Cut(old, " ")
		newFirst, _, _ := strings.Cut(c.Text, " ")
		oldLast, newLast := old[strings.LastIndexByte(old, ' ')+1:], c.Text[strings.LastIndexByte(c.Text, ' ')+1:]
		bothSpaced := oldFirst != old && newFirst != c.Text
		same := func(a, b string) (n int) {
			if a != b || strings.Contains(a, markup.Object) {
				return 0
			}
			if bothSpaced {
				n = 1
			}
			return n + len(a)
		}
		if n := same(oldFirst, newFirst); n > 0 {
			c.From, c.Text = c.From+n, c.Text[n:]
		} else if n := same(oldLast, newLast); n > 0 {
			c.To, c.Text = c.To-n, c.Text[:len(c.Text)-n]
		} else {
			return c
		}
	}
}

// slide lets a deletion take the space on its other side, if that spares markup or a wrap.
func (t Target) slide(c Change) Change {
	if c.Text != "" || c.From == c.To {
		return c
	}
	text, other := t.Block.Text, c
	switch {
	case c.From > t.From && text[c.From-1] == ' ' && text[c.To-1] == ' ':
		other.From, other.To = c.From-1, c.To-1
	case c.To < t.To && text[c.From] == ' ' && text[c.To] == ' ':
		other.From, other.To = c.From+1, c.To+1
	}
	cost := func(c Change) (n int) {
		for _, p := range t.pieces(c) {
			if p.Kind.IsMarker() {
				n += 10
			} else if p.Kind == markup.Wrap || p.Kind == markup.Break {
				n++
			}
		}
		return n
	}
	if cost(other) < cost(c) {
		return other
	}
	return c
}

// pieces returns those that a change touches, without the markers at its edges.
func (t Target) pieces(c Change) []markup.Piece {
	if c.From == c.To {
		return nil
	}
	return t.Block.Pieces[t.Block.PieceAt(c.From) : t.Block.PieceAt(c.To-1)+1]
}

func growth(edits []Edit) (n int) {
	for _, e := range edits {
		n += len(e.Text) - (e.End - e.Start)
	}
	return n
}
