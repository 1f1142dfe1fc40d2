package graph

import (
	"math"

	"reword/model/internal/kernel"
)

// Feed returns whatever *m holds when the graph runs.
func (g *Graph) Feed(m *kernel.Mat) Node {
	return g.apply("feed", func(*op, []kernel.Mat) kernel.Mat { return *m }, nil)
}

// Append adds the rows of x to *cache and returns all of it: the key-value cache of decoding. It has no gradient.
func (g *Graph) Append(cache *kernel.Mat, x Node) Node {
	return g.apply("append", func(_ *op, in []kernel.Mat) kernel.Mat {
		cache.Data = append(cache.Data[:cache.Rows*cache.Cols], in[0].Data...)
		cache.Rows, cache.Cols = cache.Rows+in[0].Rows, in[0].Cols
		return *cache
	}, nil, x)
}

// Embed returns the table's row for each of *tokens.
func (g *Graph) Embed(table *Weights, tokens *[]int32) Node {
	return g.apply("embedding", func(o *op, _ []kernel.Mat) kernel.Mat {
		y := o.output(len(*tokens), table.In)
		for i, token := range *tokens {
			table.ReadRow(y.Row(i), int(token))
		}
		return y
	}, nil)
}

// Select returns the rows of x that *rows lists.
func (g *Graph) Select(x Node, rows *[]int32) Node {
	return g.apply("select", func(o *op, in []kernel.Mat) kernel.Mat {
		y := o.output(len(*rows), in[0].Cols)
		for i, row := range *rows {
			copy(y.Row(i), in[0].Row(int(row)))
		}
		return y
	}, func(dIn, _ []kernel.Mat, dy kernel.Mat) {
		clear(dIn[0].Data)
		for i, row := range *rows {
			kernel.AddScaled(dIn[0].Row(int(row)), dy.Row(i), 1)
		}
	}, x)
}

// Add returns a + b.
func (g *Graph) Add(a, b Node) Node {
	return g.apply("add", func(o *op, in []kernel.Mat) kernel.Mat {
		y := o.output(in[0].Rows, in[0].Cols)
		copy(y.Data, in[0].Data)
		kernel.AddScaled(y.Data, in[1].Data, 1)
		return y
	}, func(dIn, _ []kernel.Mat, dy kernel.Mat) {
		// Copies, since Gorgonia sums gradients in place.
		copy(dIn[0].Data, dy.Data)
		copy(dIn[1].Data, dy.Data)
	}, a, b)
}

// Norm scales each row to a root mean square of one, then by gain.
func (g *Graph) Norm(x Node, gain []float32, epsilon float32) Node {
	inverseRMS := func(row []float32) float32 {
		return float32(1 / math.Sqrt(float64(kernel.Dot(row, row)/float32(len(row))+epsilon)))
	}
	return g.apply("norm", func(o *op, in []kernel.Mat) kernel.Mat {
		x := in[0]
		y := o.output(x.Rows, x.Cols)
		for i := range x.Rows {
			kernel.Product(y.Row(i), x.Row(i), gain, inverseRMS(x.Row(i)))
		}
		return y
	}, func(dIn, in []kernel.Mat, dy kernel.Mat) {
		for i := range dy.Rows {
			x, dx := in[0].Row(i), dIn[0].Row(i)
			scale := inverseRMS(x)
			kernel.Product(dx, dy.Row(i), gain, scale)
			kernel.AddScaled(dx, x, -kernel.Dot(dx, x)*scale*scale/float32(len(x)))
		}
	}, x)
}

// GatedGELU returns GELU(gate) x, element by element.
func (g *Graph) GatedGELU(gate, x Node) Node {
	return g.apply("gated GELU", func(o *op, in []kernel.Mat) kernel.Mat {
		gate, x := in[0], in[1]
		y := o.output(x.Rows, x.Cols)
		g.scratch.Resize(1, x.Cols)
		for i := range x.Rows {
			kernel.GELU(y.Row(i), g.scratch.Data, gate.Row(i))
			kernel.Product(y.Row(i), y.Row(i), x.Row(i), 1)
		}
		return y
	}, func(dIn, in []kernel.Mat, dy kernel.Mat) {
		gate, x := in[0], in[1]
		g.scratch.Resize(2, x.Cols)
		value, slope := g.scratch.Row(0), g.scratch.Row(1)
		for i := range x.Rows {
			kernel.GELU(value, slope, gate.Row(i))
			if dGate := dIn[0]; dGate.Data != nil {
				kernel.Product(slope, slope, x.Row(i), 1)
				kernel.Product(dGate.Row(i), slope, dy.Row(i), 1)
			}
			if dx := dIn[1]; dx.Data != nil {
				kernel.Product(dx.Row(i), value, dy.Row(i), 1)
			}
		}
	}, gate, x)
}

// ReLU returns x with its negative elements as zero.
func (g *Graph) ReLU(x Node) Node {
	wherePositive := func(dst, test, values kernel.Mat) kernel.Mat {
		for i, v := range test.Data {
			dst.Data[i] = 0
			if v > 0 {
				dst.Data[i] = values.Data[i]
			}
		}
		return dst
	}
	return g.apply("ReLU", func(o *op, in []kernel.Mat) kernel.Mat {
		return wherePositive(o.output(in[0].Rows, in[0].Cols), in[0], in[0])
	}, func(dIn, in []kernel.Mat, dy kernel.Mat) {
		wherePositive(dIn[0], in[0], dy)
	}, x)
}
