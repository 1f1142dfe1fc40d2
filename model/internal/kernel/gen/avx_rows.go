package main

// headWidth is that of every published T5 up to the large one. So wide a vector stays in Y8 to Y15 from row to row.
const headWidth = 64

func eachHeadVector(body func(register, offset int)) {
	for v := range headWidth / 8 {
		body(8+v, v*32)
	}
}

// avxRowKernel runs a body for each row, whose address is in DX. DI points to its weight, and SI to the vector.
func avxRowKernel(name string, anyWidth, head func(), writesVector bool) {
	eachRow := func(loop string, body func()) {
		label("%s", loop)
		emit("MOVLQSX (R10), DX")
		emit("IMULQ R9, DX")
		emit("LEAQ (R8)(DX*4), DX")
		body()
		emit("ADDQ $4, DI")
		emit("ADDQ $4, R10")
		emit("DECQ R11")
		emit("JNE %s", loop)
	}
	function(name, 56)
	for i, arg := range []struct{ name, register string }{
		{"weights", "DI"}, {"vector", "SI"}, {"n", "CX"}, {"base", "R8"}, {"stride", "R9"}, {"rows", "R10"}, {"count", "R11"},
	} {
		emit("MOVQ %s+%d(FP), %s", arg.name, i*8, arg.register)
	}
	emit("CMPQ CX, $%d", headWidth)
	emit("JEQ head")
	eachRow("row", anyWidth)
	avxLeave()

	label("head")
	eachHeadVector(func(register, offset int) { emit("VMOVUPS %d(SI), Y%d", offset, register) })
	eachRow("headRow", head)
	if writesVector {
		eachHeadVector(func(register, offset int) { emit("VMOVUPS Y%d, %d(SI)", register, offset) })
	}
	avxLeave()
}

// avxRowKernels emits the loops of kernel.Rows.
func avxRowKernels() {
	avxRowKernel("dotRowsSIMD", func() {
		avxDotLoop("step", "SI", "DX")
		emit("VMOVSS X0, (DI)")
	}, func() {
		emit("VXORPS Y0, Y0, Y0")
		emit("VXORPS Y1, Y1, Y1")
		eachHeadVector(func(register, offset int) { emit("VFMADD231PS %d(DX), Y%d, Y%d", offset, register, register%2) })
		emit("VADDPS Y1, Y0, Y0")
		avxReduce("VADDPS")
		emit("VMOVSS X0, (DI)")
	}, false)

	avxRowKernel("gatherRowsSIMD", func() {
		emit("VBROADCASTSS (DI), Y2")
		avxAddScaledLoop("step", "SI", "DX")
	}, func() {
		emit("VBROADCASTSS (DI), Y2")
		eachHeadVector(func(register, offset int) { emit("VFMADD231PS %d(DX), Y2, Y%d", offset, register) })
	}, true)

	avxRowKernel("scatterRowsSIMD", func() {
		emit("VBROADCASTSS (DI), Y2")
		avxAddScaledLoop("step", "DX", "SI")
	}, func() {
		emit("VBROADCASTSS (DI), Y2")
		eachHeadVector(func(register, offset int) {
			emit("VMOVUPS %d(DX), Y0", offset)
			emit("VFMADD231PS Y%d, Y2, Y0", register)
			emit("VMOVUPS Y0, %d(DX)", offset)
		})
	}, false)
}
