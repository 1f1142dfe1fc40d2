package splice

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"reword/analysis"
)

var htmlTag = regexp.MustCompile(`<code>[^<]*|<[^>]*>`)

// rendered lists the tags and code of a document, as a renderer that knows nothing of us makes them.
func rendered(t *testing.T, source string) []string {
	t.Helper()
	var html bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.Table)).Convert([]byte(source), &html); err != nil {
		t.Fatal(err)
	}
	return slices.Sorted(slices.Values(htmlTag.FindAllString(html.String(), -1)))
}

// garble drops, adds, replaces and swaps words, as a poor model might.
func garble(random *rand.Rand, text string) string {
	words := strings.Fields(text)
	additions := strings.Fields(`use the It's , . * _a_ [b] - 1. # > & "so" a|b`)
	for range 1 + random.IntN(3) {
		i, j := random.IntN(len(words)), random.IntN(len(words))
		switch addition := additions[random.IntN(len(additions))]; random.IntN(4) {
		case 0:
			words[i] = ""
		case 1:
			words[i] += " " + addition
		case 2:
			words[i] = addition
		default:
			words[i], words[j] = words[j], words[i]
		}
	}
	return strings.Join(words, " ")
}

func TestNoOutputDamagesMarkdown(t *testing.T) {
	const source = "# A *short* title\n\nWe **utilize the [small `go` tool](u \"t\") daily**, in order\nto _rest_ &amp; see `a` or `b`.\n\n" +
		"> - It’s “very\r\n>   [ubiquitous][r]”  \r\n>   for Zoë… ![a](b) too.\n\n| Commence **the** job | b |\n|---|---|\n\n[r]: /r\n"
	d, err := analysis.Parse(source, analysis.Markdown)
	if err != nil {
		t.Fatal(err)
	}
	const rounds = 3000
	random, want, made := rand.New(rand.NewPCG(3, 3)), rendered(t, source), 0
	for range rounds {
		m := Mask(d, random.IntN(len(d.Sentences)), known)
		output := garble(random, m.Text)
		spliced, err := m.Splice(output)
		if err != nil {
			continue
		}
		made++
		edited := analysis.Apply(source, spliced.Edits)
		if !slices.Equal(rendered(t, edited), want) || !strings.Contains(edited, spliced.Text) {
			t.Fatalf("%q gives %q", output, edited)
		}
	}
	if made < rounds/3 {
		t.Errorf("only %d of %d outputs were spliced", made, rounds)
	}
}

func FuzzSplice(f *testing.F) {
	f.Add("We **utilize** `a` in order\nto rest…", "X1 is used to rest...")
	f.Add("> [It’s](u) X1 <b>a</b>[^1] — b  \n> c", `"It is" X1 - c b a`)
	f.Fuzz(func(t *testing.T, source, output string) {
		d, err := analysis.Parse(source, analysis.Markdown)
		if err != nil || len(d.Sentences) == 0 {
			return
		}
		m := Mask(d, 0, known)
		if spliced, err := m.Splice(m.Text); err != nil || len(spliced.Edits) > 0 {
			t.Fatalf("a copy of %q gives %+v, %v", m.Text, spliced, err)
		}
		spliced, _ := m.Splice(output)
		at := d.Sentences[0].Start
		for _, e := range spliced.Edits {
			if e.Start < at || e.End < e.Start || e.End > d.Sentences[0].End {
				t.Fatalf("edits are out of place: %+v", spliced.Edits)
			}
			at = e.End
		}
	})
}
