package model

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
)

func lessonGenerator(t *testing.T) (*Generator, *Adapter) {
	return must(NewGenerator(openTiny(t, tiny))), must(ReadAdapter(must(os.ReadFile("testdata/adapter-v1.safetensors"))))
}

func TestABanHoldsForWholeWordsInAnyCase(t *testing.T) {
	ban := Constraint{Avoid: []string{"use", "In  order to", "don’t", " "}}
	for text, want := range map[string]bool{
		"We use it.": false, "USE": false, "(Use)": false, "re-use": false, "in order to go": false, "I don't": false,
		"A user can reuse it.": true, "usé": true, "in order tomorrow": true, "in order": true, "": true,
	} {
		if ban.Allows(text) != want {
			t.Errorf("Allows(%q) = %t", text, !want)
		}
	}
}

// Each round also bans a word or phrase of the best output so far, so that every ban bites.
func TestNoOutputHoldsAnAvoidedWord(t *testing.T) {
	gen, adapter := lessonGenerator(t)
	rng, outputs := rand.New(rand.NewPCG(1, 1)), 0
	for trial := range 24 {
		must(0, gen.Read(t.Context(), adapter, lessons[trial%len(lessons)][0]))
		if trial%2 == 0 {
			must(0, gen.Draft(t.Context(), lessons[trial%len(lessons)][0], Beam{Width: 3, Margin: 3}))
		}
		var avoid []string
		for range 5 {
			results := must(gen.Search(t.Context(), Beam{Width: 1 + rng.IntN(5)}, Constraint{Avoid: avoid}))[0]
			if len(results) == 0 {
				break
			}
			for _, h := range results {
				for _, phrase := range avoid {
					outputs++
					if regexp.MustCompile(`(?i)(^|[^\pL\pN])` + regexp.QuoteMeta(phrase) + `($|[^\pL\pN])`).MatchString(h.Text) {
						t.Fatalf("%q holds %q", h.Text, phrase)
					}
				}
			}
			if words := regexp.MustCompile([]string{`\pL+`, `\pL+( \pL+)?`}[rng.IntN(2)]).FindAllString(results[0].Text, -1); len(words) > 0 {
				avoid = append(avoid, strings.ToUpper(words[rng.IntN(len(words))]))
			}
		}
	}
	if outputs < 200 {
		t.Errorf("only %d checks were made", outputs)
	}
}

func TestBanningUseLeavesUser(t *testing.T) {
	gen, adapter := lessonGenerator(t)
	must(0, gen.Read(t.Context(), adapter, "A user came."))
	if got := must(gen.Search(t.Context(), Beam{Width: 2}, Constraint{Avoid: []string{"use", "us", "cam"}}))[0][0].Text; got != "A user came." {
		t.Errorf("got %q", got)
	}
}

func TestSearchesTogetherEqualSearchesApart(t *testing.T) {
	gen, adapter := lessonGenerator(t)
	constraints := []Constraint{{}, {Avoid: []string{"use"}}, {IsWord: func(word string) bool { return word != "it" }}}
	must(0, gen.Read(t.Context(), adapter, "We utilize it."))
	together := must(gen.Search(t.Context(), Beam{Width: 3}, constraints...))
	for i, constraint := range constraints {
		must(0, gen.Read(t.Context(), adapter, "We utilize it."))
		apart := must(gen.Search(t.Context(), Beam{Width: 3}, constraint))[0][0]
		if got := together[i][0]; got.Text != apart.Text || math.Abs(got.LogProb-apart.LogProb) > 1e-3 || !constraint.Allows(got.Text) {
			t.Errorf("constraint %d: %v together, %v apart", i, got, apart)
		}
	}
}

func TestAGeneratorOutlivesErrors(t *testing.T) {
	gen, adapter := lessonGenerator(t)
	if err := gen.Read(t.Context(), adapter, strings.Repeat("word ", MaxTokens)); !errors.Is(err, ErrTooLong) {
		t.Errorf("a long source gave %v", err)
	}
	must(0, gen.Read(t.Context(), adapter, "We utilize it."))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := gen.Search(ctx, Beam{Width: 4}, Constraint{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gave %v", err)
	}
	must(0, gen.Read(t.Context(), adapter, "We utilize it."))
	if got := must(gen.Search(t.Context(), Beam{Width: 4, Margin: 2}, Constraint{}))[0][0].Text; got != "We use it." {
		t.Errorf("got %q", got)
	}
}

func TestADraftLeavesTheBestOutput(t *testing.T) {
	gen, adapter := lessonGenerator(t)
	beam := Beam{Width: 4, Margin: 6}
	for _, lesson := range lessons {
		for _, constraint := range []Constraint{{}, {Avoid: []string{"utilize"}}} {
			best := map[bool]Hypothesis{}
			for _, drafted := range []bool{false, true} {
				must(0, gen.Read(t.Context(), adapter, lesson[0]))
				if drafted {
					must(0, gen.Draft(t.Context(), lesson[0], beam))
					for range 2 { // a first estimate may be wrong, which reading it exactly shows
						must(gen.Score(t.Context(), must(gen.Search(t.Context(), beam, constraint))[0][0].Text))
					}
				}
				best[drafted] = must(gen.Search(t.Context(), beam, constraint))[0][0]
			}
			if best[true].Text != best[false].Text || math.Abs(best[true].LogProb-best[false].LogProb) > 1e-3 {
				t.Errorf("%v with a draft, %v without", best[true], best[false])
			}
		}
	}
}

func TestAnEstimateBorrowsRowsAndAScoreIsExact(t *testing.T) {
	const source, other = "We utilize it. A user came.", "We use it. A user came."
	gen, adapter := lessonGenerator(t)
	must(0, gen.Read(t.Context(), adapter, source))
	want := must(gen.Score(t.Context(), other))[0].LogProb()
	must(0, gen.Read(t.Context(), adapter, source))
	must(0, gen.Draft(t.Context(), source, Beam{Width: 1, Margin: 1}))
	must(gen.Estimate(t.Context(), other))
	estimated := gen.pastRows
	if got := must(gen.Score(t.Context(), other))[0].LogProb(); math.Abs(got-want) > 1e-3 || gen.pastRows <= estimated {
		t.Errorf("got %g, want %g; %d rows for the estimate and %d in all", got, want, estimated, gen.pastRows)
	}
}
