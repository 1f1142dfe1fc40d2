// Package markup finds the prose in a document. Each format is a mask over the
// source bytes: it never rewrites them, so every offset is an offset in the file.
package markup

import (
	"sort"
	"strings"
)

// Object stands in a block's text for something that is not prose.
const Object = "\uFFFC"

// Span is a range of bytes.
type Span struct{ Start, End int }

// Lines widens a span to whole lines of the source, by at most budget bytes at each end.
func (s Span) Lines(source string, budget int) Span {
	from, to := max(0, s.Start-budget), min(len(source), s.End+budget)
	if n := strings.IndexAny(source[s.End:to], "\r\n"); n >= 0 {
		to = s.End + n
	}
	return Span{from + strings.LastIndexAny(source[from:s.Start], "\r\n") + 1, to}
}

// Mask is what a format reader finds.
type Mask struct {
	Blocks   []Block // in source order
	Comments []Span  // without their opening marks
	landmarks
}

// Role is what a block is for.
type Role struct {
	Heading bool
	Quoted  bool
	Aligned bool // in a table drawn with spaces, so it takes no edits
	HTML    bool // in HTML, whatever the format around it
	Bounded bool // above an underline, which it must not outgrow
}

// Block is a run of prose that no sentence leaves: a paragraph, a heading, a table cell.
type Block struct {
	Role
	Text   string  // what a reader sees
	Pieces []Piece // in order, with no gaps in the source or in Text
}

// Piece ties some source bytes to the part of Block.Text that starts at At.
type Piece struct {
	Span
	At   int
	Kind Kind
}

// Kind says how a piece reads, and what an edit may do to it.
type Kind uint8

// The kinds of piece.
const (
	Literal   Kind = iota // reads byte for byte as it is written
	Encoded               // an entity, an escape, odd spacing, a letter not in NFC
	Invisible             // reads as nothing, and may go with the text around it
	Wrap                  // a line end and the next line's prefix; reads as a space
	Break                 // a wrap that the reader sees, so it must stay
	Opaque                // code, math, an address; reads as Object
	Open                  // starts emphasis or a link
	Close                 // ends it
	Hidden                // other markup that reads as nothing: a comment, a footnote mark
)

// IsMarker reports whether the kind is markup that takes no room in the text.
func (k Kind) IsMarker() bool { return k >= Open }

// Span returns the source bytes that the block covers.
func (b *Block) Span() Span { return Span{b.Pieces[0].Start, b.Pieces[len(b.Pieces)-1].End} }

// FirstPiece returns the index of the first piece at or after an offset in Text.
func (b *Block) FirstPiece(at int) int {
	return sort.Search(len(b.Pieces), func(i int) bool { return b.Pieces[i].At >= at })
}

// PieceAt returns the index of the piece that holds the byte Text[at].
func (b *Block) PieceAt(at int) int { return b.FirstPiece(at+1) - 1 }

// Source returns the source bytes of Text[from:to], without the markers at
// either edge. The range must not be empty.
func (b *Block) Source(from, to int) Span {
	first, last := b.Pieces[b.PieceAt(from)], b.Pieces[b.PieceAt(to-1)]
	span := Span{first.Start, last.End}
	if first.Kind == Literal {
		span.Start += from - first.At
	}
	if last.Kind == Literal {
		span.End = last.Start + to - last.At
	}
	return span
}

// Outer is Source with the markers that open at from and that close at to.
func (b *Block) Outer(from, to int) Span {
	span := b.Source(from, to)
	for i := b.PieceAt(from) - 1; i >= 0 && b.Pieces[i].At == from && b.Pieces[i].Kind == Open; i-- {
		span.Start = b.Pieces[i].Start
	}
	for i := b.FirstPiece(to); i < len(b.Pieces) && b.Pieces[i].At == to && b.Pieces[i].Kind == Close; i++ {
		span.End = b.Pieces[i].End
	}
	return span
}
