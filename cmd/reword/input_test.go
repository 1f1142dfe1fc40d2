package main

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"reword/analysis"
)

func TestCursorAgreesWithCountingFromTheStart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "é", "👩", " ", "\n", "\r", "\r\n"}
	for range 200 {
		text, offsets := "", []int{0}
		for range 20 {
			text += pieces[random.IntN(len(pieces))]
			offsets = append(offsets, len(text))
		}
		at := newCursor(text)
		for range 20 {
			offset := offsets[random.IntN(len(offsets))]
			lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text[:offset]), "\n")
			want := position{len(lines), 1 + utf8.RuneCountInString(lines[len(lines)-1])}
			if got := at.moveTo(offset); got != want {
				t.Fatalf("byte %d of %q: got %v, want %v", offset, text, got, want)
			}
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("word ", 1000)), nil }

func TestEndlessInputIsRefused(t *testing.T) {
	data, err := readLimited(endless{})
	if err == nil {
		err = (&input{text: string(data)}).parse(analysis.PlainText, false)
	}
	if err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("got %v", err)
	}
}
