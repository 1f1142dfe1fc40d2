package main

import "fmt"

// avxSet says how a tile's row maps onto vector registers.
type avxSet struct {
	name, register, zero string
	vectors, lanes       int
	wideSums             bool // one instruction multiplies bytes and sums them in 32 bits
}

var (
	avx2   = avxSet{name: "SIMD", register: "Y", zero: "VPXOR", vectors: 2, lanes: 8}
	avx512 = avxSet{name: "AVX512", register: "Z", zero: "VPXORD", vectors: 4, lanes: 16}
	vnni   = avxSet{name: "VNNI", register: "Z", zero: "VPXORD", vectors: 4, lanes: 16, wideSums: true}
)

func avx() {
	for _, set := range []avxSet{avx2, avx512} {
		set.floatTile()
		set.byteTile()
	}
	vnni.byteTile()
	avxRound()
	avxVectorKernels()
	avxRowKernels()
	avxExpKernels()
}

func avxLeave() {
	emit("VZEROUPPER")
	emit("RET")
}

func (s avxSet) reg(n int) string { return fmt.Sprint(s.register, n) }

func (s avxSet) sum(row, vector int) string { return s.reg(row*s.vectors + vector) }

func (s avxSet) weight(vector int) string { return s.reg(tileRows*s.vectors + vector) }

// weightAddress finds a vector of B: AVX2 splits one panel in two, AVX-512 spans four panels.
func (s avxSet) weightAddress(base string, vector int) string {
	if s.lanes == 8 {
		return fmt.Sprintf("%d(%s)", vector*s.lanes*4, base)
	}
	return "(" + base + ")" + []string{"", "(R11*1)", "(R11*2)", "(R12*1)"}[vector]
}

var inputAddresses = []string{"(AX)", "(AX)(R8*1)", "(AX)(R8*2)", "(BX)", "(BX)(R8*1)", "(BX)(R8*2)"}

// loadTile sets the registers of those addresses, and puts the depth in CX.
func (avxSet) loadTile() {
	emit("MOVQ t+0(FP), DI")
	emit("MOVQ tile_depth(DI), CX")
	emit("MOVQ tile_a(DI), AX")
	emit("MOVQ tile_aRow(DI), R8")
	emit("LEAQ (AX)(R8*2), BX")
	emit("ADDQ R8, BX")
	emit("MOVQ tile_b(DI), DX")
	emit("MOVQ tile_bPanel(DI), R11")
	emit("LEAQ (R11)(R11*2), R12")
}

// eachCountOfRows emits an unrolled body for each, which leaves its sums in registers.
func (s avxSet) eachCountOfRows(accumulate func(rows int)) {
	for rows := tileRows; rows > 1; rows-- {
		emit("CMPQ tile_rows(DI), $%d", rows)
		emit("JEQ rows%d", rows)
	}
	for rows := 1; rows <= tileRows; rows++ {
		label("rows%d", rows)
		accumulate(rows)
		s.store(rows)
	}
}

func (s avxSet) floatTile() {
	function("tileFloat"+s.name, 8)
	s.loadTile()
	emit("MOVQ tile_aCol(DI), R9")
	emit("MOVQ tile_bRow(DI), R10")
	s.eachCountOfRows(s.floatSteps)
}

func (s avxSet) floatSteps(rows int) {
	for r := range rows {
		for v := range s.vectors {
			emit("%[1]s %[2]s, %[2]s, %[2]s", s.zero, s.sum(r, v))
		}
	}
	emit("PCALIGN $32")
	label("step%d", rows)
	for v := range s.vectors {
		emit("VMOVUPS %s, %s", s.weightAddress("DX", v), s.weight(v))
	}
	for r, address := range inputAddresses[:rows] {
		input := s.weight(s.vectors + r%2)
		emit("VBROADCASTSS %s, %s", address, input)
		for v := range s.vectors {
			emit("VFMADD231PS %s, %s, %s", s.weight(v), input, s.sum(r, v))
		}
	}
	emit("ADDQ R9, AX")
	emit("ADDQ R9, BX")
	emit("ADDQ R10, DX")
	emit("DECQ CX")
	emit("JNE step%d", rows)
}

func (s avxSet) store(rows int) {
	emit("MOVQ tile_scale(DI), AX")
	for v := range s.vectors {
		emit("VMOVUPS %d(AX), %s", v*s.lanes*4, s.weight(v))
	}
	emit("MOVQ tile_c(DI), AX")
	emit("MOVQ tile_cRow(DI), R8")
	emit("CMPB tile_add(DI), $0")
	emit("JNE add%d", rows)
	for _, add := range []bool{false, true} {
		if add {
			label("add%d", rows)
		}
		for r := range rows {
			for v := range s.vectors {
				if add {
					emit("VFMADD213PS %d(AX), %s, %s", v*s.lanes*4, s.weight(v), s.sum(r, v))
				} else {
					emit("VMULPS %s, %[2]s, %[2]s", s.weight(v), s.sum(r, v))
				}
				emit("VMOVUPS %s, %d(AX)", s.sum(r, v), v*s.lanes*4)
			}
			emit("ADDQ R8, AX")
		}
		avxLeave()
	}
}
