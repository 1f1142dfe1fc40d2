package kernel

import (
	"fmt"
	"unsafe"
)

// taskCols is how many columns of a quantized product one task computes, fetching each group's weights during the last's work.
const taskCols = 3 * groupCols

// Apply sets c to x qᵀ.
func (q *Quantized) Apply(c Mat, x *Rounded) { q.apply(c, x, false) }

// ApplyAdd adds x qᵀ to c.
func (q *Quantized) ApplyAdd(c Mat, x *Rounded) { q.apply(c, x, true) }

func (q *Quantized) apply(c Mat, x *Rounded, add bool) {
	if x.cols != q.In || c.Rows != x.rows || c.Cols != q.Out || len(c.Data) < c.Rows*c.Cols {
		panic(fmt.Sprintf("kernel: %dx%d times %dx%d into %dx%d", x.rows, x.cols, q.In, q.Out, c.Rows, c.Cols))
	}
	if x.rows == 0 {
		return
	}
	rowStep, across := rowsPerTask(x.rows), ceilDiv(q.Out, taskCols)
	perRow, panel := ceilDiv(q.In, blockSize), panelBytes(q.In)
	Parallel(ceilDiv(x.rows, rowStep)*across, x.rows*q.In*q.Out, func(task int) {
		first, left := task/across*rowStep, task%across*taskCols
		rows := min(rowStep, x.rows-first)
		tiles := ceilDiv(rows, tileRows)
		t := tile{depth: ceilDiv(q.In, stepDepth), aRow: perRow * int(unsafe.Sizeof(block{})), bPanel: panel, cRow: q.Out * 4, add: add, quantized: true}
		t.aheadStep = ceilDiv(stepBytes, tiles)
		for col := left; col < min(left+taskCols, q.Out); col += groupCols {
			t.b, t.scale = unsafe.Pointer(&q.panels[col/panelCols*panel]), unsafe.Pointer(&q.scales[col])
			for i := range tiles {
				row := first + i*rows/tiles
				t.rows, t.a, t.c = first+(i+1)*rows/tiles-row, unsafe.Pointer(&x.blocks[row*perRow]), unsafe.Pointer(&c.Data[row*q.Out+col])
				t.ahead = groupCols/panelCols*panel + i*t.depth*t.aheadStep
				t.run(min(groupCols, q.Out-col))
			}
		}
	})
}

func tileBytesPortable(t *tile, cols int) {
	const steps = blockSize / stepDepth
	weights := unsafe.Slice((*[panelCols][stepDepth]uint8)(t.b), t.depth)
	for row := range t.rows {
		var sums [panelCols]float32
		blocks := unsafe.Slice((*block)(unsafe.Add(t.a, row*t.aRow)), ceilDiv(t.depth, steps))
		for i := range blocks {
			var dots [panelCols]int32
			for step := range min(steps, t.depth-i*steps) {
				x := blocks[i].values[step*stepDepth:][:stepDepth]
				for j, w := range &weights[i*steps+step] {
					dots[j] += int32(x[0])*int32(w[0]) + int32(x[1])*int32(w[1]) + int32(x[2])*int32(w[2]) + int32(x[3])*int32(w[3])
				}
			}
			var total int32
			for _, x := range &blocks[i].values {
				total += int32(x)
			}
			for j, dot := range dots {
				sums[j] += float32(dot-weightOffset*total) * blocks[i].scale
			}
		}
		t.store(row, sums[:cols])
	}
}
