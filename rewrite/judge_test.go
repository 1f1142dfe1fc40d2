package rewrite

import (
	"context"
	"maps"
	"strings"
	"testing"

	"reword/analysis"
	"reword/rewrite/trust"
)

func TestTheVerifierUndoesOneEditAndIsNotAskedAboutATaughtOne(t *testing.T) {
	const source = "We utilize tools to dispel myths."
	known := knownRewrites{source: -4, "We use tools to spread myths.": -1, "We use tools to dispel myths.": -2}
	table, err := analysis.NewTable(analysis.Complex, nil)
	if err != nil {
		t.Fatal(err)
	}
	swaps := trust.CountSwaps(maps.All(map[string]string{"I utilize it": "I use it", "We utilize it": "We use it", "You utilize it": "You use it"}))
	var asked []string
	verify := func(_ context.Context, before, after string) (opinion, error) {
		asked = append(asked, before+" > "+after)
		return opinion{better: 0.01, noBetter: 0.01, faulty: 0.98}, nil
	}
	p := newPlan(source, Request{}, table, 0.4, knowledge{swaps: swaps})
	p.leastChance = 0.49 // with no weights, every chance is a half
	best, err := p.propose(t.Context(), known, verify)
	if err != nil || len(best) != 1 || best[0].text != "We use tools to dispel myths." {
		t.Errorf("got %v, %v", best, err)
	}
	if got := strings.Join(asked, "\n"); got != "We use tools to dispel myths. > We use tools to spread myths." {
		t.Errorf("asked:\n%s", got)
	}
}

func TestTheGuardsRespectWhatACorpusTeaches(t *testing.T) {
	const source, rewritten = "Ask Acme about it.", "Ask Globex about it."
	table, err := analysis.NewTable(analysis.Complex, []analysis.Entry{{Text: "acme", Source: 3}, {Text: "globex", Target: 3}})
	if err != nil {
		t.Fatal(err)
	}
	taught := trust.CountSwaps(maps.All(map[string]string{"At Acme": "At Globex", "To Acme": "To Globex", "By Acme": "By Globex"}))
	if newPlan(source, Request{}, table, 0.4, knowledge{}).faithful(rewritten) {
		t.Error("a name changed with no corpus behind it")
	}
	if p := newPlan(source, Request{}, table, 0.4, knowledge{swaps: taught}); !p.faithful(rewritten) || p.faithful("Do not ask Globex about it.") {
		t.Error("the taught swap was rejected, or it excused another fault")
	}
}

func TestOnlyABoldRewriteCuts(t *testing.T) {
	const source, cut = "The bridge, built in 1904, is closed.", "The bridge is closed."
	known := knownRewrites{source: -5, cut: -0.5}
	for strength, want := range map[analysis.Strength]int{analysis.StrengthCareful: 0, analysis.StrengthBold: 1} {
		if got := suggest(t, source, Request{Task: Simplify, Strength: strength}, known).Suggestions; len(got) != want {
			t.Errorf("%s: got %v", strength, got)
		}
	}
	bold := Request{Task: Simplify, Strength: analysis.StrengthBold}
	if got := suggest(t, "The bridge is closed if it snows.", bold, knownRewrites{cut: -0.5}).Suggestions; len(got) != 0 {
		t.Errorf("a condition was cut: %v", got)
	}
}

func TestTheUsualPartOfAnUnsoundEditStays(t *testing.T) {
	const source, want = "It's leather here.", "It is leather here."
	table, err := analysis.NewTable(analysis.Informal, nil)
	if err != nil {
		t.Fatal(err)
	}
	known := knownRewrites{source: -9, "It is hide here.": -4, want: -5}
	p := newPlan(source, Request{Task: Formalize, Strength: analysis.StrengthBalanced}, table, 0.4, knowledge{swaps: trust.ReadSwaps("it's\tit is\t9\t9\n")})
	if best, err := p.propose(t.Context(), known, nil); err != nil || len(best) != 1 || best[0].text != want {
		t.Errorf("got %v, %v", best, err)
	}
}

func TestCarefulHoldsBackASoundRewriteThatIsNotWorthAnOffer(t *testing.T) {
	const source, rewritten = "We gonna dispel myths here.", "We will dispel myths here."
	table, err := analysis.NewTable(analysis.Informal, nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		request Request
		known   knownRewrites
		offered bool
	}{
		"mended":            {Request{}, knownRewrites{source: -20, rewritten: -0.5}, true},
		"half mended":       {Request{}, knownRewrites{source: -25, rewritten: -20}, false},
		"only marks":        {Request{}, knownRewrites{source: -20, "We, gonna dispel myths here.": -0.5}, false},
		"balanced":          {Request{Strength: analysis.StrengthBalanced}, knownRewrites{source: -25, rewritten: -20}, true},
		"the writer's wish": {Request{Avoid: []string{"gonna"}}, knownRewrites{source: -25, rewritten: -20}, true},
	} {
		c.request.Task = Formalize
		best, err := newPlan(source, c.request, table, 0.4, knowledge{}).propose(t.Context(), c.known, nil)
		if err != nil || len(best) > 0 != c.offered {
			t.Errorf("%s: got %v, %v", name, best, err)
		}
	}
}
