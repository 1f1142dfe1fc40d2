package kernel

import "math"

const lanes = 8

// vectorized says how many of n leading floats go to assembly. The Go loop after it does the rest, or all.
func vectorized(n int) int {
	if active == portable {
		return 0
	}
	return n - n%lanes
}

// Dot returns the sum of x[i] y[i].
func Dot(x, y []float32) (sum float32) {
	y = y[:len(x)]
	n := vectorized(len(x))
	if n > 0 {
		sum = dotSIMD(&x[0], &y[0], n)
	}
	for i := n; i < len(x); i++ {
		sum += x[i] * y[i]
	}
	return sum
}

// Max returns the largest of x.
func Max(x []float32) float32 {
	largest, n := x[0], vectorized(len(x))
	if n > 0 {
		largest = maxSIMD(&x[0], n)
	}
	for _, v := range x[n:] {
		largest = max(largest, v)
	}
	return largest
}

// AddScaled adds scale x to dst.
func AddScaled(dst, x []float32, scale float32) {
	x = x[:len(dst)]
	n := vectorized(len(dst))
	if n > 0 {
		addScaledSIMD(&dst[0], &x[0], n, scale)
	}
	for i := n; i < len(dst); i++ {
		dst[i] += scale * x[i]
	}
}

// Product sets dst[i] to scale x[i] y[i].
func Product(dst, x, y []float32, scale float32) {
	x, y = x[:len(dst)], y[:len(dst)]
	n := vectorized(len(dst))
	if n > 0 {
		productSIMD(&dst[0], &x[0], &y[0], n, scale)
	}
	for i := n; i < len(dst); i++ {
		dst[i] = scale * x[i] * y[i]
	}
}

// Scale multiplies x by scale.
func Scale(x []float32, scale float32) {
	for len(x) > 0 {
		n := min(len(x), len(ones))
		Product(x[:n], x, ones[:], scale)
		x = x[n:]
	}
}

// exp is clamped like its twin in assembly, which keeps results clear of slow denormal numbers.
func exp(x float32) float32 { return float32(math.Exp(float64(min(max(x, -40), 40)))) }

// Softmax writes the probabilities of logits to dst, which may be logits, and returns the log of their normaliser.
func Softmax(dst, logits []float32) (logSum float32) {
	dst = dst[:len(logits)]
	largest, n := Max(logits), vectorized(len(logits))
	var sum float32
	if n > 0 {
		sum = expSIMD(&dst[0], &logits[0], n, -largest)
	}
	for i := n; i < len(logits); i++ {
		dst[i] = exp(logits[i] - largest)
		sum += dst[i]
	}
	Scale(dst, 1/sum)
	return largest + float32(math.Log(float64(sum)))
}

// GELU writes the tanh form of GELU(x) to value, and its derivative to slope.
func GELU(value, slope, x []float32) {
	const (
		linear = 2 * math.Sqrt2 / math.SqrtPi
		cubic  = linear * 0.044715
	)
	value, slope = value[:len(x)], slope[:len(x)]
	n := vectorized(len(x))
	if n > 0 {
		geluSIMD(&value[0], &slope[0], &x[0], n)
	}
	for i := n; i < len(x); i++ {
		v := x[i]
		s := 1 / (1 + exp(-v*(linear+cubic*v*v)))
		value[i], slope[i] = v*s, s+v*s*(1-s)*(linear+3*cubic*v*v)
	}
}
