package tokenizer_test

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"reword/model/internal/tokenizer"
	"reword/model/internal/tokenizer/tokenizertest"
)

func load(t testing.TB, data []byte) *tokenizer.Tokenizer {
	t.Helper()
	tok, err := tokenizer.Load(data)
	if err != nil {
		t.Fatal(err)
	}
	return tok
}

func split(tok *tokenizer.Tokenizer, text string) string {
	var pieces []string
	for _, id := range tok.Encode(text) {
		pieces = append(pieces, tok.Piece(id))
	}
	return strings.Join(pieces, " ")
}

func withField(message []byte, number protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, number, protowire.BytesType), value)
}

// withRules adds a character map in which "x" becomes "y z" and "xx" becomes "w".
func withRules(model []byte) []byte {
	const leaf, value = 1 << 8, 1 << 31
	trie := make([]uint32, 1024)
	trie[0] = 256 << 10
	trie[256^'x'] = (256^'x'^512)<<10 | leaf | 'x'
	trie[512] = value
	trie[512^'x'] = (512^'x'^768)<<10 | leaf | 'x'
	trie[768] = value | 4
	charsmap := binary.LittleEndian.AppendUint32(nil, uint32(4*len(trie)))
	for _, unit := range trie {
		charsmap = binary.LittleEndian.AppendUint32(charsmap, unit)
	}
	return withField(model, 3, withField(nil, 2, append(charsmap, "y z\x00w\x00"...)))
}

func TestEncode(t *testing.T) {
	tok := load(t, withRules(tokenizertest.Build("▁use", "▁us", "eful", "ñu")))
	for text, want := range map[string]string{
		"":             "",
		"   ":          "",
		"  use   us  ": "▁use ▁us",
		"useful":       "▁us eful", // the longest first piece would need four
		"use日本 語":      "▁use <unk> ▁ <unk>",
		"ñu ñ":         "▁ ñu ▁ <unk>",
		"a\xffb":       "▁ a <unk> b",
		"</s>":         "▁ < / s >",
		"x":            "▁ y ▁ z",
		"xxx":          "▁ w y ▁ z",
	} {
		if got := split(tok, text); got != want {
			t.Errorf("%q splits as %q, want %q", text, got, want)
		}
	}
}

func TestDecodeSkipsWhatIsNotText(t *testing.T) {
	tok := load(t, tokenizertest.Build("▁use", "ful"))
	ids := []int32{tokenizer.Pad, 3, 4, -1, int32(tok.Size()), tokenizer.Unknown, 4, 3, tokenizer.EOS}
	if got, want := tok.Decode(ids), "useful ⁇ ful use"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKnows(t *testing.T) {
	tok := load(t, withRules(tokenizertest.Build("é")))
	for r, want := range map[rune]bool{'a': true, ' ': true, 'é': true, 'ñ': false, '▁': false, 'x': false} {
		if tok.Knows(r) != want {
			t.Errorf("Knows(%q) is not %v", r, want)
		}
	}
}

func TestKnownTextSurvives(t *testing.T) {
	tok := load(t, tokenizertest.Build("▁a", "ab", "▁abc", "bca", "c."))
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		text := make([]byte, random.IntN(30))
		for i := range text {
			text[i] = "abc. "[random.IntN(5)]
		}
		want := strings.Join(strings.Fields(string(text)), " ")
		if got := tok.Decode(tok.Encode(string(text))); got != want {
			t.Fatalf("%q came back as %q", text, got)
		}
	}
}

func TestLoadNamesTheFault(t *testing.T) {
	good := slices.Clip(tokenizertest.Build())
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "does not start with"},
		{good[:len(good)-5], "cut short"},
		{good[:len(good)-2], "cut short"},
		{[]byte("version https://git-lfs.github.com/spec/v1\n"), "damaged"},
		{withField(good, 1, []byte{3 << 3, 6}), "byte or user-defined"},
		{withField(good, 2, []byte{3 << 3, 2}), "not Unigram"},
		{withField(good, 3, []byte{3 << 3, 0}), "spaces"},
		{withField(good, 3, withField(nil, 2, []byte{9, 0, 0, 0, 1})), "character map"},
	} {
		if _, err := tokenizer.Load(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzLoadAndEncode(f *testing.F) {
	f.Add(tokenizertest.Build("▁use", "ñu"), "use ñu\xff")
	f.Add(withRules(tokenizertest.Build()), "xxx\x00 x")
	f.Fuzz(func(t *testing.T, model []byte, text string) {
		tok, err := tokenizer.Load(model)
		if err != nil {
			return
		}
		ids := tok.Encode(text)
		for _, id := range ids {
			if id < tokenizer.Unknown || int(id) >= tok.Size() {
				t.Fatalf("id %d of %d", id, tok.Size())
			}
		}
		if strings.Contains(tok.Decode(ids), "▁") {
			t.Fatal("a space mark is left in decoded text")
		}
	})
}
