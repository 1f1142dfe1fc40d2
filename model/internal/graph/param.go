package graph

import (
	"errors"

	"gorgonia.org/gorgonia"

	"reword/model/internal/kernel"
)

// Param is a matrix that learns. Its name is unique in a graph.
type Param struct {
	Name string
	kernel.Mat
	gradient Node
}

var _ gorgonia.ValueGrad = (*Param)(nil)

// Value returns the weights, sharing their memory.
func (p *Param) Value() gorgonia.Value { return dense(p.Mat) }

// Grad returns the gradient that the last run left.
func (p *Param) Grad() (gorgonia.Value, error) {
	if p.gradient == nil || p.gradient.Value() == nil {
		return nil, errors.New("no gradient for " + p.Name)
	}
	return p.gradient.Value(), nil
}

// Param returns the node that holds p.
func (g *Graph) Param(p *Param) Node {
	if g.params[p] == nil {
		g.params[p] = g.input(p.Name, p.Mat)
		g.learned = append(g.learned, p)
	}
	return g.params[p]
}
