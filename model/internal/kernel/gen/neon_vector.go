package main

import "math"

// neonLoad reads count vectors into the registers from v on, and moves address past them.
func neonLoad(v vreg, count int, address string) {
	emit("VLD1.P %d(%s), %s", count*16, address, v.list(count))
}

// neonSave is the reverse of neonLoad.
func neonSave(v vreg, count int, address string) {
	emit("VST1.P %s, %d(%s)", v.list(count), count*16, address)
}

// neonSumLanes folds the four lanes of v into its first.
func neonSumLanes(v vreg) {
	faddp.emit(v, v, v)
	faddp.emit(v, v, v)
}

// neonDotLoop leaves the dot product in F0. Like the next loop, it uses up the registers that it is given.
func neonDotLoop(x, y, n string) {
	neonZero(0)
	neonZero(1)
	neonCountDown("step", n, 8, func() {
		neonLoad(2, 2, x)
		neonLoad(4, 2, y)
		neonAddProduct(0, 2, 4)
		neonAddProduct(1, 3, 5)
	})
	fadd.emit(0, 0, 1)
	neonSumLanes(0)
}

// neonAddScaledLoop adds F4 times src to dst.
func neonAddScaledLoop(dst, src, n string) {
	neonCountDown("step", n, 8, func() {
		emit("VLD1 (%s), %s", dst, vreg(0).list(2))
		neonLoad(2, 2, src)
		fmlaScalar.emit(0, 2, 4)
		fmlaScalar.emit(1, 3, 4)
		neonSave(0, 2, dst)
	})
}

func neonVectorKernels() {
	function("dotSIMD", 28)
	neonArguments("x", "y", "n")
	neonDotLoop("R0", "R1", "R2")
	emit("FMOVS F0, ret+24(FP)")
	emit("RET")

	function("maxSIMD", 20)
	neonArguments("x", "n")
	emit("VLD1 (R0), %s", vreg(0).list(2))
	neonCountDown("step", "R1", 8, func() {
		neonLoad(2, 2, "R0")
		fmax.emit(0, 0, 2)
		fmax.emit(1, 1, 3)
	})
	fmax.emit(0, 0, 1)
	fmaxv.emit(0, 0)
	emit("FMOVS F0, ret+16(FP)")
	emit("RET")

	function("addScaledSIMD", 28)
	neonArguments("dst", "x", "n")
	emit("FMOVS scale+24(FP), F4")
	neonAddScaledLoop("R0", "R1", "R2")
	emit("RET")

	function("productSIMD", 36)
	neonArguments("dst", "x", "y", "n")
	emit("FMOVS scale+32(FP), F4")
	emit("VDUP V4.S[0], V4.S4")
	neonCountDown("step", "R3", 8, func() {
		neonLoad(0, 2, "R1")
		neonLoad(2, 2, "R2")
		for v := range vreg(2) {
			fmul.emit(v, v, 4)
			fmul.emit(v, v, v+2)
		}
		neonSave(0, 2, "R0")
	})
	emit("RET")
}

// neonRowKernels emits the loops of attention: one vector (R8) against listed rows (R7) of a matrix,
// R9 floats wide, with a weight (R0) for each.
func neonRowKernels() {
	eachRow := func(name string, body func()) {
		function(name, 56)
		neonArguments("weights", "vector", "n", "base", "stride", "rows", "count")
		neonCountDown("row", "R6", 1, func() {
			emit("MOVW.P 4(R5), R7")
			emit("MUL R4, R7")
			emit("ADD R7<<2, R3, R7")
			emit("MOVD R1, R8")
			emit("MOVD R2, R9")
			body()
			emit("ADD $4, R0")
		})
		emit("RET")
	}
	eachRow("dotRowsSIMD", func() {
		neonDotLoop("R8", "R7", "R9")
		emit("FMOVS F0, (R0)")
	})
	eachRow("gatherRowsSIMD", func() {
		emit("FMOVS (R0), F4")
		neonAddScaledLoop("R8", "R7", "R9")
	})
	eachRow("scatterRowsSIMD", func() {
		emit("FMOVS (R0), F4")
		neonAddScaledLoop("R7", "R8", "R9")
	})
}

// The constants of neonExp.
const (
	neonLowest vreg = 16 + iota
	neonHighest
	neonLog2E
	neonMinusLn2
	neonSeries
)

func neonExpConstants() {
	neonConstant(neonLowest, -expLimit)
	neonConstant(neonHighest, expLimit)
	neonConstant(neonLog2E, math.Log2E)
	neonConstant(neonMinusLn2, -math.Ln2)
	for i, coefficient := range expSeries {
		neonConstant(neonSeries+vreg(i), coefficient)
	}
}

// neonExp replaces V0 by its exponential. It overwrites V1 to V3.
func neonExp() {
	const x, power vreg = 0, 1
	fmax.emit(x, x, neonLowest)
	fmin.emit(x, x, neonHighest)
	fmul.emit(power, x, neonLog2E)
	fcvtns.emit(power, power)
	scvtf.emit(2, power)
	neonAddProduct(x, 2, neonMinusLn2)
	series := neonSeries
	for i := range vreg(len(expSeries) - 1) {
		next := 2 + i%2
		neonCopy(next, neonSeries+1+i)
		neonAddProduct(next, series, x)
		series = next
	}
	emit("VSHL $23, %[1]s, %[1]s", power)
	emit("VADD %s, %s, %s", power, series, x)
}

func neonExpKernels() {
	const shift, sum vreg = 4, 5
	function("expSIMD", 36)
	neonArguments("dst", "x", "n")
	emit("FMOVS shift+24(FP), F%d", int(shift))
	emit("VDUP V%d.S[0], %s", int(shift), shift)
	neonExpConstants()
	neonZero(sum)
	neonCountDown("step", "R2", 4, func() {
		neonLoad(0, 1, "R1")
		fadd.emit(0, 0, shift)
		neonExp()
		neonSave(0, 1, "R0")
		fadd.emit(sum, sum, 0)
	})
	neonSumLanes(sum)
	emit("FMOVS F%d, ret+32(FP)", int(sum))
	emit("RET")

	const sigmoid, x, square, value, rest, inner vreg = 0, 4, 5, 6, 1, 2
	const one, linear, minusLinear, minusCubic, threeCubic vreg = 8, 9, 10, 11, 12
	function("geluSIMD", 32)
	neonArguments("value", "slope", "x", "n")
	neonExpConstants()
	neonConstant(one, 1)
	neonConstant(linear, geluLinear)
	neonConstant(minusLinear, -geluLinear)
	neonConstant(minusCubic, -geluCubic)
	neonConstant(threeCubic, 3*geluCubic)
	neonCountDown("step", "R3", 4, func() {
		neonLoad(x, 1, "R2")
		fmul.emit(square, x, x)
		neonCopy(0, minusLinear)
		neonAddProduct(0, square, minusCubic)
		fmul.emit(0, 0, x)
		neonExp()
		fadd.emit(0, 0, one)
		fdiv.emit(sigmoid, one, 0)
		fmul.emit(value, x, sigmoid)
		neonSave(value, 1, "R0")
		neonCopy(inner, linear)
		neonAddProduct(inner, square, threeCubic)
		fsub.emit(rest, one, sigmoid)
		fmul.emit(rest, rest, value)
		neonAddProduct(sigmoid, rest, inner)
		neonSave(sigmoid, 1, "R1")
	})
	emit("RET")
}
