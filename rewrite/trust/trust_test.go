package trust

import (
	"maps"
	"testing"
)

func TestSwapsHoldForAnyInflectionAndSurviveAFile(t *testing.T) {
	counted := CountSwaps(maps.All(map[string]string{
		"We utilize it.": "We use it.", "She utilizes numerous tools.": "She uses many tools.", "They utilized it.": "They used it.",
		"Numerous people came.": "Numerous people arrived.",
	}))
	for _, swaps := range []Swaps{counted, ReadSwaps(counted.String() + "a damaged line\n"), CountSwaps(maps.All(map[string]string{})).Over(counted)} {
		if got := swaps.Of("Utilizing", "Using"); got != (Support{3, 3}) || !got.Taught() {
			t.Errorf("utilize: %+v", got)
		}
		if got := swaps.Of("numerous", "many"); got != (Support{1, 2}) || got.Taught() {
			t.Errorf("numerous: %+v", got)
		}
		if got := swaps.Of("utilize", "hide"); got.Made != 0 {
			t.Errorf("a new swap: %+v", got)
		}
	}
}

func TestAQuestionKeepsSomeWordsAroundAllThatDiffers(t *testing.T) {
	got := Question("a b c d e f g h OLD i OLD j k l m n o p q", "a b c d e f g h new i j k l m n o p q")
	if want := "Old: c d e f g h OLD i OLD j k l m n o New: c d e f g h new i j k l m n o Same meaning?"; got != want {
		t.Errorf("got %q", got)
	}
}
