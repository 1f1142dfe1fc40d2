package model

import (
	"math"
	"slices"

	"reword/model/internal/graph"
)

// t5 adds the Transformer's blocks to a graph. Training and inference differ only in the layers they plug in.
// Shapes: S source rows, T target rows, D width, I heads times head width, V vocabulary.
type t5 struct {
	*Base
	layers
	g *graph.Graph
	// copyName tells apart the adapter's layers for a second use of the same blocks.
	copyName string
}

// sequences is a graph's input for one stack: tokens packed without padding, and what each attends to.
type sequences struct {
	tokens       []int32
	marks        [][]int32
	self, memory graph.Layout
}

// projection gives an attention layer its keys or values.
type projection func(x graph.Node, layer string) graph.Node

// encode returns [S, D].
func (m t5) encode(in *sequences) graph.Node {
	return m.encodeFrom(m.embed(&in.tokens), in, m.config.EncoderLayers, encoder+".final_layer_norm")
}

// encodeFrom runs the first blocks on x, and ends with the named norm.
func (m t5) encodeFrom(x graph.Node, in *sequences, blocks int, norm string) graph.Node {
	for block := range blocks {
		x = m.attend(x, sublayerName(encoder, block, 0), ".SelfAttention.", &in.self, positionBiasName(encoder), m.project)
		x = m.feedForward(x, sublayerName(encoder, block, 1))
	}
	return m.norm(x, norm)
}

// decode returns logits, [T, V]. past gives self-attention its [T, I] keys and values, and memory gives [S, I] ones.
func (m t5) decode(in *sequences, past, memory projection) graph.Node {
	return m.logits(m.decodeFrom(m.embed(&in.tokens), in, m.config.DecoderLayers, past, memory))
}

// decodeFrom runs the first blocks on x, and returns [T, D].
func (m t5) decodeFrom(x graph.Node, in *sequences, blocks int, past, memory projection) graph.Node {
	for block := range blocks {
		x = m.attend(x, sublayerName(decoder, block, 0), ".SelfAttention.", &in.self, positionBiasName(decoder), past)
		x = m.attend(x, sublayerName(decoder, block, 1), ".EncDecAttention.", &in.memory, "", memory)
		x = m.feedForward(x, sublayerName(decoder, block, 2))
	}
	return x
}

func (m t5) logits(x graph.Node) graph.Node {
	x = m.norm(x, decoder+".final_layer_norm")
	if m.config.Tied {
		return m.head(m.g.Scaled(x, float32(1/math.Sqrt(float64(m.config.Width)))), embeddingName)
	}
	return m.head(x, headName)
}

// remembering projects an encoder's output, whatever the decoder's own state.
func (m t5) remembering(encoded graph.Node) projection {
	return func(_ graph.Node, layer string) graph.Node { return m.project(encoded, layer) }
}

func (m t5) project(x graph.Node, layer string) graph.Node { return m.linear(x, m.copyName+layer) }

func (m t5) attend(x graph.Node, name, kind string, layout *graph.Layout, bias string, project projection) graph.Node {
	h := m.norm(x, name+".layer_norm")
	q, k, v := m.project(h, name+kind+"q"), project(h, name+kind+"k"), project(h, name+kind+"v")
	return m.g.Add(x, m.dropout(m.project(m.attention(q, k, v, layout, bias), name+kind+"o")))
}

func (m t5) feedForward(x graph.Node, name string) graph.Node {
	h := m.norm(x, name+".layer_norm")
	name += ".DenseReluDense."
	if m.config.gated() {
		h = m.g.GatedGELU(m.project(h, name+"wi_0"), m.project(h, name+"wi_1"))
	} else {
		h = m.g.ReLU(m.project(h, name+"wi"))
	}
	return m.g.Add(x, m.dropout(m.project(h, name+"wo")))
}

// plainNorm scales each row to a root mean square of one.
func plainNorm(g *graph.Graph, c config, x graph.Node) graph.Node {
	return g.Norm(x, slices.Repeat([]float32{1}, c.Width), c.Epsilon)
}
