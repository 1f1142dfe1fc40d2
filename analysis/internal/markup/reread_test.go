package markup

import (
	"math/rand/v2"
	"reflect"
	"slices"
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

var markupParts = strings.Split("We go¦a¦ ¦\n¦\n¦\n¦\n\n¦\n\n¦\r\n¦\r¦\t¦  ¦    ¦- ¦- ¦-¦* ¦1. ¦2. ¦> ¦# ¦===¦---¦```¦$$¦{{¦}}¦{¦}¦<div>¦<pre>¦</pre>¦<a ¦>¦"+
	"<!--¦-->¦[^a]: ¦[a]: b¦[a]¦[ ] ¦a|b\n-|-\n¦!!! a¦:::¦import ¦\"¦**Note:**¦k: v", "¦")

func randomMarkup(random *rand.Rand, mostParts int) string {
	var source strings.Builder
	for range random.IntN(mostParts + 1) {
		source.WriteString(markupParts[random.IntN(len(markupParts))])
	}
	return source.String()
}

func TestTextAfterARestartReadsTheSameAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	restarts := 0
	for range 4000 {
		restarts += checkRestarts(t, resumable[random.IntN(len(resumable))], randomMarkup(random, 30))
	}
	if restarts < 4000 {
		t.Errorf("only %d restarts were tried", restarts)
	}
}

func TestRereadEqualsRead(t *testing.T) {
	const rounds = 300
	random, inPart := rand.New(rand.NewPCG(4, 4)), 0
	// Code is quick to read, and keeps the parts of the document out of each other's reach.
	far := func(times int) string {
		return strings.Repeat(randomMarkup(random, 4)+"\n\n~~~\n"+strings.Repeat("x", reach)+"\n~~~\n\n", times)
	}
	for range rounds {
		syntax, lead := resumable[random.IntN(len(resumable))], 3*random.IntN(2)
		before, after := far(lead)+randomMarkup(random, 8), randomMarkup(random, 8)+far(7-lead)
		old, typed := randomMarkup(random, 1), randomMarkup(random, 2)
		mask, _ := syntax.Read(before + old + after)
		source, change := before+typed+after, Change{len(before), len(before) + len(old), len(before) + len(typed)}
		got, ok := syntax.readAround(mask, normalizeLineEnds(source), change)
		if !ok {
			continue
		}
		inPart++
		want, _ := syntax.Read(source)
		sameBlock := func(a, b Block) bool { return a.IsMoved(&b, 0) }
		if !slices.EqualFunc(got.Blocks, want.Blocks, sameBlock) || !slices.Equal(got.Comments, want.Comments) ||
			!slices.Equal(got.restarts, want.restarts) || !slices.Equal(got.labels, want.labels) {
			t.Fatalf("%q became %q in %q", old, typed, strings.ReplaceAll(before+"‸"+after, strings.Repeat("x", reach), "…"))
		}
	}
	if inPart < rounds/3 {
		t.Errorf("only %d of %d were read in part", inPart, rounds)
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
