//go:build !amd64 && !arm64

package kernel

// The portable set never reaches these; they exist so that the callers compile.

func tileFloatSIMD(*tile)                                                      { panic(unreachable) }
func tileBytesSIMD(*tile)                                                      { panic(unreachable) }
func roundSIMD(*block, *float32, int)                                          { panic(unreachable) }
func dotSIMD(_, _ *float32, _ int) float32                                     { panic(unreachable) }
func maxSIMD(*float32, int) float32                                            { panic(unreachable) }
func addScaledSIMD(_, _ *float32, _ int, _ float32)                            { panic(unreachable) }
func productSIMD(_, _, _ *float32, _ int, _ float32)                           { panic(unreachable) }
func expSIMD(_, _ *float32, _ int, _ float32) float32                          { panic(unreachable) }
func geluSIMD(_, _, _ *float32, _ int)                                         { panic(unreachable) }
func dotRowsSIMD(_, _ *float32, _ int, _ *float32, _ int, _ *int32, _ int)     { panic(unreachable) }
func gatherRowsSIMD(_, _ *float32, _ int, _ *float32, _ int, _ *int32, _ int)  { panic(unreachable) }
func scatterRowsSIMD(_, _ *float32, _ int, _ *float32, _ int, _ *int32, _ int) { panic(unreachable) }
