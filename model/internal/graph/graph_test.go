package graph

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gorgonia.org/gorgonia"

	"reword/model/internal/kernel"
)

func random(name string, rows, cols int) *Param {
	rng := rand.New(rand.NewPCG(uint64(name[0]), uint64(rows*cols)))
	p := &Param{Name: name, Mat: kernel.NewMat(rows, cols)}
	for i := range p.Data {
		// Away from zero, where ReLU has no derivative.
		p.Data[i] = float32((0.1 + 0.7*rng.Float64()) * float64(2*rng.IntN(2)-1))
	}
	return p
}

func int8Weights(out, in int) *Weights {
	q, _ := kernel.Quantize(random("w", out, in).View())
	return Int8(q)
}

func mustRun(t *testing.T, g *Graph) {
	t.Helper()
	if err := g.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
}

// Each case maps 4 by 16 inputs to 4 rows of logits.
func gradientCases() map[string]func(g *Graph, x, y, z Node) Node {
	layout := &Layout{
		Keys:    [][]int32{{0}, {0, 1}, {3, 1, 2}, {0, 1, 2, 3}},
		Buckets: [][]uint8{{0}, {1, 0}, {2, 1, 0}, {1, 2, 1, 0}},
	}
	down, up, head := random("down", 3, 16), random("up", 3, 20), random("head", 20, 16)
	bias, gain := random("bias", 3, 2), random("gain", 1, 16)
	return map[string]func(g *Graph, x, y, z Node) Node{
		"cross-entropy": func(_ *Graph, x, _, _ Node) Node { return x },
		"linear":        func(g *Graph, x, _, _ Node) Node { return g.Linear(x, Exact(random("w", 20, 16).Mat)) },
		"adapted":       func(g *Graph, x, _, _ Node) Node { return g.Adapted(x, Exact(random("w", 20, 16).Mat), down, up, 2) },
		"adapted over a frozen input": func(g *Graph, _, _, _ Node) Node {
			return g.Adapted(g.Embed(int8Weights(9, 16), &[]int32{8, 0, 3, 3}), int8Weights(20, 16), down, up, 2)
		},
		"dense":             func(g *Graph, x, _, _ Node) Node { return g.Dense(x, head) },
		"select":            func(g *Graph, x, _, _ Node) Node { return g.Select(x, &[]int32{2, 0, 2, 3}) },
		"add":               func(g *Graph, x, y, _ Node) Node { return g.Add(x, y) },
		"norm":              func(g *Graph, x, _, _ Node) Node { return g.Norm(x, random("gain", 1, 16).Data, 1e-6) },
		"gated GELU":        func(g *Graph, x, y, _ Node) Node { return g.GatedGELU(x, y) },
		"ReLU":              func(g *Graph, x, _, _ Node) Node { return g.ReLU(x) },
		"attention":         func(g *Graph, x, y, z Node) Node { return g.Attention(x, y, z, layout, 2, &random("bias", 3, 2).Mat) },
		"learned attention": func(g *Graph, x, y, z Node) Node { return g.LearnedAttention(x, y, z, layout, 2, bias) },
		"gain":              func(g *Graph, x, _, _ Node) Node { return g.Gain(x, gain) },
		"scaled":            func(g *Graph, x, _, _ Node) Node { return g.Scaled(x, 0.7) },
		"dropout":           func(g *Graph, x, _, _ Node) Node { return g.Dropout(x, 0.3, new(uint64)) },
		"sums":              func(g *Graph, x, _, _ Node) Node { return g.Sums(x, &[][]int32{{0, 2}, {}, {2, 2}, {3}}, 1.5) },
		"stack":             func(g *Graph, x, y, _ Node) Node { return g.Select(g.Stack(x, y), &[]int32{7, 0, 4, 3}) },
		"shortlisted": func(g *Graph, x, _, _ Node) Node {
			return g.Shortlisted(x, int8Weights(20, 16), &[]int32{19, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 17})
		},
		"shared inputs": func(g *Graph, x, y, _ Node) Node {
			h := g.Add(x, y)
			return g.Add(g.Add(h, g.Attention(h, h, x, layout, 4, nil)), g.GatedGELU(h, h))
		},
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	for name, build := range gradientCases() {
		t.Run(name, func(t *testing.T) {
			inputs := []*Param{random("x", 4, 16), random("y", 4, 16), random("z", 4, 16)}
			var loss Node
			g, err := Compile(func(g *Graph) {
				x, y, z := g.Param(inputs[0]), g.Param(inputs[1]), g.Param(inputs[2])
				logits := build(g, x, y, z)
				g.learned = slices.DeleteFunc(g.learned, func(p *Param) bool { return g.expr.To(g.params[p].ID()).Len() == 0 && g.params[p] != logits })
				loss = g.Keep(g.CrossEntropy(logits, &[]int32{1, 15, 7, 7}, 0.1))
				g.Differentiate(loss)
			})
			if err != nil {
				t.Fatal(err)
			}
			if len(g.learned) == 0 {
				t.Fatal("nothing learns")
			}
			for _, p := range g.learned {
				mustRun(t, g)
				analytic := slices.Clone(Value(p.gradient).Data)
				for i, was := range p.Data {
					const h = 0.01
					lossAt := func(v float32) float64 {
						p.Data[i] = v
						mustRun(t, g)
						return float64(Value(loss).Data[0])
					}
					numeric := (lossAt(was+h) - lossAt(was-h)) / (2 * h)
					p.Data[i] = was
					if !(math.Abs(numeric-float64(analytic[i])) <= 1e-4+2e-3*math.Abs(numeric)) {
						t.Fatalf("%s[%d]: gradient %g, finite difference %g", p.Name, i, analytic[i], numeric)
					}
				}
			}
		})
	}
}

func TestAdamWFitsTargetsAtAnyRowCount(t *testing.T) {
	down, up := random("down", 4, 16), random("up", 4, 9)
	var tokens, targets []int32
	var loss Node
	g, err := Compile(func(g *Graph) {
		logits := g.Adapted(g.Embed(int8Weights(9, 16), &tokens), int8Weights(9, 16), down, up, 1)
		loss = g.Keep(g.CrossEntropy(logits, &targets, 0))
		g.Differentiate(loss)
	})
	if err != nil {
		t.Fatal(err)
	}
	solver := NewAdamW([]*Param{down, up})
	solver.Rate = 0.05
	for step := range 150 {
		tokens, targets = []int32{0, 1, 2, 3, 4}[:1+step%5], []int32{5, 3, 8, 0, 1}[:1+step%5]
		mustRun(t, g)
		if err := solver.Step([]gorgonia.ValueGrad{down, up}); err != nil {
			t.Fatal(err)
		}
	}
	if got := Value(loss).Data[0]; !(got < 0.05) {
		t.Errorf("loss %g after training", got)
	}
}

func TestAFailedOrCancelledRunLeavesTheGraphUsable(t *testing.T) {
	table, tokens := random("table", 3, 8), []int32{99}
	var out Node
	g, err := Compile(func(g *Graph) { out = g.Keep(g.Embed(Exact(table.Mat), &tokens)) })
	if err != nil {
		t.Fatal(err)
	}
	if err := g.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "embedding") {
		t.Errorf("a panic in an op gave %v", err)
	}
	tokens[0] = 2
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := g.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
	mustRun(t, g)
	if !slices.Equal(Value(out).Data, table.Row(2)) {
		t.Errorf("got %v, want %v", Value(out).Data, table.Row(2))
	}
}
