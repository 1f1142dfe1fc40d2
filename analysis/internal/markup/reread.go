package markup

import (
	"slices"
	"sort"
)

// reach is the furthest that a reader looks past a restart to decide about the text before it.
const reach = 4 * maxInline

// landmarks are what a reader notes so that a part of the document can be read by itself.
type landmarks struct {
	restarts []int   // starts of lines where the reader has nothing open
	labels   []label // of link definitions, which change how links read everywhere
	front    int     // the end of the front matter
	wasted   int     // at least the effort that reading took
}

type label struct {
	at   int
	text string
}

// Change says that the old source's bytes from Start to OldEnd have become the new one's from Start to End.
type Change struct{ Start, OldEnd, End int }

// Shift is how far the text after the change has moved.
func (c Change) Shift() int { return c.End - c.OldEnd }

// Reread returns what Read would, given the mask from before a change. Where it can, it reads only the text nearby.
func (s Syntax) Reread(old Mask, source string, c Change) (Mask, error) {
	src := normalizeLineEnds(source)
	if s.resumable {
		if mask, ok := s.readAround(old, src, c); ok {
			return mask, nil
		}
	}
	return s.build(&builder{src: src})
}

// readAround reads from a restart before the change to one after it. That one must
// still be a restart: else the change has opened something, such as a block of code.
func (s Syntax) readAround(old Mask, src string, c Change) (Mask, bool) {
	oldLength := len(src) - c.Shift()
	restartFrom := func(at int) int {
		if i := sort.SearchInts(old.restarts, at); i < len(old.restarts) {
			return old.restarts[i]
		}
		return oldLength
	}
	from := 0
	if i := sort.SearchInts(old.restarts, lineStart(src, max(0, c.Start-1))-reach); i > 0 {
		from = old.restarts[i-1]
	}
	oldRejoin := restartFrom(c.OldEnd + 1)
	oldTo := restartFrom(oldRejoin + reach)
	if oldTo == oldLength {
		oldRejoin = oldLength
	}
	rejoin, to := oldRejoin+c.Shift(), oldTo+c.Shift()
	if to-from > len(src)/2 {
		return Mask{}, false
	}

	part, err := s.build(&builder{src: src[from:to], resumed: from > 0, defined: old.labels})
	if from > 0 {
		part.front = old.front
	}
	_, rejoined := slices.BinarySearch(part.restarts, rejoin-from)
	mask := Mask{landmarks: landmarks{front: part.front, wasted: old.wasted + part.wasted}}
	if err != nil || !rejoined && rejoin < len(src) || mask.wasted > allowedWaste(src) ||
		s.hasFrontMatter && mask.front != skipFrontMatter(src) ||
		!sameLabels(old.between(from, oldRejoin), part.between(0, rejoin-from)) ||
		!sameLabels(old.between(oldRejoin, oldTo), part.between(rejoin-from, to-from)) {
		return Mask{}, false
	}
	mask.Blocks = make([]Block, 0, len(old.Blocks)+len(part.Blocks))
	mask.add(old.between(0, from), 0)
	mask.add(part.between(0, rejoin-from), from)
	mask.add(old.between(oldRejoin, oldLength), c.Shift())
	return mask, true
}

func sameLabels(a, b Mask) bool {
	return slices.EqualFunc(a.labels, b.labels, func(x, y label) bool { return x.text == y.text })
}

// between returns all that lies between two restarts.
func (m Mask) between(from, to int) Mask {
	m.Blocks = startingIn(m.Blocks, from, to, func(b Block) int { return b.Pieces[0].Start })
	m.Comments = startingIn(m.Comments, from, to, func(s Span) int { return s.End - 1 })
	m.restarts = startingIn(m.restarts, from, to, func(at int) int { return at })
	m.labels = startingIn(m.labels, from, to, func(l label) int { return l.at })
	return m
}

func startingIn[T any](items []T, from, to int, start func(T) int) []T {
	index := func(at int) int { return sort.Search(len(items), func(i int) bool { return start(items[i]) >= at }) }
	return items[index(from):index(to)]
}

// add appends a part, moved by shift bytes.
func (m *Mask) add(part Mask, shift int) {
	for _, block := range part.Blocks {
		if shift != 0 {
			block.Pieces = slices.Clone(block.Pieces)
			for i := range block.Pieces {
				block.Pieces[i].Span = block.Pieces[i].moved(shift)
			}
		}
		m.Blocks = append(m.Blocks, block)
	}
	for _, comment := range part.Comments {
		m.Comments = append(m.Comments, comment.moved(shift))
	}
	for _, at := range part.restarts {
		m.restarts = append(m.restarts, at+shift)
	}
	for _, l := range part.labels {
		m.labels = append(m.labels, label{l.at + shift, l.text})
	}
}

func (s Span) moved(shift int) Span { return Span{s.Start + shift, s.End + shift} }

// IsMoved reports whether the block is old, moved by shift bytes.
func (b *Block) IsMoved(old *Block, shift int) bool {
	return b.Role == old.Role && b.Text == old.Text && slices.EqualFunc(b.Pieces, old.Pieces, func(p, o Piece) bool {
		return p == Piece{o.moved(shift), o.At, o.Kind}
	})
}
