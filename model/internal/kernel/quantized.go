package kernel

import (
	"fmt"
	"math"
	"unsafe"
)

// Products of bytes are summed in 16 bits, which takes two instructions where 32 bits take three. A block of inputs has
// two such sums, each over every other pair. Neither can overflow, by Cauchy and Schwarz, since rounding bounds the
// length of both its factors: (256 + 3)(123 + 3) < 2¹⁵, where 3 is the most that rounding itself adds.
const (
	blockSize     = 64
	longestWeight = 256
	longestInput  = 123
	// x86 multiplies an unsigned byte by a signed one, and saturates a pair of products: 2 × 255 × 64 < 2¹⁵.
	weightOffset  = 128
	largestWeight = 127
	largestInput  = 64
	// A step takes four inputs, and four weights for each column of a panel.
	stepDepth = 4
	stepBytes = stepDepth * panelCols
)

// Quantized is a weight matrix of Out rows by In columns in eight bits, with one scale for each row.
type Quantized struct {
	Out, In int
	scales  []float32 // padded to whole panels
	panels  []uint8   // [Out/16][In/4][16][4], each with weightOffset added
}

func panelBytes(in int) int { return ceilDiv(in, stepDepth) * stepBytes }

// QuantizedSize is the length of the bytes that hold an out by in matrix.
func QuantizedSize(out, in int) int { return ceilDiv(out, panelCols) * (4*panelCols + panelBytes(in)) }

// OpenQuantized reads a matrix in place: little-endian scales, then the panels.
func OpenQuantized(out, in int, data []byte) (*Quantized, error) {
	if out <= 0 || in <= 0 || len(data) != QuantizedSize(out, in) {
		return nil, fmt.Errorf("%d bytes do not hold a %d by %d matrix", len(data), out, in)
	}
	padded := ceilDiv(out, panelCols) * panelCols
	return &Quantized{Out: out, In: in, scales: unsafe.Slice((*float32)(unsafe.Pointer(&data[0])), padded), panels: data[padded*4:]}, nil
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

// row returns the bytes from the first of row i on; inPanel gives the place of each.
func (q *Quantized) row(i int) []uint8 {
	return q.panels[i/panelCols*panelBytes(q.In)+i%panelCols*stepDepth:]
}

func inPanel(j int) uint { return uint(j)/stepDepth*stepBytes + uint(j)%stepDepth }

// extent returns the largest size of a value, and the greatest length of the values that share a 16-bit sum.
func extent(values []float32) (largest, longest float32) {
	for ; len(values) > 0; values = values[min(blockSize, len(values)):] {
		var squares [2]float32
		for j, v := range values[:min(blockSize, len(values))] {
			squares[j>>1&1] += v * v
			if size := math.Float32frombits(math.Float32bits(v) &^ (1 << 31)); size > largest {
				largest = size
			}
		}
		longest = max(longest, squares[0], squares[1])
	}
	return largest, float32(math.Sqrt(float64(longest)))
}

// SetRow rounds values into row i.
func (q *Quantized) SetRow(i int, values []float32) {
	largest, longest := extent(values)
	q.scales[i] = max(largest/largestWeight, longest/longestWeight)
	inverse, row := 1/max(q.scales[i], 1e-30), q.row(i)
	for j, v := range values {
		row[inPanel(j)] = uint8(v*inverse + (weightOffset + 0.5))
	}
}

// ReadRow writes row i to dst.
func (q *Quantized) ReadRow(dst []float32, i int) {
	scale, row := q.scales[i], q.row(i)
	for j := range dst {
		dst[j] = float32(int(row[inPanel(j)])-weightOffset) * scale
	}
}

// Transposed returns the integers the other way round, rounded anew, and the scales that its inputs then need.
func (q *Quantized) Transposed() (t *Quantized, inputScales []float32) {
	t, _ = NewQuantized(q.In, q.Out)
	columns := NewMat(stepDepth, q.Out)
	for first := 0; first < q.In; first += stepDepth {
		for i := range q.Out {
			for j, weight := range q.row(i)[inPanel(first):][:stepDepth] {
				columns.Data[j*q.Out+i] = float32(int(weight) - weightOffset)
			}
		}
		for j := range min(stepDepth, q.In-first) {
			t.SetRow(first+j, columns.Row(j))
		}
	}
	return t, q.scales[:q.Out]
}
