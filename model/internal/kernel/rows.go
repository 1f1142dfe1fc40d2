package kernel

// Rows is a band of columns in listed rows of a matrix: one attention head's keys or values for one query.
type Rows struct {
	Of         Mat
	Index      []int32
	Col, Width int
}

func (r Rows) row(i int) []float32 { return r.Of.Row(int(r.Index[i]))[r.Col : r.Col+r.Width] }

// vectorized reports whether assembly can take the job. Assembly checks no bounds, so this does.
func (r Rows) vectorized(weights, vector []float32) bool {
	if len(r.Index) == 0 || vectorized(r.Width) != r.Width {
		return false
	}
	var last uint32
	for _, i := range r.Index {
		last = max(last, uint32(i))
	}
	_, _, _ = r.Of.Row(int(last))[r.Col+r.Width-1], weights[len(r.Index)-1], vector[r.Width-1]
	return true
}

// Dots sets weights[i] to the dot product of vector and row i.
func (r Rows) Dots(weights, vector []float32) {
	if r.vectorized(weights, vector) {
		dotRowsSIMD(&weights[0], &vector[0], r.Width, &r.Of.Data[r.Col], r.Of.Cols, &r.Index[0], len(r.Index))
		return
	}
	for i := range r.Index {
		weights[i] = Dot(r.row(i), vector)
	}
}

// Gather adds weights[i] times row i to vector.
func (r Rows) Gather(weights, vector []float32) {
	if r.vectorized(weights, vector) {
		gatherRowsSIMD(&weights[0], &vector[0], r.Width, &r.Of.Data[r.Col], r.Of.Cols, &r.Index[0], len(r.Index))
		return
	}
	for i := range r.Index {
		AddScaled(vector[:r.Width], r.row(i), weights[i])
	}
}

// Scatter adds weights[i] times vector to row i.
func (r Rows) Scatter(weights, vector []float32) {
	if r.vectorized(weights, vector) {
		scatterRowsSIMD(&weights[0], &vector[0], r.Width, &r.Of.Data[r.Col], r.Of.Cols, &r.Index[0], len(r.Index))
		return
	}
	for i := range r.Index {
		AddScaled(r.row(i), vector, weights[i])
	}
}
