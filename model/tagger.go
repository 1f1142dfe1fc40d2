package model

import (
	"context"
	"fmt"
	"slices"

	"reword/model/internal/graph"
)

// Tagger runs an adapter that labels words. One goroutine uses it at a time.
type Tagger struct {
	base   *Base
	input  labelling
	graph  *graph.Graph
	logits []graph.Node
}

// NewTagger compiles the adapter's graph.
func NewTagger(base *Base, adapter *Adapter) (*Tagger, error) {
	if err := adapter.fits(base); err != nil {
		return nil, err
	}
	tagging := adapter.Info.Tagging
	if tagging == nil || tagging.Blocks < 1 || tagging.Blocks > base.config.EncoderLayers {
		return nil, fmt.Errorf("the %s adapter does not label words", adapter.Info.Task)
	}
	t := &Tagger{base: base, input: labelling{Tagging: *tagging}}
	var err error
	t.graph, err = graph.Compile(func(g *graph.Graph) {
		t.logits = t.input.logits(adapted(base, g, &adapter))
		for _, logits := range t.logits {
			g.Keep(logits)
		}
	})
	return t, err
}

// Tag returns the logits for a sentence of at least one word, indexed by head, word and class.
func (t *Tagger) Tag(ctx context.Context, words []string) ([][][]float32, error) {
	encoded, err := t.base.Words(words)
	if err != nil {
		return nil, err
	}
	if _, _, err := t.input.load(t.base, []Example{{Words: encoded}}); err != nil {
		return nil, err
	}
	if err := t.graph.Run(ctx); err != nil {
		return nil, err
	}
	heads := make([][][]float32, len(t.logits))
	for head, node := range t.logits {
		logits := graph.Value(node)
		heads[head] = slices.Collect(slices.Chunk(slices.Clone(logits.Data), logits.Cols))
	}
	return heads, nil
}
