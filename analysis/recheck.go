package analysis

import (
	"reflect"
	"slices"
	"sort"

	"reword/analysis/internal/markup"
	"reword/analysis/internal/sentence"
)

// Report is a document with its findings. Later reports share parts of it, so
// it must not be changed. It is safe for concurrent use.
type Report struct {
	Document *Document
	Findings []Finding

	survey *survey
}

// Recheck gives what Parse and Check would. Given the report on an earlier
// state of the same text, it analyses only the blocks that have changed.
// The previous report may be nil, or from another checker, format or settings.
func (c *Checker) Recheck(previous *Report, source string, f Format, s Settings) (*Report, error) {
	var d *Document
	var kept keptSentences
	var err error
	if previous == nil || previous.survey == nil || previous.Document.Format != f {
		d, err = Parse(source, f)
	} else {
		d, kept, err = previous.Document.reparse(source)
	}
	if err != nil {
		return nil, err
	}
	v := &survey{checker: c, document: d}
	if kept == (keptSentences{}) || previous.survey.checker != c || !reflect.DeepEqual(previous.survey.policy.Settings, s) {
		v.policy = newPolicy(s)
		v.read(0, len(d.Sentences))
		return &Report{d, v.findings(), v}, nil
	}
	old, oldCount := previous.survey, len(previous.Document.Sentences)
	v.policy, v.usages, v.matches = old.policy, make([]sentenceUsage, 0, len(d.Sentences)), make([]match, 0, len(old.matches)+1)
	v.keep(old, 0, kept.first)
	v.read(kept.first, len(d.Sentences)-kept.last)
	v.keep(old, oldCount-kept.last, oldCount)
	return &Report{d, v.findings(), v}, nil
}

// keptSentences counts the sentences that a change has left alone at each end of a document.
type keptSentences struct{ first, last int }

// reparse returns the document for a new source, with the sentences of unchanged blocks taken from d.
func (d *Document) reparse(source string) (*Document, keptSentences, error) {
	if err := checkText(source); err != nil {
		return nil, keptSentences{}, err
	}
	change := changeBetween(d.Source, source)
	mask, err := d.syntax.Reread(d.mask, source, change)
	if err != nil {
		return nil, keptSentences{}, err
	}
	old, blocks := d.mask.Blocks, mask.Blocks
	// Replace may read whole lines again, such as the other cells of a row.
	touched := markup.Span{Start: change.Start, End: change.End}.Lines(source, quickBudget)
	first, last, most := 0, 0, min(len(old), len(blocks))
	for first < most && blocks[first].Span().End < touched.Start && blocks[first].IsMoved(&old[first], 0) {
		first++
	}
	for ; first+last < most; last++ {
		block := &blocks[len(blocks)-1-last]
		if block.Span().Start <= touched.End || !block.IsMoved(&old[len(old)-1-last], change.Shift()) {
			break
		}
	}

	head, tail := d.Sentences[:d.firstOfBlock(first)], d.Sentences[d.firstOfBlock(len(old)-last):]
	next := newDocument(source, d.Format, d.syntax, mask)
	next.Sentences = slices.Grow(next.Sentences, len(d.Sentences)+1)
	next.keepSentences(head, 0, 0)
	next.splitBlocks(first, len(blocks)-last, sentence.Split)
	next.keepSentences(tail, len(blocks)-len(old), change.Shift())
	return next, keptSentences{len(head), len(tail)}, nil
}

func (d *Document) firstOfBlock(block int) int {
	return sort.Search(len(d.Sentences), func(i int) bool { return d.Sentences[i].Block >= block })
}

// keepSentences appends an older document's sentences, which have moved by some blocks and bytes.
func (d *Document) keepSentences(sentences []Sentence, blocks, shift int) {
	for _, s := range sentences {
		s.Block += blocks
		s.Span, s.block = s.moved(shift), &d.mask.Blocks[s.Block]
		if shift != 0 {
			s.Words = slices.Clone(s.Words)
			for i := range s.Words {
				s.Words[i].Span = s.Words[i].moved(shift)
			}
		}
		d.Sentences = append(d.Sentences, s)
	}
}

// changeBetween returns the one stretch in which two texts differ.
func changeBetween(old, text string) markup.Change {
	strides := [...]int{1024, 1} // comparing many bytes at once is far faster
	c := markup.Change{OldEnd: len(old), End: len(text)}
	for _, n := range strides {
		for c.Start+n <= min(c.OldEnd, c.End) && old[c.Start:c.Start+n] == text[c.Start:c.Start+n] {
			c.Start += n
		}
	}
	for _, n := range strides {
		for c.Start+n <= min(c.OldEnd, c.End) && old[c.OldEnd-n:c.OldEnd] == text[c.End-n:c.End] {
			c.OldEnd, c.End = c.OldEnd-n, c.End-n
		}
	}
	return c
}
