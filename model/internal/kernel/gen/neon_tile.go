package main

import "fmt"

// A tile fills all 32 registers: 24 sums, then a row of B, then inputs from A.
const (
	panelVectors = 4
	neonWeights  = vreg(tileRows * panelVectors)
	neonInputs   = neonWeights + panelVectors
)

func neonSums(row int) vreg { return vreg(row * panelVectors) }

// neonTile emits one function with an unrolled body for each count of rows.
// R0 to R5 are the rows of A, R6 is the offset along them, and R7 walks B.
func neonTile(name string, quantized bool) {
	function(name, 8)
	emit("MOVD t+0(FP), R12")
	emit("MOVD tile_a(R12), R0")
	emit("MOVD tile_aRow(R12), R8")
	for r := 1; r < tileRows; r++ {
		emit("ADD R8, R%d, R%d", r-1, r)
	}
	emit("MOVD ZR, R6")
	emit("MOVD tile_b(R12), R7")
	emit("MOVD tile_aCol(R12), R8")
	emit("MOVD tile_bRow(R12), R9")
	emit("MOVD tile_depth(R12), R10")
	emit("MOVD tile_rows(R12), R11")
	for rows := tileRows; rows > 1; rows-- {
		emit("CMP $%d, R11", rows)
		emit("BEQ rows%d", rows)
	}
	for rows := 1; rows <= tileRows; rows++ {
		label("rows%d", rows)
		neonAccumulate(rows, quantized)
		neonStore(rows)
	}
}

func neonAccumulate(rows int, quantized bool) {
	for sum := range neonSums(rows) {
		neonZero(sum)
	}
	neonCountDown(fmt.Sprint("step", rows), "R10", 1, func() {
		if quantized {
			neonLoadInt8(neonWeights, "R7")
		} else {
			emit("VLD1 (R7), %s", neonWeights.list(panelVectors))
		}
		for r := range rows {
			input := neonInputs + vreg(r%4)
			emit("FMOVS (R%d)(R6), F%d", r, int(input))
			for v := range vreg(panelVectors) {
				fmlaScalar.emit(neonSums(r)+v, neonWeights+v, input)
			}
		}
		emit("ADD R8, R6")
		emit("ADD R9, R7")
	})
}

// neonLoadInt8 turns the 16 bytes at an address into floats, in the four registers from v on.
func neonLoadInt8(v vreg, address string) {
	emit("VLD1 (%s), [V%d.B16]", address, int(v))
	emit("PRFM 2048(%s), PLDL1KEEP", address) // int8 weights come straight from main memory
	highBytes.emit(v+2, v)
	lowBytes.emit(v, v)
	for _, half := range []vreg{v, v + 2} {
		highShorts.emit(half+1, half)
		lowShorts.emit(half, half)
	}
	for i := range vreg(panelVectors) {
		scvtf.emit(v+i, v+i)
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

// neonWiden converts one int8 panel to floats.
func neonWiden() {
	function("widenSIMD", 32)
	neonArguments("dst", "stride", "src", "depth")
	neonCountDown("step", "R3", 1, func() {
		neonLoadInt8(0, "R2")
		emit("VST1 %s, (R0)", vreg(0).list(panelVectors))
		emit("ADD $16, R2")
		emit("ADD R1<<2, R0")
	})
	emit("RET")
}
