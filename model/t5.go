package model

import (
	"math"
	"slices"

	"reword/model/internal/graph"
	"reword/model/internal/kernel"
)

// t5 adds the Transformer's blocks to a graph. Training and inference differ only in the functions they plug in.
// Shapes: S source rows, T target rows, D width, I heads times head width, V vocabulary.
type t5 struct {
	*Base
	g *graph.Graph
	// linear applies the named layer, with whatever adapter the graph is for.
	linear func(x graph.Node, layer string) graph.Node
}

// adapted builds blocks for inference, with whichever adapter *current is when the graph runs.
func adapted(base *Base, g *graph.Graph, current **Adapter) t5 {
	return t5{Base: base, g: g, linear: func(x graph.Node, layer string) graph.Node {
		return g.Corrected(x, base.weights[layer], func() *graph.LowRank { return (*current).layers[layer] })
	}}
}

// sequences is a graph's input for one stack: tokens packed without padding, and what each attends to.
type sequences struct {
	tokens       []int32
	self, memory graph.Layout
}

// projection gives an attention layer its keys or values.
type projection func(x graph.Node, layer string) graph.Node

// encode returns [S, D].
func (m t5) encode(in *sequences) graph.Node {
	return m.encodeThrough(in, m.config.EncoderLayers)
}

// encodeThrough stops after some blocks, and normalises as the next layer would.
func (m t5) encodeThrough(in *sequences, blocks int) graph.Node {
	x := m.g.Embed(m.weights[embeddingName], &in.tokens)
	for block := range blocks {
		x = m.attend(x, sublayerName(encoder, block, 0), ".SelfAttention.", &in.self, m.small[positionBiasName(encoder)], m.linear)
		x = m.feedForward(x, sublayerName(encoder, block, 1))
	}
	if blocks < m.config.EncoderLayers {
		return m.norm(x, sublayerName(encoder, blocks, 0)+".layer_norm")
	}
	return m.norm(x, encoder+".final_layer_norm")
}

// decode returns logits, [T, V]. past gives self-attention its [T, I] keys and values, and memory gives [S, I] ones.
func (m t5) decode(in *sequences, past projection, memory func(layer string) graph.Node) graph.Node {
	x := m.g.Embed(m.weights[embeddingName], &in.tokens)
	for block := range m.config.DecoderLayers {
		x = m.attend(x, sublayerName(decoder, block, 0), ".SelfAttention.", &in.self, m.small[positionBiasName(decoder)], past)
		x = m.attend(x, sublayerName(decoder, block, 1), ".EncDecAttention.", &in.memory, nil,
			func(_ graph.Node, layer string) graph.Node { return memory(layer) })
		x = m.feedForward(x, sublayerName(decoder, block, 2))
	}
	gain, head := m.small[decoder+".final_layer_norm"].Data, m.weights[headName]
	if m.config.Tied {
		gain, head = slices.Clone(gain), m.weights[embeddingName]
		kernel.Scale(gain, float32(1/math.Sqrt(float64(m.config.Width))))
	}
	return m.g.Linear(m.g.Norm(x, gain, m.config.Epsilon), head)
}

func (m t5) attend(x graph.Node, name, kind string, layout *graph.Layout, bias *kernel.Mat, project projection) graph.Node {
	h := m.norm(x, name+".layer_norm")
	q, k, v := m.linear(h, name+kind+"q"), project(h, name+kind+"k"), project(h, name+kind+"v")
	return m.g.Add(x, m.linear(m.g.Attention(q, k, v, layout, m.config.Heads, bias), name+kind+"o"))
}

func (m t5) feedForward(x graph.Node, name string) graph.Node {
	h := m.norm(x, name+".layer_norm")
	name += ".DenseReluDense."
	if m.config.gated() {
		h = m.g.GatedGELU(m.linear(h, name+"wi_0"), m.linear(h, name+"wi_1"))
	} else {
		h = m.g.ReLU(m.linear(h, name+"wi"))
	}
	return m.g.Add(x, m.linear(h, name+"wo"))
}

func (m t5) norm(x graph.Node, name string) graph.Node {
	return m.g.Norm(x, m.small[name].Data, m.config.Epsilon)
}
