package align

import (
	"reflect"
	"strings"
	"testing"
)

func TestCount(t *testing.T) {
	fates := Count([]Pair{
		NewPair("We utilize well-known tools, in order to win.", "We use well-known tools, to win."),
		NewPair("They Utilize it.", "It is what they utilizes."),
	}, []string{"to win"}, func(word string) string { return strings.TrimSuffix(word, "s") })
	for text, want := range map[string]Fate{
		"in order to": {Uses: 1, Removed: 1, Swaps: map[string]float64{"to": 1}},
		"well-known":  {Uses: 1},
		"to win":      {Uses: 1},
		"use":         {Added: 1},
		"tools in":    {},
	} {
		if got := *fates.Of(text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
	if f := fates.Of("utilize"); f.Uses != 2 || f.Removed != 1 || f.Swaps["use"] != 1 {
		t.Errorf("utilize: got %+v", f)
	}
}

func TestSentences(t *testing.T) {
	source := []string{
		"The council approved the bridge on Monday, although residents had objected to its cost.",
		"Its chairman declined to comment.",
		"Construction is expected to commence in the spring.",
		"Ferries will operate until the bridge opens.",
	}
	rewrite := []string{
		"Have you ever crossed a river?",
		"Ferries will run until the bridge opens.",
		"The council approved the bridge on Monday.",
		"Residents had said that it would cost too much.",
		"...",
		"Building is expected to start in the spring.",
	}
	want := [][2]string{{source[3], rewrite[1]}, {source[0], rewrite[2] + " " + rewrite[3]}, {source[2], rewrite[5]}}
	if got := Sentences(source, rewrite); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
	if got := Sentences(nil, rewrite); got != nil {
		t.Errorf("with no source: %q", got)
	}
}
