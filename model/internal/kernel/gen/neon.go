package main

import (
	"fmt"
	"math"
	"strings"
)

// The NEON kernels use R0 to R13 only: the system owns R18, and Go owns R27 and R28.
func neon() {
	neonFloatTile()
	neonByteTile()
	neonRound()
	neonVectorKernels()
	neonRowKernels()
	neonExpKernels()
}

// vreg is a vector register. As text, it is four floats.
type vreg int

func (v vreg) String() string { return fmt.Sprintf("V%d.S4", int(v)) }

// list names count registers from v on, for a load or a store.
func (v vreg) list(count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = (v + vreg(i)).String()
	}
	return "[" + strings.Join(names, ", ") + "]"
}

// instruction is one that Go's assembler lacks. Its syntax is Arm's, with the destination first.
type instruction struct {
	syntax string
	opcode uint32
}

var (
	fadd       = instruction{"fadd v%d.4s, v%d.4s, v%d.4s", 0x4e20d400}
	faddp      = instruction{"faddp v%d.4s, v%d.4s, v%d.4s", 0x6e20d400}
	fsub       = instruction{"fsub v%d.4s, v%d.4s, v%d.4s", 0x4ea0d400}
	fmul       = instruction{"fmul v%d.4s, v%d.4s, v%d.4s", 0x6e20dc00}
	fdiv       = instruction{"fdiv v%d.4s, v%d.4s, v%d.4s", 0x6e20fc00}
	fmax       = instruction{"fmax v%d.4s, v%d.4s, v%d.4s", 0x4e20f400}
	fmin       = instruction{"fmin v%d.4s, v%d.4s, v%d.4s", 0x4ea0f400}
	fmlaScalar = instruction{"fmla v%d.4s, v%d.4s, v%d.s[0]", 0x4f801000}
	fmaxv      = instruction{"fmaxv s%d, v%d.4s", 0x6e30f800}
	scvtf      = instruction{"scvtf v%d.4s, v%d.4s", 0x4e21d800}
	fcvtns     = instruction{"fcvtns v%d.4s, v%d.4s", 0x4e21a800}
	fabs       = instruction{"fabs v%d.4s, v%d.4s", 0x4ea0f800}
	fsqrt      = instruction{"fsqrt v%d.4s, v%d.4s", 0x6ea1f800}
	sdotScalar = instruction{"sdot v%d.4s, v%d.16b, v%d.4b[0]", 0x4f80e000}
)

func (in instruction) emit(registers ...vreg) {
	word, numbers := in.opcode, make([]any, len(registers))
	for i, register := range registers {
		word |= uint32(register) << []int{0, 5, 16}[i]
		numbers[i] = int(register)
	}
	emit("WORD $0x%08x // %s", word, fmt.Sprintf(in.syntax, numbers...))
}

// neonAddProduct adds x y to sum.
func neonAddProduct(sum, x, y vreg) { emit("VFMLA %s, %s, %s", x, y, sum) }

func neonZero(v vreg) { emit("VEOR V%[1]d.B16, V%[1]d.B16, V%[1]d.B16", int(v)) }

func neonCopy(dst, src vreg) { emit("VMOV V%d.B16, V%d.B16", int(src), int(dst)) }

// neonConstant loads four copies of a number.
func neonConstant(v vreg, value float64) {
	emit("MOVD $0x%08x, R13 // %g", math.Float32bits(float32(value)), float32(value))
	emit("VDUP R13, %s", v)
}

// neonArguments loads a function's first arguments, all of eight bytes, into R0 and up.
func neonArguments(names ...string) {
	for i, name := range names {
		emit("MOVD %s+%d(FP), R%d", name, i*8, i)
	}
}

// neonCountDown repeats body until counter, which falls by step, is zero.
func neonCountDown(name, counter string, step int, body func()) {
	label("%s", name)
	body()
	emit("SUB $%d, %s", step, counter)
	emit("CBNZ %s, %s", counter, name)
}
