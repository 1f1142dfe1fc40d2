package main

import (
	"fmt"
	"math"
)

// eachVector loops over CX floats, eight at a time, with the index in AX.
func eachVector(name string, body func()) {
	emit("XORQ AX, AX")
	label("%s", name)
	body()
	emit("ADDQ $8, AX")
	emit("CMPQ AX, CX")
	emit("JLT %s", name)
}

// reduce folds the eight lanes of Y0 into its first.
func reduce(instruction string) {
	emit("VEXTRACTF128 $1, Y0, X1")
	emit("%s X1, X0, X0", instruction)
	emit("VMOVHLPS X0, X0, X1")
	emit("%s X1, X0, X0", instruction)
	emit("VMOVSHDUP X0, X1")
	emit("%s X1, X0, X0", instruction)
}

func dotLoop(name, x, y string) {
	emit("VXORPS Y0, Y0, Y0")
	eachVector(name, func() {
		emit("VMOVUPS (%s)(AX*4), Y1", x)
		emit("VFMADD231PS (%s)(AX*4), Y1, Y0", y)
	})
	reduce("VADDPS")
}

// addScaledLoop adds Y2 times src to dst.
func addScaledLoop(name, dst, src string) {
	eachVector(name, func() {
		emit("VMOVUPS (%s)(AX*4), Y0", dst)
		emit("VFMADD231PS (%s)(AX*4), Y2, Y0", src)
		emit("VMOVUPS Y0, (%s)(AX*4)", dst)
	})
}

func vectorKernels() {
	function("dotAVX2", 28)
	emit("MOVQ x+0(FP), DI")
	emit("MOVQ y+8(FP), SI")
	emit("MOVQ n+16(FP), CX")
	dotLoop("step", "DI", "SI")
	emit("VMOVSS X0, ret+24(FP)")
	leave()

	function("maxAVX2", 20)
	emit("MOVQ x+0(FP), DI")
	emit("MOVQ n+8(FP), CX")
	emit("VMOVUPS (DI), Y0")
	eachVector("step", func() { emit("VMAXPS (DI)(AX*4), Y0, Y0") })
	reduce("VMAXPS")
	emit("VMOVSS X0, ret+16(FP)")
	leave()

	function("addScaledAVX2", 28)
	emit("MOVQ dst+0(FP), DI")
	emit("MOVQ x+8(FP), SI")
	emit("MOVQ n+16(FP), CX")
	emit("VBROADCASTSS scale+24(FP), Y2")
	addScaledLoop("step", "DI", "SI")
	leave()

	function("productAVX2", 36)
	emit("MOVQ dst+0(FP), DI")
	emit("MOVQ x+8(FP), SI")
	emit("MOVQ y+16(FP), DX")
	emit("MOVQ n+24(FP), CX")
	emit("VBROADCASTSS scale+32(FP), Y2")
	eachVector("step", func() {
		emit("VMULPS (SI)(AX*4), Y2, Y0")
		emit("VMULPS (DX)(AX*4), Y0, Y0")
		emit("VMOVUPS Y0, (DI)(AX*4)")
	})
	leave()
}

// rowKernels emits the loops of attention: one vector (SI) against listed rows (DX) of a matrix, a weight (DI) for each.
func rowKernels() {
	eachRow := func(name string, body func()) {
		function(name, 56)
		for i, arg := range []struct{ name, register string }{
			{"weights", "DI"}, {"vector", "SI"}, {"n", "CX"}, {"base", "R8"}, {"stride", "R9"}, {"rows", "R10"}, {"count", "R11"},
		} {
			emit("MOVQ %s+%d(FP), %s", arg.name, i*8, arg.register)
		}
		label("row")
		emit("MOVLQSX (R10), DX")
		emit("IMULQ R9, DX")
		emit("LEAQ (R8)(DX*4), DX")
		body()
		emit("ADDQ $4, DI")
		emit("ADDQ $4, R10")
		emit("DECQ R11")
		emit("JNE row")
		leave()
	}
	eachRow("dotRowsAVX2", func() {
		dotLoop("step", "SI", "DX")
		emit("VMOVSS X0, (DI)")
	})
	eachRow("gatherRowsAVX2", func() {
		emit("VBROADCASTSS (DI), Y2")
		addScaledLoop("step", "SI", "DX")
	})
	eachRow("scatterRowsAVX2", func() {
		emit("VBROADCASTSS (DI), Y2")
		addScaledLoop("step", "DX", "SI")
	})
}

