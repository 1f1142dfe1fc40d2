//go:build !amd64

package kernel

func detect() instructionSet { return portable }

// The portable set never reaches these; they exist so that the callers compile.

const unreachable = "kernel: amd64 assembly called on another processor"

func tileFloatAVX2(*tile)                                                      { panic(unreachable) }
func tileInt8AVX2(*tile)                                                       { panic(unreachable) }
func tileFloatAVX512(*tile)                                                    { panic(unreachable) }
func tileInt8AVX512(*tile)                                                     { panic(unreachable) }
func widenAVX2(*float32, int, *int8, int)                                      { panic(unreachable) }
func dotAVX2(_, _ *float32, _ int) float32                                     { panic(unreachable) }
func maxAVX2(*float32, int) float32                                            { panic(unreachable) }
func addScaledAVX2(_, _ *float32, _ int, _ float32)                            { panic(unreachable) }
func productAVX2(_, _, _ *float32, _ int, _ float32)                           { panic(unreachable) }
func expAVX2(_, _ *float32, _ int, _ float32) float32                          { panic(unreachable) }
func geluAVX2(_, _, _ *float32, _ int)                                         { panic(unreachable) }
func dotRowsAVX2(_, _ *float32, _ int, _ *float32, _ int, _ *int32, _ int)     { panic(unreachable) }
func gatherRowsAVX2(_, _ *float32, _ int, _ *float32, _ int, _ *int32, _ int)  { panic(unreachable) }
func scatterRowsAVX2(_, _ *float32, _ int, _ *float32, _ int, _ *int32, _ int) { panic(unreachable) }
