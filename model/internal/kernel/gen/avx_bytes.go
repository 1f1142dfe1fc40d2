package main

import "fmt"

// byteTile sums products of bytes through each block, and then adds them, as floats, to sums on the stack.
// SI holds those, R9 is the address to prefetch, R10 its step, and R13 counts a block's steps.
func (s avxSet) byteTile() {
	fmt.Fprintf(&out, "\nTEXT ·tileBytes%s(SB), 0, $%d-8\n", s.name, (tileRows*s.vectors+1)*s.lanes*4)
	s.loadTile()
	emit("MOVQ tile_ahead(DI), R9")
	emit("ADDQ DX, R9")
	emit("MOVQ tile_aheadStep(DI), R10")
	emit("LEAQ %d(SP), SI", s.lanes*4-1)
	emit("ANDQ $%d, SI", -s.lanes*4)
	start := "block_offsets"
	if s.wideSums {
		start = "block_offset"
	}
	s.eachCountOfRows(func(rows int) {
		emit("%[1]s %[2]s, %[2]s, %[2]s", s.zero, s.reg(0))
		for i := range rows * s.vectors {
			emit("VMOVUPS %s, %d(SI)", s.reg(0), i*s.lanes*4)
		}
		label("block%d", rows)
		for r := range rows {
			for v := range s.vectors {
				emit("VPBROADCASTD %s%s, %s", start, inputAddresses[r], s.sum(r, v))
			}
		}
		emit("MOVQ $%d, R13", blockSteps)
		emit("CMPQ CX, R13")
		emit("CMOVQLT CX, R13")
		s.byteSteps(rows)
		s.endBlock(rows)
		emit("SUBQ $%d, CX", blockSteps)
		emit("JGT block%d", rows)
	})
}

func (s avxSet) byteSteps(rows int) {
	input, product := s.weight(s.vectors), s.weight(s.vectors+1)
	emit("MOVQ AX, R14")
	emit("PCALIGN $32")
	label("step%d", rows)
	for v := range s.vectors {
		emit("VMOVUPS %s, %s", s.weightAddress("DX", v), s.weight(v))
	}
	for panel := range s.vectors * s.lanes / 16 {
		emit("PREFETCHT1 %s", s.weightAddress("R9", panel))
	}
	for r := range rows {
		emit("VPBROADCASTD %s, %s", inputAddresses[r], input)
		for v := range s.vectors {
			if s.wideSums {
				emit("VPDPBUSD %s, %s, %s", input, s.weight(v), s.sum(r, v))
				continue
			}
			emit("VPMADDUBSW %s, %s, %s", input, s.weight(v), product)
			emit("VPADDW %s, %[2]s, %[2]s", product, s.sum(r, v))
		}
	}
	emit("ADDQ $4, AX")
	emit("ADDQ $4, BX")
	emit("ADDQ $64, DX")
	emit("ADDQ R10, R9")
	emit("DECQ R13")
	emit("JNE step%d", rows)
	emit("MOVQ R14, AX")
	emit("LEAQ (AX)(R8*2), BX")
	emit("ADDQ R8, BX")
}

func (s avxSet) endBlock(rows int) {
	pairOfOnes, scale := s.weight(0), s.weight(1)
	avxBits(0x00010001, pairOfOnes)
	for r := range rows {
		emit("VBROADCASTSS block_scale%s, %s", inputAddresses[r], scale)
		for v := range s.vectors {
			sum, stored := s.sum(r, v), (r*s.vectors+v)*s.lanes*4
			if !s.wideSums {
				emit("VPMADDWD %s, %[2]s, %[2]s", pairOfOnes, sum)
			}
			emit("VCVTDQ2PS %[1]s, %[1]s", sum)
			emit("VFMADD213PS %d(SI), %s, %s", stored, scale, sum)
			emit("VMOVUPS %s, %d(SI)", sum, stored)
		}
	}
	emit("ADDQ $block__size, AX")
	emit("ADDQ $block__size, BX")
}

