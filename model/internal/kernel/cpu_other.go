//go:build !amd64

package kernel

import "golang.org/x/sys/cpu"

func supported() []instructionSet {
	if cpu.ARM64.HasASIMDDP {
		return []instructionSet{portable, neon}
	}
	return []instructionSet{portable}
}

const unreachable = "kernel: called assembly that this processor lacks"

func tileFloatAVX512(*tile) { panic(unreachable) }
func tileBytesAVX512(*tile) { panic(unreachable) }
func tileBytesVNNI(*tile)   { panic(unreachable) }
