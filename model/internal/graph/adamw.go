package graph

import (
	"errors"
	"math"

	"gorgonia.org/gorgonia"

	"reword/model/internal/kernel"
)

const (
	beta1, beta2 = 0.9, 0.99
	adamEpsilon  = 1e-8
	weightDecay  = 0.01
	maxNorm      = 1.0
)

// AdamW is a fused solver that also clips the gradient; Gorgonia's own Adam allocates several copies of the weights a step.
type AdamW struct {
	Rate  float64
	Steps int
	// Moments holds a matrix for each parameter, in the order of Step's argument: running means in row 0, squares in row 1.
	Moments []kernel.Mat
}

var _ gorgonia.Solver = (*AdamW)(nil)

// NewAdamW returns a solver for params.
func NewAdamW(params []*Param) *AdamW {
	solver := &AdamW{}
	for _, p := range params {
		solver.Moments = append(solver.Moments, kernel.NewMat(2, len(p.Data)))
	}
	return solver
}

// Step moves each parameter against its gradient.
func (s *AdamW) Step(params []gorgonia.ValueGrad) error {
	gradients, squares, size := make([][]float32, len(params)), 0.0, 0
	for i, p := range params {
		gradient, err := p.Grad()
		if err != nil {
			return err
		}
		gradients[i] = matrix(gradient).Data
		squares += float64(kernel.Dot(gradients[i], gradients[i]))
		size += len(gradients[i])
	}
	if math.IsNaN(squares) || math.IsInf(squares, 0) {
		return errors.New("the gradient is not finite; lower the learning rate")
	}
	s.Steps++
	clip := float32(maxNorm / max(math.Sqrt(squares), maxNorm))
	rate := float32(s.Rate * math.Sqrt(1-math.Pow(beta2, float64(s.Steps))) / (1 - math.Pow(beta1, float64(s.Steps))))
	decay := float32(1 - s.Rate*weightDecay)
	kernel.Parallel(len(params), size, func(i int) {
		weights, means, squares := matrix(params[i].Value()).Data, s.Moments[i].Row(0), s.Moments[i].Row(1)
		for j, gradient := range gradients[i] {
			gradient *= clip
			means[j] = beta1*means[j] + (1-beta1)*gradient
			squares[j] = beta2*squares[j] + (1-beta2)*gradient*gradient
			weights[j] = decay*weights[j] - rate*means[j]/(float32(math.Sqrt(float64(squares[j])))+adamEpsilon)
		}
	})
	return nil
}
