package kernel

import "unsafe"

const (
	panelCols = 16 // one AVX-512 vector, two of AVX2 or four of NEON
	groupCols = 64 // the widest tile
	tileRows  = 6
	// So many rows of A and a group of B stay in the second-level cache together.
	blockRows = 40 * tileRows
)

// tile describes up to six rows of c = (a b) scale. Assembly reads it; its strides are in bytes.
// If it is quantized, a holds blocks, b holds panels, and depth counts steps.
type tile struct {
	a, b, c, scale unsafe.Pointer
	depth, rows    int
	aRow, aCol     int
	bRow, bPanel   int
	cRow           int
	// Each step prefetches the weights this far past the start of each of its panels, and then moves on by aheadStep.
	ahead, aheadStep int
	add, quantized   bool
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func rowsPerTask(rows int) int {
	return ceilDiv(ceilDiv(rows, ceilDiv(rows, blockRows)), tileRows) * tileRows
}

func (t tile) run(cols int) {
	if (active == avx512 || active == vnni) && cols == groupCols {
		switch {
		case !t.quantized:
			tileFloatAVX512(&t)
		case active == vnni:
			tileBytesVNNI(&t)
		default:
			tileBytesAVX512(&t)
		}
		return
	}
	for panel := range ceilDiv(cols, panelCols) {
		part := t
		part.b = unsafe.Add(t.b, panel*t.bPanel)
		part.c = unsafe.Add(t.c, panel*panelCols*4)
		part.scale = unsafe.Add(t.scale, panel*panelCols*4)
		width := min(panelCols, cols-panel*panelCols)
		switch {
		case (active == portable || width < panelCols) && t.quantized:
			tileBytesPortable(&part, width)
		case active == portable || width < panelCols:
			tileFloatPortable(&part, width)
		case t.quantized:
			tileBytesSIMD(&part)
		default:
			tileFloatSIMD(&part)
		}
	}
}

// store ends a row of a portable tile.
func (t *tile) store(row int, sums []float32) {
	scale, c := unsafe.Slice((*float32)(t.scale), len(sums)), unsafe.Slice((*float32)(unsafe.Add(t.c, row*t.cRow)), len(sums))
	if !t.add {
		clear(c)
	}
	for j, sum := range sums {
		c[j] += sum * scale[j]
	}
}
