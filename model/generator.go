package model

import (
	"context"
	"errors"
	"math"
	"slices"

	"reword/model/internal/graph"
	"reword/model/internal/kernel"
	"reword/model/internal/tokenizer"
)

// Generator runs a base, with any of its adapters, on one source at a time. One goroutine uses it at a time.
type Generator struct {
	*decoding
	base    *Base
	adapter *Adapter

	source, step sequences
	sourceRows   []int32
	root         *prefix
	draft        draft
}

// NewGenerator compiles the graphs of the encoder and of one decoder step.
func NewGenerator(base *Base) (gen *Generator, err error) {
	gen = &Generator{base: base}
	gen.decoding, err = newDecoding(base, &gen.adapter,
		func(m t5) graph.Node { return m.encode(&gen.source) },
		func(m t5, past, memory projection) graph.Node { return m.decode(&gen.step, past, memory) })
	if err != nil {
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
	if err := gen.start(ctx); err != nil {
		return err
	}
	gen.root, gen.draft = &prefix{token: tokenizer.Pad}, draft{}
	return nil
}

// Similarity is the cosine between the means of two texts' states in the bare encoder. It forgets the source last read.
func (gen *Generator) Similarity(ctx context.Context, a, b string) (float64, error) {
	sums := kernel.NewMat(2, gen.base.config.Width)
	for i, text := range []string{a, b} {
		if err := gen.Read(ctx, nil, text); err != nil {
			return 0, err
		}
		for states := graph.Value(gen.encoded); len(states.Data) > 0; states.Data = states.Data[states.Cols:] {
			kernel.AddScaled(sums.Row(i), states.Row(0), 1)
		}
	}
	x, y := sums.Row(0), sums.Row(1)
	return float64(kernel.Dot(x, y)) / math.Sqrt(float64(kernel.Dot(x, x))*float64(kernel.Dot(y, y))), nil
}

var errNoSource = errors.New("the generator has read no source")

// run gives each prefix its next tokens, unless it has them or, if they need not be exact, can borrow them.
// A prefix comes after its parent, or the parent has run.
func (gen *Generator) run(ctx context.Context, prefixes []*prefix, exact bool) error {
	var pending []*prefix
	for _, p := range prefixes {
		if p.exact || !exact && gen.draft.standIn(p) != nil {
			continue
		}
		var before []int32
		if p.parent != nil {
			before = gen.draft.standIn(p.parent).path
			before = before[max(len(before)+1-MaxTokens, 0):] // a borrowed path may be longer than its prefix
		}
		p.path, p.exact = append(slices.Clip(before), gen.newRow()), p.parent == nil || p.parent.exact
		if gen.draft.tokens != nil && gen.draft.standIns[p.place] == nil {
			gen.draft.standIns[p.place] = p
		}
		pending = append(pending, p)
	}
	for rows := range slices.Chunk(pending, maxStepRows) {
		gen.step.reset()
		for _, p := range rows {
			gen.step.addTarget(gen.base.positions, p.token, p.path, gen.sourceRows)
		}
		if err := gen.advance(ctx, keptTokens, func(i int, next []choice) { rows[i].next = next }); err != nil {
			gen.root = nil // the caches are half written
			return err
		}
	}
	return nil
}
