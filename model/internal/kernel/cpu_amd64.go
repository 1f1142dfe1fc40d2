package kernel

import "golang.org/x/sys/cpu"

func supported() []instructionSet {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return []instructionSet{portable}
	case !cpu.X86.HasAVX512F:
		return []instructionSet{portable, avx2}
	}
	return []instructionSet{portable, avx2, avx512}
}

// These tiles are a whole group wide. For all else, the avx512 set uses the kernels of avx2.

//go:noescape
func tileFloatAVX512(t *tile)

//go:noescape
func tileInt8AVX512(t *tile)
