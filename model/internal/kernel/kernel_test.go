package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func random(rng *rand.Rand, rows, cols int) Mat {
	m := NewMat(rows, cols)
	for i := range m.Data {
		m.Data[i] = float32(rng.NormFloat64())
	}
	return m
}

func eachInstructionSet(t *testing.T, test func(t *testing.T)) {
	defer func(best instructionSet) { active = best }(active)
	for _, set := range supported() {
		active = set
		t.Run([]string{"portable", "avx2", "avx512", "neon"}[set], test)
	}
}

func assertClose(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if difference := math.Abs(float64(got[i] - want[i])); !(difference <= tolerance*(1+math.Abs(float64(want[i])))) {
			t.Fatalf("%s[%d] = %g, want %g", what, i, got[i], want[i])
		}
	}
}

func naiveMulAdd(c Mat, a, b View) {
	for i := range c.Rows {
		for j := range c.Cols {
			var sum float64
			for k := range a.cols {
				sum += float64(a.data[i*a.rowStep+k*a.colStep]) * float64(b.data[k*b.rowStep+j*b.colStep])
			}
			c.Row(i)[j] += float32(sum)
		}
	}
}

func rounded(q *Quantized) Mat {
	w := NewMat(q.Out, q.In)
	for i := range q.Out {
		q.ReadRow(w.Row(i), i)
	}
	return w
}

func TestProductsMatchTheNaiveOne(t *testing.T) {
	eachInstructionSet(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 2))
		shapes := [][3]int{{1, 1, 1}, {250, 20, 80}, {20, 600, 130}, {4, 1100, 64}}
		for rows := 1; rows <= tileRows; rows++ { // assembly has a body for each
			shapes = append(shapes, [3]int{rows, 9, groupCols + panelCols})
		}
		for range 40 {
			shapes = append(shapes, [3]int{1 + rng.IntN(30), 1 + rng.IntN(70), 1 + rng.IntN(150)})
		}
		for _, shape := range shapes {
			m, k, n := shape[0], shape[1], shape[2]
			q, _ := Quantize(random(rng, n, k).View())
			plain, transposed := random(rng, k, n).View(), random(rng, n, k).T()
			for _, a := range []View{random(rng, m, k).View(), random(rng, k, m).T()} {
				for i, b := range []Factor{plain, transposed, q} {
					exact := []View{plain, transposed, rounded(q).T()}[i]
					got, want := random(rng, m, n), NewMat(m, n)
					Mul(got, a, b)
					naiveMulAdd(want, a, exact)
					assertClose(t, fmt.Sprint("Mul ", shape, i), got.Data, want.Data, 2e-4)
					MulAdd(got, a, b)
					naiveMulAdd(want, a, exact)
					assertClose(t, fmt.Sprint("MulAdd ", shape, i), got.Data, want.Data, 2e-4)
				}
			}
		}
	})
}

func TestQuantizingLosesUnderHalfAStep(t *testing.T) {
	w := random(rand.New(rand.NewPCG(3, 4)), 21, 50)
	clear(w.Row(7))
	_, data := Quantize(w.View())
	q, err := OpenQuantized(21, 50, data)
	if err != nil {
		t.Fatal(err)
	}
	assertClose(t, "rounded", rounded(q).Data, w.Data, 4.0/254)
	if _, err := OpenQuantized(21, 51, data); err == nil {
		t.Error("bytes of the wrong length were accepted")
	}
}

func TestVectorKernelsMatchThePortableOnes(t *testing.T) {
	results := func(n int) (all []float32) {
		rng := rand.New(rand.NewPCG(5, uint64(n)))
		x, y, a, b := random(rng, 1, n).Data, random(rng, 1, n).Data, make([]float32, n), make([]float32, n)
		Scale(x, 6)
		all = append(all, Dot(x, y), Max(x), Softmax(a, x))
		AddScaled(a, y, 0.3)
		Product(b, x, y, -2)
		all = slices.Concat(all, a, b)
		GELU(a, b, x)
		rows := Rows{Of: random(rng, 5, n+3), Index: []int32{4, 0, 2}, Col: 2, Width: n}
		weights := make([]float32, 3)
		rows.Dots(weights, y)
		rows.Gather(weights, x)
		rows.Scatter(weights, y)
		return slices.Concat(all, a, b, weights, x, rows.Of.Data)
	}
	want := map[int][]float32{}
	eachInstructionSet(t, func(t *testing.T) {
		for _, n := range []int{1, 7, 8, 9, 64, 100} {
			if active == portable {
				want[n] = results(n)
			}
			assertClose(t, fmt.Sprint("length ", n), results(n), want[n], 1e-4)
		}
	})
}

func TestSoftmaxOfFarApartLogits(t *testing.T) {
	eachInstructionSet(t, func(t *testing.T) {
		x := []float32{200, 0, -500, 200, 0, 0, 0, 0, 0}
		logSum := Softmax(x, x)
		assertClose(t, "softmax", append(x[:4:4], logSum), []float32{0.5, 0, 0, 0.5, 200 + math.Ln2}, 1e-6)
	})
}

func TestAPanicOnAnyThreadReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "task 9" {
			t.Errorf("recovered %v", cause)
		}
	}()
	Parallel(20, minSharedCost, func(task int) {
		if task == 9 {
			panic("task 9")
		}
	})
}

// BenchmarkMul cycles through more weights than any cache holds, as the model does.
func BenchmarkMul(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, shape := range [][2]int{{768, 2048}, {2048, 768}} {
		in, out := shape[0], shape[1]
		_, data := Quantize(random(rng, out, in).View())
		weights := make([]*Quantized, 80)
		for i := range weights {
			weights[i], _ = OpenQuantized(out, in, slices.Clone(data))
		}
		for _, rows := range []int{1, 4, 12, 30, 450} {
			a, c := random(rng, rows, in), NewMat(rows, out)
			b.Run(fmt.Sprintf("%dx%dx%d", rows, in, out), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					Mul(c, a.View(), weights[i%len(weights)])
				}
				b.ReportMetric(float64(2*rows*in*out*b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
			})
		}
	}
}
