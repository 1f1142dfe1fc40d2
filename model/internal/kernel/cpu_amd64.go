package kernel

import "golang.org/x/sys/cpu"

func supported() []instructionSet {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return []instructionSet{portable}
	case !cpu.X86.HasAVX512BW:
		return []instructionSet{portable, avx2}
	case !cpu.X86.HasAVX512VNNI:
		return []instructionSet{portable, avx2, avx512}
	}
	return []instructionSet{portable, avx2, avx512, vnni}
}

// These tiles are a whole group wide. For all else, the avx512 and vnni sets use the kernels of avx2.

//go:noescape
func tileFloatAVX512(t *tile)

//go:noescape
func tileBytesAVX512(t *tile)

//go:noescape
func tileBytesVNNI(t *tile)
