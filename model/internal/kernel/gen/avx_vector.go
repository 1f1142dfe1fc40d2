package main

import (
	"fmt"
	"math"
)

// avxEachVector loops over CX floats, eight at a time, with the index in AX.
func avxEachVector(name string, body func()) {
	emit("XORQ AX, AX")
	label("%s", name)
	body()
	emit("ADDQ $8, AX")
	emit("CMPQ AX, CX")
	emit("JLT %s", name)
}

// avxReduce folds the eight lanes of Y0 into its first.
func avxReduce(instruction string) {
	emit("VEXTRACTF128 $1, Y0, X1")
	emit("%s X1, X0, X0", instruction)
	emit("VMOVHLPS X0, X0, X1")
	emit("%s X1, X0, X0", instruction)
	emit("VMOVSHDUP X0, X1")
	emit("%s X1, X0, X0", instruction)
}

func avxDotLoop(name, x, y string) {
	emit("VXORPS Y0, Y0, Y0")
	avxEachVector(name, func() {
		emit("VMOVUPS (%s)(AX*4), Y1", x)
		emit("VFMADD231PS (%s)(AX*4), Y1, Y0", y)
	})
	avxReduce("VADDPS")
}

// avxAddScaledLoop adds Y2 times src to dst.
func avxAddScaledLoop(name, dst, src string) {
	avxEachVector(name, func() {
		emit("VMOVUPS (%s)(AX*4), Y0", dst)
		emit("VFMADD231PS (%s)(AX*4), Y2, Y0", src)
		emit("VMOVUPS Y0, (%s)(AX*4)", dst)
	})
}

func avxVectorKernels() {
	function("dotSIMD", 28)
	emit("MOVQ x+0(FP), DI")
	emit("MOVQ y+8(FP), SI")
	emit("MOVQ n+16(FP), CX")
	avxDotLoop("step", "DI", "SI")
	emit("VMOVSS X0, ret+24(FP)")
	avxLeave()

	function("maxSIMD", 20)
	emit("MOVQ x+0(FP), DI")
	emit("MOVQ n+8(FP), CX")
	emit("VMOVUPS (DI), Y0")
	avxEachVector("step", func() { emit("VMAXPS (DI)(AX*4), Y0, Y0") })
	avxReduce("VMAXPS")
	emit("VMOVSS X0, ret+16(FP)")
	avxLeave()

	function("addScaledSIMD", 28)
	emit("MOVQ dst+0(FP), DI")
	emit("MOVQ x+8(FP), SI")
	emit("MOVQ n+16(FP), CX")
	emit("VBROADCASTSS scale+24(FP), Y2")
	avxAddScaledLoop("step", "DI", "SI")
	avxLeave()

	function("productSIMD", 36)
	emit("MOVQ dst+0(FP), DI")
	emit("MOVQ x+8(FP), SI")
	emit("MOVQ y+16(FP), DX")
	emit("MOVQ n+24(FP), CX")
	emit("VBROADCASTSS scale+32(FP), Y2")
	avxEachVector("step", func() {
		emit("VMULPS (SI)(AX*4), Y2, Y0")
		emit("VMULPS (DX)(AX*4), Y0, Y0")
		emit("VMOVUPS Y0, (DI)(AX*4)")
	})
	avxLeave()
}

var constants []uint32

// avxConstant loads eight copies of a number into a register.
func avxConstant(value float64, register string) { avxBits(math.Float32bits(float32(value)), register) }

func avxBits(bits uint32, register string) {
	emit("VBROADCASTSS constants<>+%d(SB), %s", len(constants)*4, register)
	constants = append(constants, bits)
}

// avxExp replaces Y0 by its exponential. It overwrites Y1 to Y3.
func avxExp() {
	avxConstant(-expLimit, "Y1")
	emit("VMAXPS Y0, Y1, Y0")
	avxConstant(expLimit, "Y1")
	emit("VMINPS Y0, Y1, Y0")
	avxConstant(math.Log2E, "Y1")
	emit("VMULPS Y0, Y1, Y1")
	emit("VROUNDPS $0, Y1, Y1")
	avxConstant(math.Ln2, "Y2")
	emit("VFNMADD231PS Y1, Y2, Y0")
	avxConstant(expSeries[0], "Y2")
	for _, coefficient := range expSeries[1:] {
		avxConstant(coefficient, "Y3")
		emit("VFMADD213PS Y3, Y0, Y2")
	}
	emit("VCVTPS2DQ Y1, Y1")
	emit("VPSLLD $23, Y1, Y1")
	emit("VPADDD Y1, Y2, Y0")
}

func avxExpKernels() {
	function("expSIMD", 36)
	emit("MOVQ dst+0(FP), DI")
	emit("MOVQ x+8(FP), SI")
	emit("MOVQ n+16(FP), CX")
	emit("VBROADCASTSS shift+24(FP), Y4")
	emit("VXORPS Y5, Y5, Y5")
	avxEachVector("step", func() {
		emit("VADDPS (SI)(AX*4), Y4, Y0")
		avxExp()
		emit("VMOVUPS Y0, (DI)(AX*4)")
		emit("VADDPS Y0, Y5, Y5")
	})
	emit("VMOVAPS Y5, Y0")
	avxReduce("VADDPS")
	emit("VMOVSS X0, ret+32(FP)")
	avxLeave()

	function("geluSIMD", 32)
	emit("MOVQ value+0(FP), DI")
	emit("MOVQ slope+8(FP), DX")
	emit("MOVQ x+16(FP), SI")
	emit("MOVQ n+24(FP), CX")
	avxConstant(1, "Y8")
	avxConstant(geluLinear, "Y9")
	avxConstant(-geluCubic, "Y10")
	avxConstant(3*geluCubic, "Y11")
	avxEachVector("step", func() {
		emit("VMOVUPS (SI)(AX*4), Y4")
		emit("VMULPS Y4, Y4, Y5")
		emit("VMOVAPS Y5, Y0")
		emit("VFMSUB213PS Y9, Y10, Y0")
		emit("VMULPS Y4, Y0, Y0")
		avxExp()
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
	avxLeave()

	out.WriteString("\n")
	for i, value := range constants {
		fmt.Fprintf(&out, "DATA constants<>+%d(SB)/4, $0x%08x\n", i*4, value)
	}
	fmt.Fprintf(&out, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", len(constants)*4)
}
