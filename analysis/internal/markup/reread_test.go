package markup

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

var resumable = []Syntax{Markdown, Quarto, MDX, PlainText}

// checkRestarts confirms that the text after each restart reads the same by itself, and returns their number.
func checkRestarts(t *testing.T, syntax Syntax, source string) int {
	t.Helper()
	src := normalizeLineEnds(source)
	whole, err := syntax.Read(source)
	if err != nil {
		return 0
	}
	for _, at := range whole.restarts {
		rest, _ := syntax.build(&builder{src: src[at:], resumed: true, defined: whole.labels})
		var got, want Mask
		got.add(rest, at)
		want.add(whole.between(at, len(src)), 0)
		got.restarts, want.restarts = nil, nil
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%q from %d:\n got %+v\nwant %+v", source, at, got, want)
		}
	}
	return len(whole.restarts)
}

func TestTextAfterARestartReadsTheSameAlone(t *testing.T) {
	parts := strings.Split("We go¦a¦ ¦\n¦\n¦\n¦\n\n¦\n\n¦\r\n¦\r¦\t¦  ¦    ¦- ¦- ¦-¦* ¦1. ¦2. ¦> ¦# ¦===¦---¦```¦$$¦{{¦}}¦{¦}¦<div>¦<pre>¦</pre>¦<a ¦>¦"+
		"<!--¦-->¦[^a]: ¦[a]: b¦[a]¦[ ] ¦a|b\n-|-\n¦!!! a¦:::¦import ¦\"¦**Note:**¦k: v", "¦")
	random := rand.New(rand.NewPCG(3, 3))
	restarts := 0
	for range 4000 {
		var source strings.Builder
		for range random.IntN(30) {
			source.WriteString(parts[random.IntN(len(parts))])
		}
		restarts += checkRestarts(t, resumable[random.IntN(len(resumable))], source.String())
	}
	if restarts < 4000 {
		t.Errorf("only %d restarts were tried", restarts)
	}
}

func FuzzRestarts(f *testing.F) {
	f.Add("- a\n- [b]\n\n> c\n\n[^n]: d\n\n[b]: e\n\n<a b>\n\n{c}\n", uint8(0))
	f.Fuzz(func(t *testing.T, source string, syntax uint8) {
		checkRestarts(t, resumable[int(syntax)%len(resumable)], strings.ToValidUTF8(source, "é"))
	})
}

func TestTypingReadsOnlyTheTextNearby(t *testing.T) {
	for _, unit := range []string{"We go [there].\n\n", "- We go.\n"} {
		half := strings.Repeat(unit, 3000)
		old, _ := Markdown.Read(half + half + "\n[there]: a\n")
		at := len(half) + len("We g")
		source := half + half[:4] + "x" + half[4:] + "\n[there]: a\n"
		got, ok := Markdown.readAround(old, source, Change{at, at, at + 1})
		if want, _ := Markdown.Read(source); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: read nearby: %t", unit, ok)
		}
	}
}
