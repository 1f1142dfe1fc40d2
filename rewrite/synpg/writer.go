package synpg

import (
	"context"
	"slices"

	"reword/model"
	"reword/rewrite/syntax"
)

// Writer writes sentences in given shapes. One goroutine uses it at a time.
type Writer struct{ composer *model.Composer }

// NewWriter takes an adapter from "reword train --task restructure".
func NewWriter(base *model.Base, adapter *model.Adapter) (*Writer, error) {
	composer, err := model.NewComposer(base, adapter)
	return &Writer{composer}, err
}

// Order asks for a sentence in a shape.
type Order struct {
	Source *Sentence
	// Template has a tree for each sentence to write, of any depth. It may hold nodes of the source's tree, which
	// stand for those very phrases, and tags over its words, which stand for those words in other forms.
	Template []*syntax.Tree
	Grain    Grain
	// Allows may refuse the beginning of an output. It may be nil.
	Allows func(text string) bool
	// Choices, unless nil, holds the words that a slot may take, and keeps a slot for a phrase of the source to that
	// phrase. The search passes over other pieces, so Least shows how far the model had to be steered.
	Choices map[*syntax.Tree][]string
}

// Written is an output. Its text is empty if the model could not finish it.
type Written struct {
	Text  string
	Slots []Slot
	// LogProb is that of the whole text, and Least that of its least likely piece.
	LogProb, Least float64
}

// Slot is a leaf of a template, and what the model wrote for it.
type Slot struct {
	Node *syntax.Tree
	Text string
}

// Write writes all the orders together, or returns model.ErrTooLong.
func (w *Writer) Write(ctx context.Context, orders ...Order) ([]Written, error) {
	const freeWidth = 4
	all, width := make([]*model.Composition, len(orders)), 1
	for i, o := range orders {
		slots := o.Source.slots(o.Template)
		f := &form{base: o.Source.base, slots: slots, items: o.Source.itemsFor(slots, o.Grain), allows: o.Allows, choices: o.Choices}
		if f.frugal = !slices.ContainsFunc(slots, func(s slot) bool { return s.source != nil }); f.frugal {
			width = freeWidth
		}
		all[i] = f.composition()
	}
	outputs, err := w.composer.Compose(ctx, width, all...)
	written := make([]Written, len(outputs))
	for i, out := range outputs {
		if done, ok := out.Guide.(*filling); ok {
			written[i] = Written{Text: done.text(), LogProb: out.LogProb, Least: out.Least}
			for j, text := range done.filled {
				written[i].Slots = append(written[i].Slots, Slot{done.slots[j].node, text})
			}
		}
	}
	return written, err
}
