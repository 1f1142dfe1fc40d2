package sentence

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/blevesearch/segment"
)

func texts(text string, ranges []Range) (parts []string) {
	for _, r := range ranges {
		parts = append(parts, text[r.Start:r.End])
	}
	return parts
}

func TestSplit(t *testing.T) {
	for _, marked := range []string{
		"Dr. Lee packed 3 ft. of rope, incl. clips, tape, etc.|Then she left.",
		"Mrs. J. K. Rowling came at 5 p.m. on Jan. 3.|It cost $3.50, e.g. for tea.",
		"The U.S. Senate met in the U.S.|It voted no.|See Fig. 2 and No. 5.",
		"Lee et al. (2020) chose plan B.|We did not.",
		`"Stop!" he said.|"Why?"|(Nobody knew.)|So it goes`,
		"i dunno... maybe.|its fine!! :)|ok 😀",
		"Wait… I know…|Then go.",
		"2. Mix v1.2 of a.out well.|\uFFFC is next.",
		"Ask Smith Bldg. staff.|Then go.",
	} {
		text := strings.ReplaceAll(marked, "|", " ")
		if got := strings.Join(texts(text, Split(text)), "|"); got != marked {
			t.Errorf("got %s\nwant %s", got, marked)
		}
	}
}

func TestQuotations(t *testing.T) {
	for text, want := range map[string]string{
		`He said "go. Now" and “stop”.`:              `"go. Now"|“stop”`,
		`She said 'don't go' and ‘it’s "fine"’.`:     `'don't go'|‘it’s "fine"’`,
		`The dogs' bowls, 'em, the '90s, the cats'.`: ``,
		`A 5" nail and a 6" one, "so" and "on`:       `"so"`,
		`“A speech that goes on.`:                    `“A speech that goes on.`,
		`« Oui » und „ja“.`:                          `« Oui »|„ja“`,
	} {
		if got := strings.Join(texts(text, Quotations(text)), "|"); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func FuzzSentence(f *testing.F) {
	f.Add("Dr. Lee said “it’s 3.50, e.g. well-known”. 今日は。 a_b :) ok, then.")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		text = strings.Join(strings.Fields(text), " ")
		if got := strings.Join(texts(text, Split(text)), ""); strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Errorf("the sentences of %q join to %q", text, got)
		}
		if quotations := Quotations(text); !slices.IsSortedFunc(quotations, func(a, b Range) int { return a.Start - b.Start }) {
			t.Errorf("the quotations of %q are %v", text, quotations)
		}
		var want []string // the short cut must agree with the segmenter
		for field := range strings.FieldsSeq(text) {
			tokens, kinds, _, _ := segment.SegmentWordsDirect([]byte(field), nil, nil)
			for i, token := range tokens {
				if kinds[i] != segment.None {
					want = append(want, string(token))
				}
			}
		}
		if got := texts(text, Words(text)); !slices.Equal(got, want) {
			t.Errorf("the words of %q are %q, want %q", text, got, want)
		}
	})
}
