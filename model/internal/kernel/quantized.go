package kernel

import (
	"fmt"
	"math"
	"unsafe"
)

// Quantized is a weight matrix of Out rows by In columns as int8, with one scale for each row.
// As a Factor it stands for its transpose, so that a product applies it to rows of inputs.
type Quantized struct {
	Out, In int
	scales  []float32 // padded to whole panels
	panels  []int8    // [Out/16][In][16]
}

// QuantizedSize is the length of the bytes that hold an out by in matrix.
func QuantizedSize(out, in int) int { return ceilDiv(out, panelCols) * panelCols * (4 + in) }

// OpenQuantized reads a matrix in place: little-endian scales, then the panels.
func OpenQuantized(out, in int, data []byte) (*Quantized, error) {
	if out <= 0 || in <= 0 || len(data) != QuantizedSize(out, in) {
		return nil, fmt.Errorf("%d bytes do not hold a %d by %d matrix", len(data), out, in)
	}
	padded := ceilDiv(out, panelCols) * panelCols
	return &Quantized{
		Out: out, In: in,
		scales: unsafe.Slice((*float32)(unsafe.Pointer(&data[0])), padded),
		panels: unsafe.Slice((*int8)(unsafe.Pointer(&data[padded*4])), padded*in),
	}, nil
}

// NewQuantized returns a matrix of zeros, and the bytes that hold it.
func NewQuantized(out, in int) (*Quantized, []byte) {
	data := make([]byte, QuantizedSize(out, in))
	q, err := OpenQuantized(out, in, data)
	if err != nil {
		panic(err)
	}
	return q, data
}

// Quantize rounds w, and returns it with the bytes that hold it.
func Quantize(w View) (*Quantized, []byte) {
	q, data := NewQuantized(w.rows, w.cols)
	row := make([]float32, w.cols)
	for i := range w.rows {
		for j := range row {
			row[j] = w.data[i*w.rowStep+j*w.colStep]
		}
		q.SetRow(i, row)
	}
	return q, data
}

func (q *Quantized) rowStart(i int) int { return i/panelCols*q.In*panelCols + i%panelCols }

// SetRow rounds values into row i.
func (q *Quantized) SetRow(i int, values []float32) {
	var largest float32
	for _, v := range values {
		if size := math.Float32frombits(math.Float32bits(v) &^ (1 << 31)); size > largest {
			largest = size
		}
	}
	q.scales[i] = largest / 127
	inverse, row := 127/max(float64(largest), 1e-30), q.panels[q.rowStart(i):]
	for j, v := range values {
		row[j*panelCols] = int8(math.RoundToEven(float64(v) * inverse))
	}
}

// ReadRow writes row i to dst.
func (q *Quantized) ReadRow(dst []float32, i int) {
	scale, row := q.scales[i], q.panels[q.rowStart(i):]
	for j := range dst {
		dst[j] = float32(row[j*panelCols]) * scale
	}
}

// Transposed returns the same integers the other way round, unscaled, and the scales that its inputs then need.
func (q *Quantized) Transposed() (t *Quantized, inputScales []float32) {
	t, _ = NewQuantized(q.In, q.Out)
	for j := range q.In {
		t.scales[j] = 1
	}
	for i := range q.Out {
		row := q.panels[q.rowStart(i):]
		for j := range q.In {
			t.panels[t.rowStart(j)+i*panelCols] = row[j*panelCols]
		}
	}
	return t, q.scales[:q.Out]
}

func (q *Quantized) dims() (depth, cols int) { return q.In, q.Out }

func (q *Quantized) load(t tile, k, col int, inPlace bool, scratch []float32) tile {
	t.scale = unsafe.Pointer(&q.scales[col])
	source := q.panels[col*q.In+k*panelCols:]
	if inPlace {
		t.b, t.bRow, t.bPanel, t.quantized = unsafe.Pointer(&source[0]), panelCols, q.In*panelCols, true
		return t
	}
	// Each kernel reads its scratch in order: AVX-512 across a group, the others down a panel.
	rowStep, panelStep := panelCols, t.depth*panelCols
	if active == avx512 {
		rowStep, panelStep = groupCols, panelCols
	}
	for panel := range ceilDiv(min(groupCols, q.Out-col), panelCols) {
		widen(scratch[panel*panelStep:], rowStep, source[panel*q.In*panelCols:][:t.depth*panelCols])
	}
	t.b, t.bRow, t.bPanel = unsafe.Pointer(&scratch[0]), rowStep*4, panelStep*4
	return t
}

func widen(dst []float32, stride int, panel []int8) {
	if active != portable {
		widenSIMD(&dst[0], stride, &panel[0], len(panel)/panelCols)
		return
	}
	for i, v := range panel {
		dst[i/panelCols*stride+i%panelCols] = float32(v)
	}
}
