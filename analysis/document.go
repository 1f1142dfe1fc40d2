package analysis

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"reword/analysis/internal/markup"
	"reword/analysis/internal/sentence"
)

// MaxSize is the size in bytes of the largest document that Parse reads.
const MaxSize = 16 << 20

// Object stands in a sentence's text for inline code, math, an address or an image.
const Object = markup.Object

// Span is a range of bytes in the source.
type Span struct{ Start, End int }

// Document is the prose of one file. It does not change, so it is safe for concurrent use.
type Document struct {
	Source    string
	Format    Format
	Sentences []Sentence

	syntax  markup.Syntax
	mask    markup.Mask
	ignores ignores
}

// Sentence is a sentence, or a heading, list item or table cell that has none.
type Sentence struct {
	Span
	// Text is what a reader sees: no markup, entities decoded, one space for
	// each wrap or odd spacing, in NFC, with Object for each thing that is not prose.
	Text    string
	Words   []Word
	Quoted  bool // in a block quotation, or wholly inside quotation marks
	Heading bool
	Block   int // sentences of one paragraph, list item or cell share this number

	block *markup.Block
	at    int // where Text starts in the block's text
}

// Word is a word or a number. A hyphen parts words; an apostrophe does not.
type Word struct {
	Span
	Text   string
	At     int  // offset in Sentence.Text
	Quoted bool // inside quotation marks
}

// Parse finds the sentences and words of a document. Broken markup is read as
// well as it can be; an error says why the source cannot be read at all.
func Parse(source string, f Format) (*Document, error) {
	syntax, ok := f.syntax()
	if !ok {
		return nil, fmt.Errorf("unknown format %q", f)
	}
	return parse(source, f, syntax, sentence.Split)
}

// PlainSentence reads a whole line as one sentence of plain text; a blank line has none.
func PlainSentence(line string) (*Document, error) {
	return parse(line, PlainText, markup.Line, func(text string) []sentence.Range {
		return []sentence.Range{{End: len(strings.TrimRight(text, " "))}}
	})
}

// Words returns the words of bare text, as a document's sentences would hold them.
// Text that Parse would refuse has none.
func Words(text string) []Word {
	d, err := PlainSentence(text)
	if err != nil || len(d.Sentences) == 0 {
		return nil
	}
	return d.Sentences[0].Words
}

func parse(source string, f Format, syntax markup.Syntax, split func(string) []sentence.Range) (*Document, error) {
	if err := checkText(source); err != nil {
		return nil, err
	}
	mask, err := syntax.Read(source)
	if err != nil {
		return nil, err
	}
	d := newDocument(source, f, syntax, mask)
	d.splitBlocks(0, len(mask.Blocks), split)
	return d, nil
}

// newDocument returns a document that has no sentences yet.
func newDocument(source string, f Format, syntax markup.Syntax, mask markup.Mask) *Document {
	return &Document{Source: source, Format: f, syntax: syntax, mask: mask, ignores: readIgnores(source, mask.Comments)}
}

func (d *Document) splitBlocks(from, to int, split func(string) []sentence.Range) {
	for i := from; i < to; i++ {
		block := &d.mask.Blocks[i]
		d.Sentences = appendSentences(d.Sentences, block, i, split(block.Text))
	}
}

func checkText(source string) error {
	switch {
	case len(source) > MaxSize:
		return fmt.Errorf("too large: the limit is %d MiB", MaxSize>>20)
	case strings.HasPrefix(source, "\xFF\xFE"), strings.HasPrefix(source, "\xFE\xFF"):
		return errors.New("the text is UTF-16 or UTF-32: save it as UTF-8")
	case strings.Contains(source, "\x00"):
		return errors.New("holds NUL bytes, so it is binary or UTF-16: only UTF-8 text can be read")
	case utf8.ValidString(source):
		return nil
	}
	number := 1
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)) {
		if !utf8.ValidString(line) {
			break
		}
		number++
	}
	return fmt.Errorf("invalid UTF-8 on line %d: save the file as UTF-8", number)
}

// appendSentences looks at nothing outside the block, so an unchanged block gives the same sentences.
func appendSentences(sentences []Sentence, block *markup.Block, number int, ranges []sentence.Range) []Sentence {
	quotations := sentence.Quotations(block.Text)
	for _, r := range ranges {
		s := Sentence{
			Span:    Span(block.Outer(r.Start, r.End)),
			Text:    block.Text[r.Start:r.End],
			Heading: block.Heading,
			Block:   number,
			block:   block,
			at:      r.Start,
		}
		words := sentence.Words(s.Text)
		if len(words) == 0 && len(ranges) > 1 {
			continue
		}
		s.Words = make([]Word, len(words))
		allQuoted := len(words) > 0
		for i, w := range words {
			from, to := r.Start+w.Start, r.Start+w.End
			for len(quotations) > 0 && quotations[0].End <= from {
				quotations = quotations[1:]
			}
			quoted := len(quotations) > 0 && quotations[0].Start <= from
			s.Words[i] = Word{Span(block.Source(from, to)), block.Text[from:to], w.Start, quoted}
			allQuoted = allQuoted && quoted
		}
		s.Quoted = block.Quoted || allQuoted
		sentences = append(sentences, s)
	}
	return sentences
}
