package model

import (
	"context"
	"errors"

	"reword/model/internal/graph"
	"reword/model/internal/kernel"
)

// maxStepRows bounds the memory for logits.
const maxStepRows = 32

// decoding is an encoder's graph and a decoder's, with the keys and values that outlast a run.
type decoding struct {
	encoding, stepping *graph.Graph
	encoded, logits    graph.Node
	memory             map[string]*memory
	// past holds each self-attention layer's keys or values: a row for every row decoded so far, shared by all outputs.
	past     map[string]*kernel.Mat
	pastRows int
	scratch  []float32
}

// memory carries one cross-attention layer's keys or values from the encoder's graph to the decoder's.
type memory struct {
	node  graph.Node
	value kernel.Mat
}

func newDecoding(base *Base, adapter **Adapter, encode func(t5) graph.Node, decode func(m t5, past, memory projection) graph.Node) (*decoding, error) {
	d := &decoding{memory: map[string]*memory{}, past: map[string]*kernel.Mat{}}
	var stepErr, encodeErr error
	d.stepping, stepErr = graph.Compile(func(g *graph.Graph) {
		m := adapted(base, g, adapter)
		d.logits = g.Keep(decode(m, func(x graph.Node, layer string) graph.Node {
			d.past[layer] = &kernel.Mat{}
			return g.Append(d.past[layer], m.project(x, layer))
		}, func(_ graph.Node, layer string) graph.Node {
			d.memory[layer] = &memory{}
			return g.Feed(&d.memory[layer].value)
		}))
	})
	d.encoding, encodeErr = graph.Compile(func(g *graph.Graph) {
		m := adapted(base, g, adapter)
		d.encoded = g.Keep(encode(m))
		for layer, memory := range d.memory {
			memory.node = g.Keep(m.project(d.encoded, layer))
		}
	})
	return d, errors.Join(stepErr, encodeErr)
}

// start runs the encoder, and forgets what was decoded.
func (d *decoding) start(ctx context.Context) error {
	if err := d.encoding.Run(ctx); err != nil {
		return err
	}
	for _, memory := range d.memory {
		memory.value = graph.Value(memory.node)
	}
	for _, past := range d.past {
		past.Rows = 0
	}
	d.pastRows = 0
	return nil
}

// newRow returns the place in the cache of the next row to be decoded.
func (d *decoding) newRow() int32 {
	d.pastRows++
	return int32(d.pastRows - 1)
}

// advance runs the decoder, and passes on the likeliest tokens to follow each row. After an error, start again.
func (d *decoding) advance(ctx context.Context, kept int, use func(row int, next []choice)) error {
	if err := d.stepping.Run(ctx); err != nil {
		return err
	}
	logits := graph.Value(d.logits)
	if len(d.scratch) < logits.Cols {
		d.scratch = make([]float32, logits.Cols)
	}
	for i := range logits.Rows {
		use(i, likeliest(logits.Row(i), kernel.Softmax(d.scratch, logits.Row(i)), kept))
	}
	return nil
}
