package kernel

import (
	"fmt"
	"sync"
	"unsafe"
)

const (
	blockDepth = 512
	// Up to this many rows, B is read where it lies; beyond, a copy of each group repays its cost.
	inPlaceRows = 3 * tileRows
)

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
func Mul(c Mat, a, b View) { multiply(c, a, b, false) }

// MulAdd adds the product of a and b to c.
func MulAdd(c Mat, a, b View) { multiply(c, a, b, true) }

func multiply(c Mat, a, b View, add bool) {
	depth, cols := b.rows, b.cols
	if a.cols != depth || c.Rows != a.rows || c.Cols != cols || len(c.Data) < c.Rows*cols || depth == 0 {
		panic(fmt.Sprintf("kernel: %dx%d times %dx%d into %dx%d", a.rows, a.cols, depth, cols, c.Rows, c.Cols))
	}
	if a.rows == 0 {
		return
	}
	depthStep, rowStep, groups := ceilDiv(depth, ceilDiv(depth, blockDepth)), rowsPerTask(a.rows), ceilDiv(cols, groupCols)
	for k := 0; k < depth; k += depthStep {
		Parallel(ceilDiv(a.rows, rowStep)*groups, a.rows*depthStep*cols, func(task int) {
			first, col := task/groups*rowStep, task%groups*groupCols
			scratch := scratches.Get().(*[blockDepth * groupCols]float32)
			t := tile{
				scale: unsafe.Pointer(&ones), depth: min(depthStep, depth-k),
				aRow: a.rowStep * 4, aCol: a.colStep * 4, bPanel: panelCols * 4, cRow: cols * 4, add: add || k > 0,
			}
			t.b, t.bRow = b.group(k, t.depth, col, a.rows <= inPlaceRows, scratch[:])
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

// group returns some rows, from k on, of the group of columns that starts at col, and the bytes from one to the next.
func (v View) group(k, rows, col int, inPlace bool, scratch []float32) (first unsafe.Pointer, stride int) {
	source := v.data[k*v.rowStep+col*v.colStep:]
	if inPlace && v.colStep == 1 {
		return unsafe.Pointer(&source[0]), v.rowStep * 4
	}
	width := min(groupCols, v.cols-col)
	for i := range rows {
		row := scratch[i*width : (i+1)*width]
		if v.colStep == 1 {
			copy(row, source[i*v.rowStep:])
			continue
		}
		for j := range row {
			row[j] = source[i*v.rowStep+j*v.colStep]
		}
	}
	return unsafe.Pointer(&scratch[0]), width * 4
}

func tileFloatPortable(t *tile, cols int) {
	for row := range t.rows {
		var sums [panelCols]float32
		for k := range t.depth {
			a := *(*float32)(unsafe.Add(t.a, row*t.aRow+k*t.aCol))
			for j, b := range unsafe.Slice((*float32)(unsafe.Add(t.b, k*t.bRow)), cols) {
				sums[j%panelCols] += a * b
			}
		}
		t.store(row, sums[:cols])
	}
}
