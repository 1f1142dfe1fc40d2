package kernel

import "golang.org/x/sys/cpu"

//go:generate go run ./gen asm_amd64.s

func detect() instructionSet {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return portable
	case cpu.X86.HasAVX512F:
		return avx512
	}
	return avx2
}

// Every count passed to these is positive, and every n is a multiple of eight.

//go:noescape
func tileFloatAVX2(t *tile)

//go:noescape
func tileInt8AVX2(t *tile)

//go:noescape
func tileFloatAVX512(t *tile)

//go:noescape
func tileInt8AVX512(t *tile)

//go:noescape
func widenAVX2(dst *float32, stride int, src *int8, depth int)

//go:noescape
func dotAVX2(x, y *float32, n int) float32

//go:noescape
func maxAVX2(x *float32, n int) float32

//go:noescape
func addScaledAVX2(dst, x *float32, n int, scale float32)

//go:noescape
func productAVX2(dst, x, y *float32, n int, scale float32)

//go:noescape
func expAVX2(dst, x *float32, n int, shift float32) float32

//go:noescape
func geluAVX2(value, slope, x *float32, n int)

//go:noescape
func dotRowsAVX2(weights, vector *float32, n int, base *float32, stride int, rows *int32, count int)

//go:noescape
func gatherRowsAVX2(weights, vector *float32, n int, base *float32, stride int, rows *int32, count int)

//go:noescape
func scatterRowsAVX2(weights, vector *float32, n int, base *float32, stride int, rows *int32, count int)
