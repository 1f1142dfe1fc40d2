package kernel

import (
	"math"
	"slices"
)

// block is some inputs in seven bits. Each has a scale of its own, since T5's activations have outliers.
type block struct {
	values [blockSize]int8
	// offsets start the two 16-bit sums on x86, and cancel what weightOffset adds to them, modulo 2¹⁶.
	offsets [2]int16
	// offset does the same for VNNI's one sum of 32 bits.
	offset int32
	scale  float32
}

// leastScale keeps a block of zeros finite.
const leastScale = 1e-18

// Rounded holds rows of inputs for a Quantized matrix. Its zero value is ready for Set.
type Rounded struct {
	rows, cols int
	blocks     []block
}

// Set rounds x, reusing r's memory.
func (r *Rounded) Set(x Mat) *Rounded {
	perRow, whole := ceilDiv(x.Cols, blockSize), x.Cols/blockSize
	r.rows, r.cols, r.blocks = x.Rows, x.Cols, slices.Grow(r.blocks[:0], x.Rows*perRow)[:x.Rows*perRow]
	for i := range x.Rows {
		row, blocks := x.Row(i), r.blocks[i*perRow:][:perRow]
		round(blocks[:whole], row)
		if whole < perRow {
			var padded [blockSize]float32
			copy(padded[:], row[whole*blockSize:])
			round(blocks[whole:], padded[:])
		}
	}
	return r
}

func round(blocks []block, x []float32) {
	if active != portable && len(blocks) > 0 {
		roundSIMD(&blocks[0], &x[0], len(blocks))
		return
	}
	for i := range blocks {
		values := x[i*blockSize:][:blockSize]
		largest, longest := extent(values)
		b := block{scale: max(largest/largestInput, longest/longestInput, leastScale)}
		for j, v := range values {
			b.values[j] = int8(math.RoundToEven(float64(v / b.scale)))
		}
		blocks[i] = b
	}
}
