package graph

import "reword/model/internal/kernel"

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

// Sums returns, for each of *lists, scale times the sum of the table's rows that it lists.
func (g *Graph) Sums(table Node, lists *[][]int32, scale float32) Node {
	return g.apply("sums", func(o *op, in []kernel.Mat) kernel.Mat {
		y := o.output(len(*lists), in[0].Cols)
		clear(y.Data)
		for i, list := range *lists {
			for _, row := range list {
				kernel.AddScaled(y.Row(i), in[0].Row(int(row)), scale)
			}
		}
		return y
	}, func(dIn, _ []kernel.Mat, dy kernel.Mat) {
		clear(dIn[0].Data)
		for i, list := range *lists {
			for _, row := range list {
				kernel.AddScaled(dIn[0].Row(int(row)), dy.Row(i), scale)
			}
		}
	}, table)
}

// Stack returns the rows of a, then those of b.
func (g *Graph) Stack(a, b Node) Node {
	return g.apply("stack", func(o *op, in []kernel.Mat) kernel.Mat {
		y := o.output(in[0].Rows+in[1].Rows, in[0].Cols)
		copy(y.Data[copy(y.Data, in[0].Data):], in[1].Data)
		return y
	}, func(dIn, in []kernel.Mat, dy kernel.Mat) {
		copy(dIn[0].Data, dy.Data)
		copy(dIn[1].Data, dy.Data[len(in[0].Data):])
	}, a, b)
}
