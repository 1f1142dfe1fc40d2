package graph

import (
	"fmt"
	"hash"
	"hash/fnv"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"reword/model/internal/kernel"
)

// forwardFunc computes an op's output, normally into a matrix from o.output.
type forwardFunc func(o *op, in []kernel.Mat) kernel.Mat

// backwardFunc overwrites dIn with the gradients of the inputs. An entry without data is not wanted.
type backwardFunc func(dIn, in []kernel.Mat, dOut kernel.Mat)

// op adapts a pair of functions to Gorgonia's Op and SDOp.
type op struct {
	graph    *Graph
	id       int
	name     string
	node     Node
	children []Node
	forward  forwardFunc
	backward backwardFunc
	learns   bool // some Param lies beneath it

	in      []kernel.Mat
	buffer  []float32
	reads   []*op // the ops whose buffers it reads
	readers int
	unread  int
}

var _ gorgonia.SDOp = (*op)(nil)

func (g *Graph) apply(name string, forward forwardFunc, backward backwardFunc, children ...Node) Node {
	if len(children) == 0 {
		children = []Node{g.start}
	}
	o := &op{graph: g, id: len(g.ops), name: name, children: children, forward: forward, backward: backward}
	o.in = make([]kernel.Mat, len(children))
	for _, child := range children {
		o.learns = o.learns || backward != nil && g.learns(child)
	}
	o.node = gorgonia.Must(gorgonia.ApplyOp(o, children...))
	g.ops = append(g.ops, o)
	return o.node
}

func (g *Graph) learns(node Node) bool {
	if o, ok := node.Op().(*op); ok {
		return o.learns
	}
	return node != g.start
}

// Do runs on a goroutine of Gorgonia's, where a panic would end the process.
func (o *op) Do(values ...gorgonia.Value) (result gorgonia.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the model's %s op failed: %v", o.name, cause)
		}
		o.graph.failure = err
	}()
	if err := o.graph.stopped(); err != nil {
		return nil, err
	}
	for i, v := range values {
		o.in[i] = matrix(v)
	}
	out := o.forward(o, o.in)
	o.finishReading()
	return dense(out), nil
}

// SymDiff adds one op that computes every gradient and, since an op has one output, a node to hand over each.
func (o *op) SymDiff(inputs gorgonia.Nodes, _, dOut Node) (gorgonia.Nodes, error) {
	g, wanted := o.graph, o.DiffWRT(len(inputs))
	picks, dIn := make([]*op, len(inputs)), make([]kernel.Mat, len(inputs))
	all := g.apply(o.name+" gradient", func(self *op, in []kernel.Mat) kernel.Mat {
		for i, pick := range picks {
			if pick != nil {
				dIn[i] = pick.output(in[i].Rows, in[i].Cols)
			}
		}
		o.backward(dIn, in[:len(inputs)], in[len(inputs)])
		return self.output(1, 1)
	}, nil, append(inputs[:len(inputs):len(inputs)], dOut)...)

	gradients := make(gorgonia.Nodes, len(inputs))
	for i := range inputs {
		if wanted[i] {
			gradients[i] = g.apply("pick", func(*op, []kernel.Mat) kernel.Mat { return dIn[i] }, nil, all)
			picks[i] = gradients[i].Op().(*op)
		}
	}
	return gradients, nil
}

func (o *op) DiffWRT(int) []bool {
	wanted := make([]bool, len(o.children))
	for i, child := range o.children {
		wanted[i] = o.learns && o.graph.learns(child)
	}
	return wanted
}

func (o *op) Type() hm.Type {
	types := make([]hm.Type, len(o.children)+1)
	for i := range types {
		types[i] = gorgonia.TensorType{Dims: 2, Of: tensor.Float32}
	}
	return hm.NewFnType(types...)
}

// InferShape gives a nominal shape. Gorgonia checks no result against it, and the kernels check the real ones.
func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) { return tensor.Shape{2, 2}, nil }

func (o *op) Arity() int            { return len(o.children) }
func (o *op) ReturnsPtr() bool      { return false }
func (o *op) CallsExtern() bool     { return false }
func (o *op) OverwritesInput() int  { return -1 }
func (o *op) String() string        { return o.name }
func (o *op) WriteHash(h hash.Hash) { _, _ = fmt.Fprint(h, o.graph.salt, o.name, o.id) }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}
