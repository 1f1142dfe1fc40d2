package graph

import (
	"math"
	"math/rand/v2"

	"reword/model/internal/kernel"
)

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

// Gain multiplies each row of x by the one row of gain, which learns.
func (g *Graph) Gain(x Node, gain *Param) Node {
	return g.apply("gain", func(o *op, in []kernel.Mat) kernel.Mat {
		y := o.output(in[0].Rows, in[0].Cols)
		for i := range y.Rows {
			kernel.Product(y.Row(i), in[0].Row(i), in[1].Data, 1)
		}
		return y
	}, func(dIn, in []kernel.Mat, dy kernel.Mat) {
		clear(dIn[1].Data)
		g.scratch.Resize(1, dy.Cols)
		for i := range dy.Rows {
			kernel.Product(g.scratch.Data, dy.Row(i), in[0].Row(i), 1)
			kernel.AddScaled(dIn[1].Data, g.scratch.Data, 1)
			if dx := dIn[0]; dx.Data != nil {
				kernel.Product(dx.Row(i), dy.Row(i), in[1].Data, 1)
			}
		}
	}, x, g.Param(gain))
}

// Dropout zeroes a share of x and scales up the rest. Which elements go depends on *seed and on the op alone,
// so the backward pass finds them again, and so does a resumed run.
func (g *Graph) Dropout(x Node, share float64, seed *uint64) Node {
	id := uint64(len(g.ops))
	mask := func(dst, values kernel.Mat) kernel.Mat {
		random, limit, scale := rand.NewPCG(*seed, id), uint64(share*(1<<32)), float32(1/(1-share))
		for i, v := range values.Data {
			if dst.Data[i] = v * scale; random.Uint64()>>32 < limit {
				dst.Data[i] = 0
			}
		}
		return dst
	}
	return g.apply("dropout", func(o *op, in []kernel.Mat) kernel.Mat {
		return mask(o.output(in[0].Rows, in[0].Cols), in[0])
	}, func(dIn, _ []kernel.Mat, dy kernel.Mat) { mask(dIn[0], dy) }, x)
}

// Scaled returns scale times x.
func (g *Graph) Scaled(x Node, scale float32) Node {
	scaled := func(dst, values kernel.Mat) kernel.Mat {
		copy(dst.Data, values.Data)
		kernel.Scale(dst.Data, scale)
		return dst
	}
	return g.apply("scaled", func(o *op, in []kernel.Mat) kernel.Mat {
		return scaled(o.output(in[0].Rows, in[0].Cols), in[0])
	}, func(dIn, _ []kernel.Mat, dy kernel.Mat) { scaled(dIn[0], dy) }, x)
}
