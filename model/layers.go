package model

import (
	"fmt"
	"strings"

	"reword/model/internal/graph"
)

// layers are the parts of a t5 that hold weights. Which of them learn depends on the implementation.
type layers interface {
	embed(tokens *[]int32) graph.Node
	linear(x graph.Node, layer string) graph.Node
	norm(x graph.Node, name string) graph.Node
	// attention takes the name of its position bias, or "".
	attention(q, k, v graph.Node, layout *graph.Layout, bias string) graph.Node
	head(x graph.Node, table string) graph.Node
	dropout(x graph.Node) graph.Node

	// dense and marks are layers that the base lacks, and an adapter holds whole.
	dense(x graph.Node, name string, out, in int) graph.Node
	// marks sums rows of a table. size is that of the values that the sums will join.
	marks(lists *[][]int32, name string, rows int, size float32) graph.Node
}

// frozen is the base as it is, with whichever adapter *current is when the graph runs.
type frozen struct {
	base    *Base
	g       *graph.Graph
	current **Adapter
}

func adapted(base *Base, g *graph.Graph, current **Adapter) t5 {
	return t5{Base: base, g: g, layers: frozen{base, g, current}}
}

// linearWeights returns the weights that one of an adapter's layers corrects, or nil.
func (b *Base) linearWeights(layer string) *graph.Weights {
	return b.weights[strings.TrimPrefix(layer, syntacticCopy)]
}

func (f frozen) embed(tokens *[]int32) graph.Node {
	return f.g.Embed(f.base.weights[embeddingName], tokens)
}

func (f frozen) linear(x graph.Node, layer string) graph.Node {
	return f.g.Corrected(x, f.base.linearWeights(layer), func() *graph.LowRank { return (*f.current).layers[layer] })
}

func (f frozen) norm(x graph.Node, name string) graph.Node {
	return f.g.Norm(x, f.base.small[name].Data, f.base.config.Epsilon)
}

func (f frozen) attention(q, k, v graph.Node, layout *graph.Layout, bias string) graph.Node {
	return f.g.Attention(q, k, v, layout, f.base.config.Heads, f.base.small[bias])
}

func (f frozen) head(x graph.Node, table string) graph.Node {
	return f.g.Linear(x, f.base.weights[table])
}

func (frozen) dropout(x graph.Node) graph.Node { return x }

func (f frozen) dense(x graph.Node, name string, out, in int) graph.Node {
	return f.g.Linear(x, f.added(name, out, in))
}

func (f frozen) marks(lists *[][]int32, name string, rows int, _ float32) graph.Node {
	table := f.added(name, rows, f.base.config.Width).Floats()
	return f.g.Sums(f.g.Feed(&table), lists, 1)
}

// added is read when the graph is built, so a graph with such layers serves one adapter. Compile reports the panic.
func (f frozen) added(name string, out, in int) *graph.Weights {
	adapter := *f.current
	w := adapter.added[name]
	if w == nil || w.Out != out || w.In != in {
		panic(fmt.Sprintf("the %s adapter's %s is missing or has the wrong size", adapter.Info.Task, name))
	}
	return w
}
