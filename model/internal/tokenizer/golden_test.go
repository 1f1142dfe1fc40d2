//go:build integration

package tokenizer_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"reword/model/internal/hub"
	"reword/model/internal/tokenizer"
)

func flanT5(t testing.TB) *tokenizer.Tokenizer {
	t.Helper()
	files, err := hub.Resolve(t.Context(), "google/flan-t5-small", nil)
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(files.Tokenizer)
	if err != nil {
		t.Fatal(err)
	}
	return load(t, data)
}

func TestIDsAgreeWithTransformers(t *testing.T) {
	data, err := os.ReadFile("testdata/golden.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Text string
		IDs  []int32
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases, %v", len(cases), err)
	}
	tok := flanT5(t)
	for _, c := range cases {
		if got := tok.Encode(c.Text); !slices.Equal(got, c.IDs) {
			t.Errorf("Encode(%+q)\n got %v\nwant %v", c.Text, got, c.IDs)
		}
	}
}

func TestWhatFlanT5Knows(t *testing.T) {
	tok := flanT5(t)
	for _, r := range "aZ9 .é’“—€" {
		if !tok.Knows(r) {
			t.Errorf("Knows(%q) = false", r)
		}
	}
	for _, r := range "<\\^`{}~ñï…½\n\u00a0\u2581\u2047今" {
		if tok.Knows(r) {
			t.Errorf("Knows(%q) = true", r)
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	tok := flanT5(b)
	for b.Loop() {
		tok.Encode("The committee will endeavour to ascertain the root cause before the end of the quarter.")
	}
}
