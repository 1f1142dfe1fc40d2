package graph

import "reword/model/internal/kernel"

// Weights is a frozen matrix of Out rows by In columns, in either precision.
type Weights struct {
	Out, In   int
	exact     kernel.Mat
	quantized *kernel.Quantized

	// Made on the first backward pass, so that inference never pays for them.
	transposed  *kernel.Quantized
	inputScales []float32
}

// Exact wraps float32 weights.
func Exact(w kernel.Mat) *Weights { return &Weights{Out: w.Rows, In: w.Cols, exact: w} }

// Int8 wraps quantized weights.
func Int8(w *kernel.Quantized) *Weights { return &Weights{Out: w.Out, In: w.In, quantized: w} }

// ReadRow writes row i to dst.
func (w *Weights) ReadRow(dst []float32, i int) {
	if w.quantized != nil {
		w.quantized.ReadRow(dst, i)
		return
	}
	copy(dst, w.exact.Row(i))
}

// Floats returns a copy as float32.
func (w *Weights) Floats() kernel.Mat {
	m := kernel.NewMat(w.Out, w.In)
	for i := range w.Out {
		w.ReadRow(m.Row(i), i)
	}
	return m
}

// forward sets y = x Wᵀ, and leaves x in g.rounded if W is quantized.
func (w *Weights) forward(g *Graph, y, x kernel.Mat) {
	if w.quantized == nil {
		kernel.Mul(y, x.View(), w.exact.T())
		return
	}
	w.quantized.Apply(y, g.rounded.Set(x))
}

// backward sets dx = dy W.
func (w *Weights) backward(g *Graph, dx, dy kernel.Mat) {
	if w.quantized == nil {
		kernel.Mul(dx, dy.View(), w.exact.View())
		return
	}
	if w.transposed == nil {
		w.transposed, w.inputScales = w.quantized.Transposed()
	}
	g.scratch.Resize(dy.Rows, dy.Cols)
	for i := range dy.Rows {
		kernel.Product(g.scratch.Row(i), dy.Row(i), w.inputScales, 1)
	}
	w.transposed.Apply(dx, g.rounded.Set(g.scratch))
}

// LowRank is a frozen correction to a linear layer: y += (x Downᵀ) Upᵀ.
type LowRank struct{ Down, Up *kernel.Quantized }

// Linear computes x Wᵀ.
func (g *Graph) Linear(x Node, w *Weights) Node {
	return g.apply("linear", func(o *op, in []kernel.Mat) kernel.Mat {
		y := o.output(in[0].Rows, w.Out)
		w.forward(g, y, in[0])
		return y
	}, func(dIn, _ []kernel.Mat, dy kernel.Mat) {
		w.backward(g, dIn[0], dy)
	}, x)
}

// Shortlisted computes only the columns of x Wᵀ that *rows lists.
func (g *Graph) Shortlisted(x Node, w *Weights, rows *[]int32) Node {
	var listed kernel.Mat
	return g.apply("shortlisted linear", func(o *op, in []kernel.Mat) kernel.Mat {
		listed.Resize(len(*rows), w.In)
		for i, row := range *rows {
			w.ReadRow(listed.Row(i), int(row))
		}
		y := o.output(in[0].Rows, listed.Rows)
		kernel.Mul(y, in[0].View(), listed.T())
		return y
	}, func(dIn, _ []kernel.Mat, dy kernel.Mat) {
		kernel.Mul(dIn[0], dy.View(), listed.View())
	}, x)
}

// Corrected computes x Wᵀ plus the correction that low returns at run time, if any, so that one compiled graph
// serves every adapter. It has no gradient.
func (g *Graph) Corrected(x Node, w *Weights, low func() *LowRank) Node {
	return g.apply("corrected linear", func(o *op, in []kernel.Mat) kernel.Mat {
		y := o.output(in[0].Rows, w.Out)
		w.forward(g, y, in[0])
		if c := low(); c != nil {
			if w.quantized == nil {
				g.rounded.Set(in[0])
			}
			g.scratch.Resize(y.Rows, c.Down.Out)
			c.Down.Apply(g.scratch, &g.rounded)
			c.Up.ApplyAdd(y, g.rounded.Set(g.scratch))
		}
		return y
	}, nil, x)
}

// Adapted computes x Wᵀ + scale (x downᵀ) up, where down is [rank, in], up is [rank, out], and both learn.
func (g *Graph) Adapted(x Node, w *Weights, down, up *Param, scale float32) Node {
	var h, dh kernel.Mat // [rows, rank]
	return g.apply("adapted linear", func(o *op, in []kernel.Mat) kernel.Mat {
		x, down, up := in[0], in[1], in[2]
		y := o.output(x.Rows, w.Out)
		h.Resize(x.Rows, down.Rows)
		w.forward(g, y, x)
		kernel.Mul(h, x.View(), down.T())
		kernel.Scale(h.Data, scale)
		kernel.MulAdd(y, h.View(), up.View())
		return y
	}, func(dIn, in []kernel.Mat, dy kernel.Mat) {
		x, down, up := in[0], in[1], in[2]
		dh.Resize(h.Rows, h.Cols)
		kernel.Mul(dIn[2], h.T(), dy.View())
		kernel.Mul(dh, dy.View(), up.T())
		kernel.Scale(dh.Data, scale)
		kernel.Mul(dIn[1], dh.T(), x.View())
		if dx := dIn[0]; dx.Data != nil {
			w.backward(g, dx, dy)
			kernel.MulAdd(dx, dh.View(), down.View())
		}
	}, x, g.Param(down), g.Param(up))
}

// Dense computes x wᵀ, where w learns.
func (g *Graph) Dense(x Node, w *Param) Node {
	return g.apply("dense", func(o *op, in []kernel.Mat) kernel.Mat {
		y := o.output(in[0].Rows, in[1].Rows)
		kernel.Mul(y, in[0].View(), in[1].T())
		return y
	}, func(dIn, in []kernel.Mat, dy kernel.Mat) {
		kernel.Mul(dIn[1], dy.T(), in[0].View())
		if dx := dIn[0]; dx.Data != nil {
			kernel.Mul(dx, dy.View(), in[1].View())
		}
	}, x, g.Param(w))
}
