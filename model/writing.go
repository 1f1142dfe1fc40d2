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

func (w *writing) loss(m t5, smoothing float32) graph.Node {
	return m.g.CrossEntropy(m.decode(&w.targets, m.project, m.remembering(m.encode(&w.sources))), &w.next, smoothing)
}

func (w *writing) load(base *Base, batch []Example) (wanted, read []int32, err error) {
	w.sources.reset()
	w.targets.reset()
	w.next = w.next[:0]
	for _, example := range batch {
		if max(len(example.Source), len(example.Target)) > MaxTokens {
			return nil, nil, ErrTooLong
		}
		source := w.sources.addSource(base.positions, example.Source)
		path, previous := rowRange(len(w.next), len(example.Target)), int32(tokenizer.Pad)
		for i, token := range example.Target {
			w.targets.addTarget(base.positions, previous, path[:i+1], source)
			previous = token
		}
		w.next = append(w.next, example.Target...)
	}
	return w.next, w.sources.tokens, nil
}
