package main

import "fmt"

// A tile fills all 32 registers: 24 sums, then a row of B, then inputs from A.
const (
	panelVectors = 4
	neonWeights  = vreg(tileRows * panelVectors)
	neonInputs   = neonWeights + panelVectors
)

func neonSums(row int) vreg { return vreg(row * panelVectors) }

// neonLoadTile points R0 to R5 at the rows of A. R6 is the offset along them, R7 walks B, and R10 is the depth.
func neonLoadTile() {
	emit("MOVD t+0(FP), R12")
	emit("MOVD tile_a(R12), R0")
	emit("MOVD tile_aRow(R12), R8")
	for r := 1; r < tileRows; r++ {
		emit("ADD R8, R%d, R%d", r-1, r)
	}
	emit("MOVD ZR, R6")
	emit("MOVD tile_b(R12), R7")
	emit("MOVD tile_depth(R12), R10")
}

// neonEachCountOfRows emits an unrolled body for each, which leaves its sums in registers.
func neonEachCountOfRows(accumulate func(rows int)) {
	emit("MOVD tile_rows(R12), R11")
	for rows := tileRows; rows > 1; rows-- {
		emit("CMP $%d, R11", rows)
		emit("BEQ rows%d", rows)
	}
	for rows := 1; rows <= tileRows; rows++ {
		label("rows%d", rows)
		accumulate(rows)
		neonStore(rows)
	}
}

func neonZeroSums(rows int) {
	for sum := range neonSums(rows) {
		neonZero(sum)
	}
}

func neonFloatTile() {
	function("tileFloatSIMD", 8)
	neonLoadTile()
	emit("MOVD tile_aCol(R12), R8")
	emit("MOVD tile_bRow(R12), R9")
	neonEachCountOfRows(func(rows int) {
		neonZeroSums(rows)
		neonCountDown(fmt.Sprint("step", rows), "R10", 1, func() {
			emit("VLD1 (R7), %s", neonWeights.list(panelVectors))
			neonProducts(rows, fmlaScalar)
			emit("ADD R8, R6")
			emit("ADD R9, R7")
		})
	})
}

// neonProducts multiplies the weights by four bytes from each row.
func neonProducts(rows int, multiply instruction) {
	for r := range rows {
		input := neonInputs + vreg(r%3)
		emit("FMOVS (R%d)(R6), F%d", r, int(input))
		for v := range vreg(panelVectors) {
			multiply.emit(neonSums(r)+v, neonWeights+v, input)
		}
	}
}

func neonStore(rows int) {
	scales, result := neonWeights, neonInputs
	emit("MOVD tile_scale(R12), R0")
	emit("VLD1 (R0), %s", scales.list(panelVectors))
	emit("MOVD tile_c(R12), R0")
	emit("MOVD tile_cRow(R12), R1")
	emit("MOVBU tile_add(R12), R2")
	emit("CBNZ R2, add%d", rows)
	for _, add := range []bool{false, true} {
		if add {
			label("add%d", rows)
		}
		for r := range rows {
			if add {
				emit("VLD1 (R0), %s", result.list(panelVectors))
			}
			for v := range vreg(panelVectors) {
				if add {
					neonAddProduct(result+v, neonSums(r)+v, scales+v)
				} else {
					fmul.emit(result+v, neonSums(r)+v, scales+v)
				}
			}
			emit("VST1 %s, (R0)", result.list(panelVectors))
			emit("ADD R1, R0")
		}
		emit("RET")
	}
}
