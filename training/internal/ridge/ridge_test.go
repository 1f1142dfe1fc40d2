package ridge

import (
	"math"
	"testing"
)

func TestFitFindsALineAndShrinksIt(t *testing.T) {
	at := func(x float64) Features {
		return func(add func(string, float64)) { add("bias", 1); add("x", x) }
	}
	var data Data
	for _, x := range []float64{-1, 0, 1} {
		data.Add(at(x), 3+2*x, 2)
	}
	// The features are orthogonal, so each weight shrinks by its own sum of squares.
	for penalty, want := range map[float64]float64{0: 3 + 2*5, 2: 3*6.0/8 + 2*4.0/6*5} {
		if got := data.Fit(penalty).Predict(at(5)); math.Abs(got-want) > 1e-6 {
			t.Errorf("penalty %v: got %v, want %v", penalty, got, want)
		}
	}
}
