package guard

import (
	"strings"
	"testing"
)

func TestAmounts(t *testing.T) {
	for text, want := range map[string]string{
		"Twenty-one or twenty, one or two": "21 20 2",
		"1.1 million, or 1,100,000":        "1100000 1100000",
		"one million and a hundred":        "1000000 100",
		"three hundred thousand":           "300000",
		"forty-two thousand in 3.10":       "42000 3.10",
		"at 9:30 thousand were ten-four":   "9:30 1000 10 4",
		"no one is often alone":            "",
	} {
		if got := strings.Join(amounts(text), " "); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestAnAmountMayBeSpelledAnotherWay(t *testing.T) {
	for a, b := range map[string]string{
		"We have twenty-five seats.": "We have 25 seats.",
		"It cost $2,500,000.":        "It cost $2.5 million.",
		"Only 50% of them came.":     "Only half of them came.",
	} {
		for _, pair := range [][2]string{{a, b}, {b, a}} {
			if err := New(pair[0], Options{}).Check(pair[1]); err != nil {
				t.Errorf("%q as %q: %v", pair[0], pair[1], err)
			}
		}
	}
}
