package text

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"
)

func TestPositionsAgreeWithCountingFromTheLineStart(t *testing.T) {
	content := strings.Repeat("a👩‍💻é今 ", 90) + "\r\n\nb\r" + strings.Repeat("𝒳", 200)
	for encoding, width := range map[protocol.PositionEncodingKind]func(rune) int{
		protocol.PositionEncodingKindUTF8:  utf8.RuneLen,
		protocol.PositionEncodingKindUTF16: utf16.RuneLen,
		protocol.PositionEncodingKindUTF32: func(rune) int { return 1 },
	} {
		text := New(content, Convention{Encoding: encoding})
		var want protocol.Position
		for offset, r := range content + "\n" {
			if r == '\n' && content[offset-1] == '\r' {
				continue
			}
			if got := text.Position(offset); got != want || text.Offset(want) != offset {
				t.Fatalf("%s: byte %d is at %v, want %v, which is byte %d", encoding, offset, got, want, text.Offset(want))
			}
			if want.Character += uint32(width(r)); r == '\n' || r == '\r' {
				want = protocol.Position{Line: want.Line + 1}
			}
		}
	}
}

func TestOffsetClamps(t *testing.T) {
	text := New("a𝒳\r\nb", Convention{})
	for position, want := range map[protocol.Position]int{
		{Line: 0, Character: 2}:  1, // between two surrogates
		{Line: 0, Character: 99}: 5,
		{Line: 9, Character: 0}:  8,
	} {
		if got := text.Offset(position); got != want {
			t.Errorf("%v is byte %d, want %d", position, got, want)
		}
	}
}

func TestShiftFindsTheSameBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const target = "TARGET"
	outcomes := map[bool]int{}
	for range 2000 {
		text := New("aab ab "+target+" ba abb", Convention{})
		start := strings.Index(text.String(), target)
		var changes Changes
		for range 3 {
			from := random.IntN(len(text.String()) + 1)
			to := min(from+random.IntN(3), len(text.String()))
			var change Change
			text, change = text.Replace(from, to, "ab"[:random.IntN(3)])
			changes = append(changes, change)
		}
		shift, intact := changes.Shift(start, start+len(target))
		outcomes[intact]++
		now := strings.Index(text.String(), target)
		if intact && (now != start+shift || changes.Follow(start) != now) {
			t.Fatalf("%v on %q: shifted by %d from %d", changes, text, shift, start)
		}
	}
	if outcomes[true] < 500 || outcomes[false] < 500 {
		t.Errorf("the run was one-sided: %v", outcomes)
	}
}
