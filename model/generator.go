package model

import (
	"context"
	"errors"
	"slices"

	"reword/model/internal/graph"
	"reword/model/internal/kernel"
	"reword/model/internal/tokenizer"
)

// Generator runs a base, with any of its adapters, on one source at a time. One goroutine uses it at a time.
type Generator struct {
	base    *Base
	adapter *Adapter

	source     sequences
	sourceRows []int32
	encoding   *graph.Graph
	memory     map[string]*memory

	step     sequences
	stepping *graph.Graph
	logits   graph.Node
	// past holds each self-attention layer's keys or values: a row for every prefix run so far, shared by all beams.
	past     map[string]*kernel.Mat
	pastRows int
	root     *prefix
	scratch  []float32
}

// memory carries one cross-attention layer's keys or values from the encoder's graph to the decoder's.
type memory struct {
	node  graph.Node
	value kernel.Mat
}

// NewGenerator compiles the graphs of the encoder and of one decoder step.
func NewGenerator(base *Base) (*Generator, error) {
	gen := &Generator{
		base: base, memory: map[string]*memory{}, past: map[string]*kernel.Mat{},
		scratch: make([]float32, base.config.Vocabulary),
	}
	var stepErr, encodeErr error
	gen.stepping, stepErr = graph.Compile(func(g *graph.Graph) {
		m := adapted(base, g, &gen.adapter)
		gen.logits = g.Keep(m.decode(&gen.step, func(x graph.Node, layer string) graph.Node {
			gen.past[layer] = &kernel.Mat{}
			return g.Append(gen.past[layer], m.linear(x, layer))
		}, func(layer string) graph.Node {
			gen.memory[layer] = &memory{}
			return g.Feed(&gen.memory[layer].value)
		}))
	})
	gen.encoding, encodeErr = graph.Compile(func(g *graph.Graph) {
		m := adapted(base, g, &gen.adapter)
		encoded := m.encode(&gen.source)
		for layer, memory := range gen.memory {
			memory.node = g.Keep(m.linear(encoded, layer))
		}
	})
	if err := errors.Join(stepErr, encodeErr); err != nil {
		return nil, err
	}
	return gen, nil
}

// Read encodes the adapter's prompt and a source, for the searches and scores that follow. A nil adapter means the bare base.
func (gen *Generator) Read(ctx context.Context, adapter *Adapter, source string) error {
	gen.root = nil
	if adapter == nil {
		adapter = &Adapter{}
	} else if err := adapter.fits(gen.base); err != nil {
		return err
	}
	tokens, err := gen.base.Tokens(adapter.Info.Prompt + source)
	if err != nil {
		return err
	}
	return gen.encode(ctx, adapter, tokens)
}

func (gen *Generator) encode(ctx context.Context, adapter *Adapter, tokens []int32) error {
	gen.adapter = adapter
	gen.source.reset()
	gen.sourceRows = gen.source.addSource(gen.base.positions, tokens)
	if err := gen.encoding.Run(ctx); err != nil {
		return err
	}
	for _, memory := range gen.memory {
		memory.value = graph.Value(memory.node)
	}
	for _, past := range gen.past {
		past.Rows = 0
	}
	gen.pastRows, gen.root = 0, &prefix{token: tokenizer.Pad}
	return nil
}

var errNoSource = errors.New("the generator has read no source")

// maxStepRows bounds the memory for logits.
const maxStepRows = 32

// run gives each prefix its next tokens, unless it has them. A prefix comes after its parent, or the parent has run.
func (gen *Generator) run(ctx context.Context, prefixes []*prefix) error {
	var pending []*prefix
	for _, p := range prefixes {
		if p.path == nil {
			p.path = append(slices.Clip(p.parentPath()), int32(gen.pastRows))
			gen.pastRows++
			pending = append(pending, p)
		}
	}
	for rows := range slices.Chunk(pending, maxStepRows) {
		gen.step.reset()
		for _, p := range rows {
			gen.step.addTarget(gen.base.positions, p.token, p.path, gen.sourceRows)
		}
		if err := gen.stepping.Run(ctx); err != nil {
			gen.root = nil // the caches are half written
			return err
		}
		logits := graph.Value(gen.logits)
		for i, p := range rows {
			p.setNext(logits.Row(i), kernel.Softmax(gen.scratch, logits.Row(i)))
		}
	}
	return nil
}
