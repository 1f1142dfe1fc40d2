package patch

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"reword/analysis/internal/markup"
	"reword/analysis/internal/sentence"
)

// unit is source that moves whole: an object, or words with the markup around them.
type unit struct {
	markup.Span
	from, to int // in Block.Text
	// initial, if set, replaces the first letter, which gains or loses its capital as the unit moves.
	initial string
}

type units []unit

func (us units) hold(p markup.Piece) bool {
	return slices.ContainsFunc(us, func(u unit) bool { return u.Start <= p.Start && p.End <= u.End })
}

// carry finds what the changes take from one place and put in another. It
// leaves a markup.Object in a change's text for each unit that lands there.
func (t Target) carry(changes []Change) (units, error) {
	var moving units
	for i, c := range changes {
		if strings.Count(c.Text, markup.Object) != len(c.Objects) {
			return nil, errObject
		}
		for _, at := range c.Objects {
			if at < t.From || at >= t.To || !strings.HasPrefix(t.Block.Text[at:], markup.Object) {
				return nil, errObject
			}
			end := at + len(markup.Object)
			changes[i].carried = append(changes[i].carried, unit{Span: t.Block.Source(at, end), from: at, to: end})
		}
	}
	for _, c := range slices.Clone(changes) {
		for _, u := range t.markedWithin(c) {
			t.land(u, changes)
		}
	}
	for _, c := range changes {
		moving = append(moving, c.carried...)
	}
	for _, c := range changes {
		for _, p := range t.pieces(c) {
			if p.Kind == markup.Opaque && !moving.hold(p) {
				return nil, errObject
			}
		}
	}
	for i, u := range moving {
		taken := slices.ContainsFunc(changes, func(c Change) bool { return c.From <= u.from && u.to <= c.To })
		if !taken || slices.Contains(moving[:i], u) {
			return nil, errObject
		}
	}
	return moving, nil
}

// markedWithin returns the outermost emphases and links that lie wholly in a change.
func (t Target) markedWithin(c Change) units {
	var found units
	var open []markup.Piece
	for _, p := range t.Block.Pieces[t.Block.FirstPiece(c.From):t.Block.FirstPiece(c.To+1)] {
		if p.Kind == markup.Open {
			open = append(open, p)
		} else if last := len(open) - 1; p.Kind == markup.Close && last >= 0 {
			u := unit{Span: markup.Span{Start: open[last].Start, End: p.End}, from: open[last].At, to: p.At}
			open = open[:last]
			found = append(slices.DeleteFunc(found, func(inner unit) bool { return inner.Start > u.Start }), u)
		}
	}
	return found
}

// land moves a unit to the one place in the new text where its words stand, if there is one.
func (t Target) land(u unit, changes []Change) {
	text := t.Block.Text[u.from:u.to]
	target, at, found := placesOf(text, changes)
	if first, size := utf8.DecodeRuneInString(text); found == 0 && unicode.IsLetter(first) {
		if u.initial = string(unicode.ToUpper(first)); unicode.IsUpper(first) {
			u.initial = string(unicode.ToLower(first))
		}
		text = u.initial + text[size:]
		target, at, found = placesOf(text, changes)
	}
	if found != 1 {
		return
	}
	first := strings.Count(target.Text[:at], markup.Object)
	last := first + strings.Count(text, markup.Object)
	inside := target.carried[first:last]
	if !slices.IsSortedFunc(inside, func(a, b unit) int { return a.from - b.from }) ||
		slices.ContainsFunc(inside, func(o unit) bool { return o.from < u.from || o.to > u.to }) {
		return
	}
	target.Text = target.Text[:at] + markup.Object + target.Text[at+len(text):]
	target.carried = slices.Replace(target.carried, first, last, u)
}

// movesMarked reports whether a change puts one of its emphases or links in a new place.
func (t Target) movesMarked(c Change) bool {
	moving, err := t.carry([]Change{c})
	return err == nil && len(moving) > len(c.Objects)
}

// placesOf counts the places where a phrase stands in the new text, and returns the last.
func placesOf(phrase string, changes []Change) (target *Change, at, found int) {
	for i := range changes {
		for _, start := range wholeMatches(changes[i].Text, phrase) {
			target, at, found = &changes[i], start, found+1
		}
	}
	return target, at, found
}

// sourceOf returns a unit as it is to be written.
func (t Target) sourceOf(u unit) string {
	if u.initial == "" {
		return t.Source[u.Start:u.End]
	}
	_, size := utf8.DecodeRuneInString(t.Block.Text[u.from:])
	letter := t.Block.Source(u.from, u.from+size)
	return t.Source[u.Start:letter.Start] + u.initial + t.Source[letter.End:u.End]
}

// wholeMatches returns where phrase stands in text without splitting a word.
func wholeMatches(text, phrase string) (starts []int) {
	words := sentence.Words(text)
	splits := func(at int) bool {
		return slices.ContainsFunc(words, func(w sentence.Range) bool { return w.Start < at && at < w.End })
	}
	for at := 0; phrase != "" && strings.Contains(text[at:], phrase); at += len(phrase) {
		at += strings.Index(text[at:], phrase)
		if !splits(at) && !splits(at+len(phrase)) {
			starts = append(starts, at)
		}
	}
	return starts
}

// crossesMarkup reports whether the parts empty an emphasis or a link, or take
// a word or a unit out of one or into one. Markup would then mark the wrong words.
func (t Target) crossesMarkup(parts []Change, moving units) bool {
	if len(parts) == 1 && len(moving) == 0 {
		return t.empties(parts[0], moving)
	}
	scopes := make([]int, len(parts))
	removed := map[string][]int{} // the scopes that each word leaves
	for i, part := range parts {
		scopes[i] = t.scopeAt(t.span(part, moving).Start)
		for _, word := range foldedWords(t.Block.Text[part.From:part.To]) {
			removed[word] = append(removed[word], scopes[i])
		}
	}
	for i, part := range parts {
		if t.empties(part, moving) || slices.ContainsFunc(part.carried, func(u unit) bool { return t.scopeAt(u.Start) != scopes[i] }) {
			return true
		}
		words := foldedWords(part.Text)
		for _, word := range words {
			const shortWord = 3 // "the" and "of" come and go by chance
			if from := removed[word]; len(from) > 0 && !slices.Contains(from, scopes[i]) && (len(word) > shortWord || len(words) == 1) {
				return true
			}
		}
	}
	return false
}

func (t Target) empties(part Change, moving units) bool {
	if part.From == part.To || strings.ContainsFunc(part.Text, func(r rune) bool { return r != ' ' }) {
		return false
	}
	inner, outer := t.span(part, moving), t.Block.Outer(part.From, part.To)
	return outer.Start < inner.Start && inner.End < outer.End
}

// scopeAt identifies the innermost markup around a source offset; -1 is none.
func (t Target) scopeAt(offset int) int {
	open := []int{-1}
	for _, p := range t.Block.Pieces {
		if p.End > offset {
			break
		}
		if p.Kind == markup.Open {
			open = append(open, p.Start)
		} else if p.Kind == markup.Close && len(open) > 1 {
			open = open[:len(open)-1]
		}
	}
	return open[len(open)-1]
}

func foldedWords(text string) (words []string) {
	for _, w := range sentence.Words(text) {
		words = append(words, strings.ToLower(text[w.Start:w.End]))
	}
	return words
}
