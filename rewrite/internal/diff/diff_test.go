package diff

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestTokens(t *testing.T) {
	const text = `Don't--it's 3.5, "X1's" 1,000... X1,2 café`
	var got []string
	for _, r := range Tokens(text) {
		got = append(got, r.Of(text))
	}
	want := strings.Fields(`Don't -- it's 3.5 , " X1 ' s " 1,000 ... X1 , 2 café`)
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestChanges(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want []string
	}{
		{"We use it.", "We use it.", nil},
		{"We utilize it in order to rest.", "We use it to rest.", []string{"utilize>use", "in order >"}},
		{"Basically, we left", "We left.", []string{"Basically, we>We", ">."}},
		{"a b", "a x b", []string{">x "}},
		{"wait ,then go", "wait, then go", []string{" >", "> "}},
		{"", "Go.", []string{">Go."}},
	} {
		var got []string
		for _, change := range Changes(c.a, c.b) {
			got = append(got, change.Old.Of(c.a)+">"+change.New.Of(c.b))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q to %q: got %q, want %q", c.a, c.b, got, c.want)
		}
	}
}

func TestAnySubsetOfChangesIsWellSpaced(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("we use the tool, it works. a big don't X1")
	sentence := func() string {
		picked := make([]string, 1+random.IntN(10))
		for i := range picked {
			picked[i] = words[random.IntN(len(words))]
		}
		return strings.Join(picked, " ")
	}
	for range 2000 {
		a, b := sentence(), sentence()
		subset := slices.DeleteFunc(Changes(a, b), func(Change) bool { return random.IntN(2) == 0 })
		if got := Apply(a, b, subset); got != strings.Join(strings.Fields(got), " ") {
			t.Fatalf("%q to %q with %v gives %q", a, b, subset, got)
		}
	}
}

func FuzzChanges(f *testing.F) {
	f.Add("We utilize it.", "We use it, don't we?")
	f.Add(strings.Repeat("a ", 1100), strings.Repeat("b ", 1100))
	f.Fuzz(func(t *testing.T, a, b string) {
		if got := Apply(a, b, Changes(a, b)); got != b {
			t.Errorf("%q to %q gives %q", a, b, got)
		}
	})
}
