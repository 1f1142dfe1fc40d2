package rewrite

import (
	"cmp"
	"context"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reword/analysis"
	"reword/model"
	"reword/rewrite/internal/splice"
)

// knownRewrites stands in for the model: a log probability for each text that it can write.
type knownRewrites map[string]float64

func (k knownRewrites) Search(_ context.Context, _ model.Beam, constraints ...model.Constraint) (all [][]model.Hypothesis, _ error) {
	for _, constraint := range constraints {
		var found []model.Hypothesis
		for text, logProb := range k {
			if constraint.Allows(text) {
				found = append(found, model.Hypothesis{Text: text, LogProb: logProb})
			}
		}
		slices.SortFunc(found, func(a, b model.Hypothesis) int { return cmp.Compare(b.LogProb, a.LogProb) })
		all = append(all, found[:min(1, len(found))])
	}
	return all, nil
}

func (k knownRewrites) Score(_ context.Context, texts ...string) (scores []model.Scored, _ error) {
	for _, text := range texts {
		// The doubt lies at the end, except where the text holds a guess or the word that calls for one.
		scored := model.Scored{{End: len(text)}, {End: len(text) + 1, LogProb: cmp.Or(k[text], -30)}}
		if at := strings.Index(text, "ameliorate"); at >= 0 {
			scored = model.Scored{{End: at}, {End: at + len("ameliorate"), LogProb: -1}, {End: len(text)}, {End: len(text) + 1, LogProb: scored.LogProb() + 1}}
		}
		if at := strings.Index(text, "hide"); at >= 0 {
			scored = model.Scored{{End: at}, {End: at + len("hide"), LogProb: k[text]}, {End: len(text) + 1}}
		}
		scores = append(scores, scored)
	}
	return scores, nil
}

func (k knownRewrites) Estimate(ctx context.Context, texts ...string) ([]model.Scored, error) {
	return k.Score(ctx, texts...)
}

func suggest(t *testing.T, markdown string, request Request, known knownRewrites) Result {
	t.Helper()
	request.Task, request.Strength = Simplify, cmp.Or(request.Strength, analysis.StrengthBalanced)
	document, err := analysis.Parse(markdown, analysis.Markdown)
	if err != nil {
		t.Fatal(err)
	}
	table, err := analysis.NewTable(analysis.Complex, []analysis.Entry{
		{Text: "purchase", Source: 50}, {Text: "the", Source: 500, Target: 500}, {Text: "buy", Target: 50},
	})
	if err != nil {
		t.Fatal(err)
	}
	masked := splice.Mask(document, 0, func(r rune) bool { return r < 128 })
	p := newPlan(masked.Text, request, table, 0.4, knowledge{})
	candidates, err := p.propose(t.Context(), known, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p.offer(candidates, masked)
}

func TestTheBestSuggestion(t *testing.T) {
	const source = "We utilize 3 tools and ameliorate them."
	flagged := Request{Flagged: []string{"utilize", "ameliorate"}}
	for name, c := range map[string]struct {
		source  string
		request Request
		known   knownRewrites
		want    string
		avoided []string
	}{
		"a flagged word goes even when the model would rather copy": {
			"We *utilize* `x`.", flagged, knownRewrites{"We utilize X1.": -0.5, "We use X1.": -1.5}, "We *use* `x`.", []string{"utilize"},
		},
		"so does a word of high PMI": {
			"We purchase it.", Request{}, knownRewrites{"We purchase it.": -0.7, "We buy it.": -0.9}, "We buy it.", []string{"purchase"},
		},
		"but not without constraints": {
			"We purchase it.", Request{Unconstrained: true}, knownRewrites{"We purchase it.": -0.7, "We buy it.": -0.9}, "", nil,
		},
		"nor when it is allowed": {
			"We purchase it.", Request{Keep: []string{"purchase"}}, knownRewrites{"We purchase it.": -3, "We buy it.": -0.1}, "", nil,
		},
		"in any inflection": {
			"We leveraged it.", Request{Keep: []string{"leverage"}}, knownRewrites{"We leveraged it.": -3, "We used it.": -0.1}, "", nil,
		},
		"a banned phrase is banned in the plural": {
			"We utilize pain points.", Request{Avoid: []string{"pain point"}},
			knownRewrites{"We use pain points.": -0.1, "We use problems.": -3}, "We use problems.", []string{"pain point"},
		},
		"a banned word cannot hide in a placeholder": {
			"We utilize synergy™ daily.", Request{Avoid: []string{"synergy"}}, knownRewrites{"We use X1 daily.": -0.1}, "", []string{"synergy"},
		},
		"another spelling is no way out": {
			"We utilize it.", flagged, knownRewrites{"We utilize it.": -1, "We utilise it.": -1.1, "We use it.": -2}, "We use it.", []string{"utilize"},
		},
		"a guess is left out": {
			source, flagged, knownRewrites{source: -3, "We use 3 tools and ameliorate them.": -2, "We use 3 tools and hide them.": -4.8},
			"We use 3 tools and ameliorate them.", []string{"utilize"},
		},
		"the writer's own ban is absolute": {
			source, Request{Avoid: []string{"ameliorate"}}, knownRewrites{source: -1, "We utilize 3 tools and improve them.": -11},
			"We utilize 3 tools and improve them.", []string{"ameliorate"},
		},
		"a faulty edit does not cost the sound ones": {
			source, flagged, knownRewrites{"We use 3 tools and improve 5 of them.": -1, "We use 3 tools and ameliorate them.": -2},
			"We use 3 tools and ameliorate them.", []string{"utilize"},
		},
		"nothing is better than a wrong sentence": {
			"Do not utilize it.", flagged, knownRewrites{"Do use it.": -0.1}, "", []string{"utilize"},
		},
	} {
		result, got := suggest(t, c.source, c.request, c.known), ""
		if len(result.Suggestions) > 0 {
			got = analysis.Apply(c.source, result.Suggestions[0].Edits)
		}
		if got != c.want || !slices.Equal(result.Avoided, c.avoided) {
			t.Errorf("%s: got %q avoiding %q", name, got, result.Avoided)
		}
	}
}

func TestNoSuggestionHoldsAnAvoidedWord(t *testing.T) {
	rng, checked := rand.New(rand.NewPCG(2, 2)), 0
	words := strings.Fields("purchase Purchase buy utilize utilizes use user commence start soon we tools")
	pick := func() string { return words[rng.IntN(len(words))] }
	for range 300 {
		source, known := []string{pick(), "the", pick(), "for", pick()}, knownRewrites{}
		for range 8 {
			variant := slices.Clone(source)
			variant[2*rng.IntN(3)], variant[2*rng.IntN(3)] = pick(), pick()
			known[strings.Join(variant, " ")] = -4 * rng.Float64()
		}
		result := suggest(t, strings.Join(source, " "), Request{Flagged: []string{source[0]}, Avoid: []string{pick()}}, known)
		for _, suggestion := range result.Suggestions {
			for _, word := range result.Avoided {
				if checked++; regexp.MustCompile(`(?i)\b` + word + `\b`).MatchString(suggestion.Text) {
					t.Fatalf("%q holds %q", suggestion.Text, word)
				}
			}
		}
	}
	if checked < 200 {
		t.Errorf("only %d checks were made", checked)
	}
}
