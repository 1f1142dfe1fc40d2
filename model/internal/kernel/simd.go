//go:build amd64 || arm64

package kernel

//go:generate go run ./gen

// These are AVX2 on amd64 and NEON on arm64. A tile here is one panel wide.
// Every count passed to them is positive, and every n is a multiple of eight.

//go:noescape
func tileFloatSIMD(t *tile)

//go:noescape
func tileBytesSIMD(t *tile)

//go:noescape
func roundSIMD(blocks *block, x *float32, count int)

//go:noescape
func dotSIMD(x, y *float32, n int) float32

//go:noescape
func maxSIMD(x *float32, n int) float32

//go:noescape
func addScaledSIMD(dst, x *float32, n int, scale float32)

//go:noescape
func productSIMD(dst, x, y *float32, n int, scale float32)

//go:noescape
func expSIMD(dst, x *float32, n int, shift float32) float32

//go:noescape
func geluSIMD(value, slope, x *float32, n int)

//go:noescape
func dotRowsSIMD(weights, vector *float32, n int, base *float32, stride int, rows *int32, count int)

//go:noescape
func gatherRowsSIMD(weights, vector *float32, n int, base *float32, stride int, rows *int32, count int)

//go:noescape
func scatterRowsSIMD(weights, vector *float32, n int, base *float32, stride int, rows *int32, count int)
