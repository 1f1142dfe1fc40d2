// Package graph builds Gorgonia graphs from fused ops. Gorgonia schedules and differentiates; package kernel computes.
//
// Every value is a float32 matrix whose row count may change from run to run, so a graph is compiled once.
// What is not a matrix (tokens, attention layouts) lies in structs that the ops point to.
package graph

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"reword/model/internal/kernel"
)

// Node is a matrix in a graph.
type Node = *gorgonia.Node

// Graph is a compiled computation. One goroutine uses it at a time.
type Graph struct {
	expr    *gorgonia.ExprGraph
	machine gorgonia.VM
	start   Node // the child of ops that read no matrix, since Gorgonia wants one
	ops     []*op
	salt    int
	params  map[*Param]Node
	learned []*Param
	kept    map[Node]bool
	buffers pool
	// These are for use within one op.
	scratch kernel.Mat
	rounded kernel.Rounded

	stopped func() error
	failure error
}

// Compile builds a graph. It may call build more than once: Gorgonia silently merges nodes whose 32-bit hashes
// collide, so such a graph is built again with other hashes.
func Compile(build func(g *Graph)) (g *Graph, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			g, err = nil, fmt.Errorf("building the graph: %v", cause)
		}
	}()
	for salt := range 8 {
		g = &Graph{expr: gorgonia.NewGraph(), salt: salt, params: map[*Param]Node{}, kept: map[Node]bool{}}
		g.start = g.input("start", kernel.NewMat(1, 1))
		build(g)
		if g.hashesDiffer() {
			g.planBuffers()
			g.machine = gorgonia.NewTapeMachine(g.expr)
			// Its finalizer serves only CUDA, and would keep the graph for ever, as the ops point back to it.
			runtime.SetFinalizer(g.machine, nil)
			return g, nil
		}
	}
	return nil, errors.New("building the graph: two nodes keep sharing a hash")
}

func (g *Graph) hashesDiffer() bool {
	seen := map[uint32]bool{}
	for _, node := range g.expr.AllNodes() {
		if seen[node.Hashcode()] {
			return false
		}
		seen[node.Hashcode()] = true
	}
	return true
}

func (g *Graph) input(name string, m kernel.Mat) Node {
	return gorgonia.NewMatrix(g.expr, tensor.Float32, gorgonia.WithShape(m.Rows, m.Cols),
		gorgonia.WithName(fmt.Sprint(name, "/", g.salt)), gorgonia.WithValue(dense(m)))
}

// Keep makes a node's value outlast the run, until the next one.
func (g *Graph) Keep(node Node) Node {
	g.kept[node] = true
	return node
}

// Value returns what the last run computed for a kept node.
func Value(node Node) kernel.Mat { return matrix(node.Value()) }

// Differentiate extends the graph so that each run also leaves the gradient of loss in every Param that it uses.
func (g *Graph) Differentiate(loss Node) {
	nodes := make(gorgonia.Nodes, len(g.learned))
	for i, p := range g.learned {
		nodes[i] = g.params[p]
	}
	seed := g.Feed(&kernel.Mat{Rows: 1, Cols: 1, Data: []float32{1}})
	gradients, err := gorgonia.Backpropagate(gorgonia.Nodes{loss}, gorgonia.Nodes{seed}, nodes)
	if err != nil {
		panic(err)
	}
	for i, p := range g.learned {
		p.gradient = g.Keep(gradients[i])
	}
}

// Run computes every node. It stops between two ops once ctx ends.
func (g *Graph) Run(ctx context.Context) error {
	g.stopped, g.failure = ctx.Err, nil
	g.machine.Reset()
	for _, o := range g.ops {
		o.release()
	}
	err := g.machine.RunAll()
	if g.failure != nil {
		return g.failure // as it was, without Gorgonia's account of the instruction
	}
	return err
}

func dense(m kernel.Mat) *tensor.Dense {
	return tensor.New(tensor.WithShape(m.Rows, m.Cols), tensor.WithBacking(m.Data))
}

func matrix(v gorgonia.Value) kernel.Mat {
	d := v.(*tensor.Dense)
	shape := d.Shape()
	return kernel.Mat{Rows: shape[0], Cols: shape[1], Data: d.Float32s()}
}
