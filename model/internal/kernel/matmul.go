package kernel

import (
	"fmt"
	"sync"
	"unsafe"
)

const (
	panelCols = 16 // one AVX-512 vector, two of AVX2 or four of NEON
	groupCols = 64 // the columns that one task computes
	tileRows  = 6
	// A block of A and a group of B stay in the second-level cache together.
	blockDepth = 512
	blockRows  = 40 * tileRows
	// Up to this many rows, B is read where it lies; beyond, a float copy of each group repays its cost.
	inPlaceRows = 3 * tileRows
)

// Factor is the right side of a product: a View or a *Quantized.
type Factor interface {
	dims() (depth, cols int)
	// load points t at rows k to k+t.depth of the group of columns that starts at col.
	load(t tile, k, col int, inPlace bool, scratch []float32) tile
}

// tile describes up to six rows of c = (a b) scale. Assembly reads it; its strides are in bytes.
type tile struct {
	a, b, c, scale unsafe.Pointer
	depth, rows    int
	aRow, aCol     int
	bRow, bPanel   int
	cRow           int
	add, quantized bool
}

var (
	ones = func() (scale [groupCols]float32) {
		for i := range scale {
			scale[i] = 1
		}
		return scale
	}()
	scratches = sync.Pool{New: func() any { return new([blockDepth * groupCols]float32) }}
)

// Mul sets c to the product of a and b.
func Mul(c Mat, a View, b Factor) { multiply(c, a, b, false) }

// MulAdd adds the product of a and b to c.
func MulAdd(c Mat, a View, b Factor) { multiply(c, a, b, true) }

func multiply(c Mat, a View, b Factor, add bool) {
	depth, cols := b.dims()
	if a.cols != depth || c.Rows != a.rows || c.Cols != cols || len(c.Data) < c.Rows*cols || depth == 0 {
		panic(fmt.Sprintf("kernel: %dx%d times %dx%d into %dx%d", a.rows, a.cols, depth, cols, c.Rows, c.Cols))
	}
	if a.rows == 0 {
		return
	}
	inPlace := a.rows <= inPlaceRows
	depthStep := ceilDiv(depth, ceilDiv(depth, blockDepth))
	if _, quantized := b.(*Quantized); quantized && inPlace {
		depthStep = depth // whole panels, so that main memory is read in one stream
	}
	rowStep := ceilDiv(ceilDiv(a.rows, ceilDiv(a.rows, blockRows)), tileRows) * tileRows
	groups := ceilDiv(cols, groupCols)
	for k := 0; k < depth; k += depthStep {
		Parallel(ceilDiv(a.rows, rowStep)*groups, a.rows*depthStep*cols, func(task int) {
			first, col := task/groups*rowStep, task%groups*groupCols
			scratch := scratches.Get().(*[blockDepth * groupCols]float32)
			t := tile{depth: min(depthStep, depth-k), aRow: a.rowStep * 4, aCol: a.colStep * 4, cRow: cols * 4, add: add || k > 0}
			t = b.load(t, k, col, inPlace, scratch[:])
			for row, end := first, min(first+rowStep, a.rows); row < end; row += tileRows {
				t.rows = min(tileRows, end-row)
				t.a = unsafe.Pointer(&a.data[row*a.rowStep+k*a.colStep])
				t.c = unsafe.Pointer(&c.Data[row*cols+col])
				t.run(min(groupCols, cols-col))
			}
			scratches.Put(scratch)
		})
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func (t tile) run(cols int) {
	if active == avx512 && cols == groupCols {
		if t.quantized {
			tileInt8AVX512(&t)
		} else {
			tileFloatAVX512(&t)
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
			tilePortable[int8](&part, width)
		case active == portable || width < panelCols:
			tilePortable[float32](&part, width)
		case t.quantized:
			tileInt8SIMD(&part)
		default:
			tileFloatSIMD(&part)
		}
	}
}

func tilePortable[E int8 | float32](t *tile, cols int) {
	scale := unsafe.Slice((*float32)(t.scale), cols)
	for row := range t.rows {
		var sums [panelCols]float32
		for k := range t.depth {
			a := *(*float32)(unsafe.Add(t.a, row*t.aRow+k*t.aCol))
			for j, b := range unsafe.Slice((*E)(unsafe.Add(t.b, k*t.bRow)), cols) {
				sums[j%panelCols] += a * float32(b)
			}
		}
		c := unsafe.Slice((*float32)(unsafe.Add(t.c, row*t.cRow)), cols)
		if !t.add {
			clear(c)
		}
		for j := range c {
			c[j] += sums[j] * scale[j]
		}
	}
}

func (v View) dims() (depth, cols int) { return v.rows, v.cols }

func (v View) load(t tile, k, col int, inPlace bool, scratch []float32) tile {
	t.scale, t.bPanel = unsafe.Pointer(&ones), panelCols*4
	source := v.data[k*v.rowStep+col*v.colStep:]
	if inPlace && v.colStep == 1 {
		t.b, t.bRow = unsafe.Pointer(&source[0]), v.rowStep*4
		return t
	}
	width := min(groupCols, v.cols-col)
	for i := range t.depth {
		row := scratch[i*width : (i+1)*width]
		if v.colStep == 1 {
			copy(row, source[i*v.rowStep:])
			continue
		}
		for j := range row {
			row[j] = source[i*v.rowStep+j*v.colStep]
		}
	}
	t.b, t.bRow = unsafe.Pointer(&scratch[0]), width*4
	return t
}
