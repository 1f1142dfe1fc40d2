package model

import (
	"reword/model/internal/graph"
	"reword/model/internal/tokenizer"
)

// writing is the objective of writing a target from a source.
type writing struct {
	sources, targets sequences
	next             []int32
}

func (w *writing) loss(m t5, _ denseLayer) graph.Node {
	encoded := m.encode(&w.sources)
	logits := m.decode(&w.targets, m.linear, func(layer string) graph.Node { return m.linear(encoded, layer) })
	return m.g.CrossEntropy(logits, &w.next)
}

func (w *writing) load(base *Base, batch []Example) error {
	w.sources.reset()
	w.targets.reset()
	w.next = w.next[:0]
	for _, example := range batch {
		if max(len(example.Source), len(example.Target)) > MaxTokens {
			return ErrTooLong
		}
		source := w.sources.addSource(base.positions, example.Source)
		path, previous := rowRange(len(w.next), len(example.Target)), int32(tokenizer.Pad)
		for i, token := range example.Target {
			w.targets.addTarget(base.positions, previous, path[:i+1], source)
			previous = token
		}
		w.next = append(w.next, example.Target...)
	}
	return nil
}
