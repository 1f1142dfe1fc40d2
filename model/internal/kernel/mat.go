// Package kernel is the model's arithmetic: matrix products and vector loops, in amd64 and arm64 assembly
// with a portable twin.
package kernel

import "slices"

// instructionSet names a family of kernels. Of those that a processor supports, the last is the fastest.
type instructionSet int

const (
	portable instructionSet = iota
	avx2
	avx512
	vnni
	neon
)

// active is a variable so that tests can run every set that the processor has.
var active = slices.Max(supported())

// Mat is a dense matrix, stored by rows.
type Mat struct {
	Rows, Cols int
	Data       []float32
}

// NewMat returns a matrix of zeros.
func NewMat(rows, cols int) Mat { return Mat{rows, cols, make([]float32, rows*cols)} }

// Row returns row i, sharing its memory.
func (m Mat) Row(i int) []float32 { return m.Data[i*m.Cols : (i+1)*m.Cols] }

// Resize changes the shape and reuses the memory where it fits. The contents are then undefined.
func (m *Mat) Resize(rows, cols int) {
	if cap(m.Data) < rows*cols {
		m.Data = make([]float32, rows*cols)
	}
	m.Rows, m.Cols, m.Data = rows, cols, m.Data[:rows*cols]
}

// View is a matrix read in place, possibly transposed.
type View struct {
	rows, cols, rowStep, colStep int
	data                         []float32
}

// View returns m as a factor of a product.
func (m Mat) View() View { return View{m.Rows, m.Cols, m.Cols, 1, m.Data[:m.Rows*m.Cols]} }

// T returns the transpose of m as a factor of a product.
func (m Mat) T() View { return m.View().T() }

// T returns the transpose.
func (v View) T() View { return View{v.cols, v.rows, v.colStep, v.rowStep, v.data} }
