package main

import "fmt"

// neonByteTile has signed products and sums of 32 bits, so it takes the offset off the weights and needs none from a block.
// R8 is the address to prefetch, R9 its step, and R11 counts a block's steps. The sums of floats lie on the stack.
func neonByteTile() {
	const offset = neonInputs + 3
	fmt.Fprintf(&out, "\nTEXT ·tileBytesSIMD(SB), 0, $%d-8\n", (tileRows*panelVectors+1)*16)
	neonLoadTile()
	emit("MOVD tile_ahead(R12), R8")
	emit("ADD R7, R8")
	emit("MOVD tile_aheadStep(R12), R9")
	emit("VMOVI $128, V%d.B16", int(offset))
	neonEachCountOfRows(func(rows int) {
		neonZeroSums(rows)
		emit("ADD $16, RSP, R13")
		for r := range rows {
			neonSave(neonSums(r), panelVectors, "R13")
		}
		label("block%d", rows)
		neonZeroSums(rows)
		emit("MOVD $%d, R11", blockSteps)
		emit("CMP R11, R10")
		emit("CSEL LT, R10, R11, R11")
		neonCountDown(fmt.Sprint("step", rows), "R11", 1, func() {
			neonLoad(neonWeights, panelVectors, "R7")
			emit("PRFM (R8), PLDL2KEEP")
			for v := range vreg(panelVectors) {
				emit("VEOR V%d.B16, V%[2]d.B16, V%[2]d.B16", int(offset), int(neonWeights+v))
			}
			neonProducts(rows, sdotScalar)
			emit("ADD $4, R6")
			emit("ADD R9, R8")
		})
		neonEndBlock(rows)
		emit("SUBS $%d, R10", blockSteps)
		emit("BGT block%d", rows)
	})
}

func neonEndBlock(rows int) {
	stored, scale := neonWeights, neonInputs
	emit("MOVD ZR, R6")
	emit("ADD $16, RSP, R13")
	for r := range rows {
		emit("FMOVS block_scale(R%d), F%d", r, int(scale))
		emit("ADD $block__size, R%d", r)
		emit("VLD1 (R13), %s", stored.list(panelVectors))
		for v := range vreg(panelVectors) {
			sum := neonSums(r) + v
			scvtf.emit(sum, sum)
			fmlaScalar.emit(stored+v, sum, scale)
			neonCopy(sum, stored+v)
		}
		neonSave(stored, panelVectors, "R13")
	}
}

// neonRound keeps a block in V0 to V15. It leaves out the offsets, which only x86 reads.
func neonRound() {
	const largest, squares, spare, perLargest, perLongest, least, one vreg = 16, 17, 18, 19, 20, 21, 22
	function("roundSIMD", 24)
	neonArguments("blocks", "x", "count")
	neonConstant(perLargest, 1.0/largestInput)
	neonConstant(perLongest, 1.0/longestInput)
	neonConstant(least, leastScale)
	neonConstant(one, 1)
	neonCountDown("block", "R2", 1, func() {
		neonZero(largest)
		neonZero(squares)
		for v := range vreg(16) {
			neonLoad(v, 1, "R1")
			fabs.emit(spare, v)
			fmax.emit(largest, largest, spare)
			neonAddProduct(squares, v, v)
		}
		faddp.emit(squares, squares, squares)
		fsqrt.emit(squares, squares)
		fmul.emit(squares, squares, perLongest)
		fmul.emit(largest, largest, perLargest)
		fmax.emit(largest, largest, squares)
		fmax.emit(largest, largest, least)
		fmaxv.emit(largest, largest)
		emit("FMOVS F%d, block_scale(R0)", int(largest))
		emit("VDUP V%d.S[0], %s", int(largest), largest)
		fdiv.emit(largest, one, largest)
		for v := range vreg(16) {
			fmul.emit(v, v, largest)
			fcvtns.emit(v, v)
		}
		// Twice, each pair of registers gives its even bytes to one.
		for _, count := range []int{8, 4} {
			for v := range count {
				emit("VUZP1 V%d.B16, V%d.B16, V%d.B16", 2*v+1, 2*v, v)
			}
		}
		emit("VST1 %s, (R0)", vreg(0).list(4))
		emit("ADD $block__size, R0")
	})
	emit("RET")
}
