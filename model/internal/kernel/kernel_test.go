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
		t.Run([]string{"portable", "avx2", "avx512", "vnni", "neon"}[set], test)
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
			for _, a := range []View{random(rng, m, k).View(), random(rng, k, m).T()} {
				for i, b := range []View{random(rng, k, n).View(), random(rng, n, k).T()} {
					got, want := random(rng, m, n), NewMat(m, n)
					Mul(got, a, b)
					naiveMulAdd(want, a, b)
					assertClose(t, fmt.Sprint("Mul ", shape, i), got.Data, want.Data, 2e-4)
					MulAdd(got, a, b)
					naiveMulAdd(want, a, b)
					assertClose(t, fmt.Sprint("MulAdd ", shape, i), got.Data, want.Data, 2e-4)
				}
			}
			assertApplies(t, random(rng, m, k), random(rng, n, k))
		}
	})
}

// assertApplies checks the rounding of x, and then that the product of what was rounded is exact.
func assertApplies(t *testing.T, x, w Mat) {
	t.Helper()
	q, _ := Quantize(w.View())
	inputs, asRounded := new(Rounded).Set(x), NewMat(x.Rows, x.Cols)
	for i := range x.Rows {
		for j, v := range x.Row(i) {
			b := inputs.blocks[i*ceilDiv(x.Cols, blockSize)+j/blockSize]
			asRounded.Row(i)[j] = float32(b.values[j%blockSize]) * b.scale
			largest, _ := extent(x.Row(i))
			if off := math.Abs(float64(asRounded.Row(i)[j] - v)); off > 0.501*float64(b.scale) || b.scale > largest/21+leastScale {
				t.Fatalf("%g is off by %g, in steps of %g", v, off, b.scale)
			}
		}
	}
	got, want := NewMat(x.Rows, w.Rows), NewMat(x.Rows, w.Rows)
	got.Data[0] = 7
	for _, apply := range []func(Mat, *Rounded){q.Apply, q.ApplyAdd} {
		apply(got, inputs)
		naiveMulAdd(want, asRounded.View(), rounded(q).T())
		assertClose(t, fmt.Sprint("Apply ", x.Rows, x.Cols, w.Rows), got.Data, want.Data, 2e-4)
	}
}

// An input that points the same way as a row of weights makes the largest sums.
func TestSumsOfBytesNeverOverflow(t *testing.T) {
	eachInstructionSet(t, func(t *testing.T) {
		rng, w := rand.New(rand.NewPCG(7, 8)), NewMat(groupCols+panelCols, 2*blockSize)
		for i := 1; i < w.Rows; i++ {
			for j := range min(i*i/32+1, w.Cols) {
				w.Row(i)[j] = float32(i%2*2-1) * (1 + rng.Float32()/50)
			}
		}
		assertApplies(t, w, w)
	})
}

func TestNotANumberSurvivesRounding(t *testing.T) {
	eachInstructionSet(t, func(t *testing.T) {
		x, c := random(rand.New(rand.NewPCG(1, 1)), 1, blockSize), NewMat(1, 1)
		q, _ := Quantize(x.View())
		for at := range stepDepth {
			broken := Mat{1, blockSize, slices.Clone(x.Data)}
			broken.Data[at] = float32(math.NaN())
			if q.Apply(c, new(Rounded).Set(broken)); !math.IsNaN(float64(c.Data[0])) {
				t.Errorf("a NaN at %d gave %g, which would hide a training run that has diverged", at, c.Data[0])
			}
		}
	})
}

func TestTransposedWeightsAreNearlyTheSame(t *testing.T) {
	q, _ := Quantize(random(rand.New(rand.NewPCG(2, 2)), 70, 21).View())
	transposed, scales := q.Transposed()
	got, want := rounded(transposed), rounded(q)
	for i, scale := range scales {
		for j := range want.Cols {
			assertClose(t, "weight", []float32{got.Row(j)[i] * scale}, want.Row(i)[j:j+1], 0.03)
		}
	}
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
	if _, err := OpenQuantized(21, 54, data); err == nil {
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

// BenchmarkApply cycles through more weights than any cache holds, as the model does.
func BenchmarkApply(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, shape := range [][2]int{{768, 2048}, {2048, 768}} {
		in, out := shape[0], shape[1]
		_, data := Quantize(random(rng, out, in).View())
		weights := make([]*Quantized, 80)
		for i := range weights {
			weights[i], _ = OpenQuantized(out, in, slices.Clone(data))
		}
		for _, rows := range []int{1, 4, 12, 30, 450} {
			a, c, inputs := random(rng, rows, in), NewMat(rows, out), new(Rounded)
			b.Run(fmt.Sprintf("%dx%dx%d", rows, in, out), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					weights[i%len(weights)].Apply(c, inputs.Set(a))
				}
				b.ReportMetric(float64(2*rows*in*out*b.N)/b.Elapsed().Seconds()/1e9, "Gop/s")
			})
		}
	}
}
