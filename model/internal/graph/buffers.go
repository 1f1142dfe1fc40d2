package graph

import (
	"math/bits"

	"reword/model/internal/kernel"
)

// pool holds free buffers by size class, a power of two. The last one freed, still in the cache, is the first reused.
type pool [bits.UintSize][][]float32

func sizeClass(floats int) int { return bits.Len(uint(floats - 1)) }

// output lends the op a matrix with undefined contents, until the last op that reads it has run.
func (o *op) output(rows, cols int) kernel.Mat {
	class := sizeClass(rows * cols)
	free := &o.graph.buffers[class]
	if n := len(*free); n > 0 {
		o.buffer, *free = (*free)[n-1], (*free)[:n-1]
	} else {
		o.buffer = make([]float32, 1<<class)
	}
	o.unread = o.readers
	return kernel.Mat{Rows: rows, Cols: cols, Data: o.buffer[:rows*cols]}
}

func (o *op) release() {
	if o.buffer != nil {
		free := &o.graph.buffers[sizeClass(len(o.buffer))]
		*free, o.buffer = append(*free, o.buffer), nil
	}
}

func (o *op) finishReading() {
	for _, source := range o.reads {
		if source.unread--; source.unread == 0 {
			source.release()
		}
	}
}

// planBuffers counts the readers of each op. A kept node has one reader that never finishes.
func (g *Graph) planBuffers() {
	for _, o := range g.ops {
		for _, child := range o.children {
			o.reads = append(o.reads, g.owners(child)...)
		}
		for _, source := range o.reads {
			source.readers++
		}
	}
	for node := range g.kept {
		for _, source := range g.owners(node) {
			source.readers++
		}
	}
}

// owners returns the ops whose buffer may hold a node's value. Gorgonia sums gradients in place, in either term.
func (g *Graph) owners(node Node) (owners []*op) {
	if o, ok := node.Op().(*op); ok {
		return []*op{o}
	}
	for children := g.expr.From(node.ID()); children.Next(); {
		owners = append(owners, g.owners(children.Node().(Node))...)
	}
	return owners
}