// avxRound keeps a block in Y0 to Y7. Every AVX set shares it, so all of them give the same bits.
func avxRound() {
	function("roundSIMD", 24)
	emit("MOVQ blocks+0(FP), DI")
	emit("MOVQ x+8(FP), SI")
	emit("MOVQ count+16(FP), CX")
	avxConstant(1.0/largestInput, "Y11")
	avxConstant(1.0/longestInput, "Y12")
	avxConstant(leastScale, "Y13")
	avxBits(0x7fffffff, "Y14")
	// Packing works on each half of a register apart; this order undoes that.
	emit("MOVQ $0x0703060205010400, R13")
	emit("VMOVQ R13, X15")
	emit("VPMOVZXBD X15, Y15")
	label("block")
	for v := range 8 {
		emit("VMOVUPS %d(SI), Y%d", v*32, v)
		if v == 0 {
			emit("VANDPS Y14, Y0, Y8")
			emit("VMULPS Y0, Y0, Y9")
			continue
		}
		emit("VANDPS Y14, Y%d, Y10", v)
		emit("VMAXPS Y10, Y8, Y8")
		emit("VFMADD231PS Y%[1]d, Y%[1]d, Y9", v)
	}
	// Lanes 0 and 1 share a 16-bit sum, as do 2 and 3.
	for _, fold := range []struct{ register, by string }{{"8", "VMAXPS"}, {"9", "VADDPS"}} {
		emit("VEXTRACTF128 $1, Y%s, X10", fold.register)
		emit("%s X10, X%[2]s, X%[2]s", fold.by, fold.register)
		emit("VMOVSHDUP X%s, X10", fold.register)
		emit("%s X10, X%[2]s, X%[2]s", fold.by, fold.register)
		emit("VMOVHLPS X%[1]s, X%[1]s, X10", fold.register)
		emit("VMAXSS X%[1]s, X10, X%[1]s", fold.register)
	}
	emit("VCMPSS $3, X10, X10, X10") // a maximum keeps a NaN from its first side only
	emit("VORPS X10, X9, X9")
	emit("VSQRTSS X9, X9, X9")
	emit("VMULSS X12, X9, X9")
	emit("VMULSS X11, X8, X8")
	emit("VMAXSS X13, X8, X8")
	emit("VMAXSS X9, X8, X8")
	emit("VMOVSS X8, block_scale(DI)")
	avxConstant(1, "Y9")
	emit("VDIVSS X8, X9, X8")
	emit("VBROADCASTSS X8, Y8")
	for v := range 8 {
		emit("VMULPS Y8, Y%[1]d, Y%[1]d", v)
		emit("VCVTPS2DQ Y%[1]d, Y%[1]d", v)
	}
	for v := 0; v < 8; v += 2 {
		emit("VPACKSSDW Y%d, Y%[2]d, Y%[2]d", v+1, v)
	}
	for v := 0; v < 8; v += 4 {
		emit("VPACKSSWB Y%d, Y%[2]d, Y%[2]d", v+2, v)
		emit("VPERMD Y%[1]d, Y15, Y%[1]d", v)
		emit("VMOVUPS Y%d, %d(DI)", v, v*8)
	}
	avxOffsets()
	emit("ADDQ $256, SI")
	emit("ADDQ $block__size, DI")
	emit("DECQ CX")
	emit("JNE block")
	avxLeave()
}

// avxOffsets finds what weights of zero would add to a block's sums, from the bytes in Y0 and Y4, and stores its negative.
func avxOffsets() {
	avxBits(0x80808080, "Y1")
	emit("VPMADDUBSW Y0, Y1, Y0")
	emit("VPMADDUBSW Y4, Y1, Y4")
	avxBits(0x00010001, "Y1")
	emit("VPMADDWD Y0, Y1, Y2")
	emit("VPMADDWD Y4, Y1, Y3")
	avxNegatedSum("D", 2, 3, "block_offset")
	avxNegatedSum("W", 0, 4, "block_offsets")
}

// avxNegatedSum folds two registers, whose lanes have the given width, into 32 bits.
func avxNegatedSum(width string, sum, other int, field string) {
	emit("VPADD%s Y%d, Y%[3]d, Y%[3]d", width, other, sum)
	emit("VEXTRACTI128 $1, Y%d, X1", sum)
	emit("VPADD%s X1, X%[2]d, X%[2]d", width, sum)
	for _, shift := range []int{8, 4} {
		emit("VPSRLDQ $%d, X%d, X1", shift, sum)
		emit("VPADD%s X1, X%[2]d, X%[2]d", width, sum)
	}
	emit("VPXOR X1, X1, X1")
	emit("VPSUB%s X%[2]d, X1, X%[2]d", width, sum)
	emit("VMOVD X%d, %s(DI)", sum, field)
}
