//go:build !amd64

package kernel

import "runtime"

func supported() []instructionSet {
	if runtime.GOARCH == "arm64" { // which always has NEON
		return []instructionSet{portable, neon}
	}
	return []instructionSet{portable}
}

const unreachable = "kernel: called assembly that this processor lacks"

func tileFloatAVX512(*tile) { panic(unreachable) }
func tileInt8AVX512(*tile)  { panic(unreachable) }