var constants []float64

// constant loads eight copies of a number into a register.
func constant(value float64, register string) {
	emit("VBROADCASTSS constants<>+%d(SB), %s", len(constants)*4, register)
	constants = append(constants, value)
}

// exp replaces Y0 by its exponential, as 2^n times a Taylor series of the remainder. It overwrites Y1 to Y3.
// The clamp keeps results, and products of them, clear of slow denormal numbers.
func exp() {
	constant(-40, "Y1")
	emit("VMAXPS Y0, Y1, Y0")
	constant(40, "Y1")
	emit("VMINPS Y0, Y1, Y0")
	constant(math.Log2E, "Y1")
	emit("VMULPS Y0, Y1, Y1")
	emit("VROUNDPS $0, Y1, Y1")
	constant(math.Ln2, "Y2")
	emit("VFNMADD231PS Y1, Y2, Y0")
	constant(1.0/720, "Y2")
	for _, coefficient := range []float64{1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1, 1} {
		constant(coefficient, "Y3")
		emit("VFMADD213PS Y3, Y0, Y2")
	}
	emit("VCVTPS2DQ Y1, Y1")
	emit("VPSLLD $23, Y1, Y1")
	emit("VPADDD Y1, Y2, Y0")
}

func expKernels() {
	function("expAVX2", 36)
	emit("MOVQ dst+0(FP), DI")
	emit("MOVQ x+8(FP), SI")
	emit("MOVQ n+16(FP), CX")
	emit("VBROADCASTSS shift+24(FP), Y4")
	emit("VXORPS Y5, Y5, Y5")
	eachVector("step", func() {
		emit("VADDPS (SI)(AX*4), Y4, Y0")
		exp()
		emit("VMOVUPS Y0, (DI)(AX*4)")
		emit("VADDPS Y0, Y5, Y5")
	})
	emit("VMOVAPS Y5, Y0")
	reduce("VADDPS")
	emit("VMOVSS X0, ret+32(FP)")
	leave()

	// GELU(x) = x s with s = sigmoid(linear x + cubic x³); its slope is s + x s (1 - s)(linear + 3 cubic x²).
	linear := 2 * math.Sqrt(2/math.Pi)
	cubic := linear * 0.044715
	function("geluAVX2", 32)
	emit("MOVQ value+0(FP), DI")
	emit("MOVQ slope+8(FP), DX")
	emit("MOVQ x+16(FP), SI")
	emit("MOVQ n+24(FP), CX")
	constant(1, "Y8")
	constant(linear, "Y9")
	constant(-cubic, "Y10")
	constant(3*cubic, "Y11")
	eachVector("step", func() {
		emit("VMOVUPS (SI)(AX*4), Y4")
		emit("VMULPS Y4, Y4, Y5")
		emit("VMOVAPS Y5, Y0")
		emit("VFMSUB213PS Y9, Y10, Y0")
		emit("VMULPS Y4, Y0, Y0")
		exp()
		emit("VADDPS Y8, Y0, Y0")
		emit("VDIVPS Y0, Y8, Y0")
		emit("VMULPS Y0, Y4, Y4")
		emit("VMOVUPS Y4, (DI)(AX*4)")
		emit("VFMADD213PS Y9, Y11, Y5")
		emit("VSUBPS Y0, Y8, Y1")
		emit("VMULPS Y1, Y4, Y4")
		emit("VFMADD231PS Y4, Y5, Y0")
		emit("VMOVUPS Y0, (DX)(AX*4)")
	})
	leave()

	out.WriteString("\n")
	for i, value := range constants {
		fmt.Fprintf(&out, "DATA constants<>+%d(SB)/4, $0x%08x\n", i*4, math.Float32bits(float32(value)))
	}
	fmt.Fprintf(&out, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", len(constants)*4)
}
