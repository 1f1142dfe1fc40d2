package syntax

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestReadingAndWritingATree(t *testing.T) {
	tree, err := Read("(S(NP-SBJ-1 (PRP We))\n (VP=2 (VBD left) (-LRB- -LRB-) (NN well-known)) (. .))")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := tree.String(), "(S (NP-SBJ (PRP We)) (VP (VBD left) (-LRB- -LRB-) (NN well-known)) (. .))"; got != want {
		t.Errorf("got %s", got)
	}
	if got := tree.Template(); got != "(S(NP)(VP)(.))" || tree.Leaves()[2].Word != "(" {
		t.Errorf("template %s, leaves %v", got, tree.Leaves())
	}
}

func TestAMalformedTreeNamesThePosition(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "character 1: want (",
		"(S(NP)(VP)":              "character 11: want )",
		"(S (NN é) ())":           "character 12: want a label",
		"(S(NP)))":                "character 8: text after",
		"(NN two words)":          "character 9: want )",
		strings.Repeat("(S", 999): "more than 200 levels",
	} {
		if _, err := Read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("(S (NP-SBJ (PRP We)) (VP (VBD left)) (-RRB- -RRB-))")
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := Read(text)
		if err != nil {
			return
		}
		if again, err := Read(tree.String()); err != nil || len(again.Leaves()) != len(tree.Leaves()) {
			t.Errorf("%s came back as %v, %v", tree, again, err)
		}
	})
}

func randomTree(rng *rand.Rand, depth int) *Tree {
	if depth == 0 {
		return &Tree{Label: []string{"NN", "VB"}[rng.IntN(2)], Word: fmt.Sprint("w", rng.IntN(99))}
	}
	tree := &Tree{Label: []string{"S", "NP", "VP"}[rng.IntN(3)]}
	for range 1 + rng.IntN(4) {
		tree.Children = append(tree.Children, randomTree(rng, rng.IntN(depth)))
	}
	if first := tree.Children[0]; len(tree.Children) > 1 && first.Word == "" {
		first.Role = "SBJ"
	}
	return tree
}

// logitsFor favours the given labels by a margin, over noise.
func logitsFor(rng *rand.Rand, labels [Heads][]string, margin float32) (logits [][][]float32, classes [][]string) {
	for head := range Heads {
		classes = append(classes, slices.Compact(slices.Sorted(slices.Values(labels[head]))))
		var words [][]float32
		for _, label := range labels[head] {
			row := make([]float32, len(classes[head]))
			for class := range row {
				row[class] = rng.Float32()
			}
			row[slices.Index(classes[head], label)] += margin
			words = append(words, row)
		}
		logits = append(logits, words)
	}
	return logits, classes
}

func TestLabelsGiveBackTheTreeAndNoiseStillGivesOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		tree := randomTree(rng, 1+rng.IntN(5))
		words, labels := Labels(tree)
		if got := build(words, bestLabels(logitsFor(rng, labels, 2))); got.String() != tree.String() {
			t.Fatalf("%s came back as %s", tree, got)
		}
		noisy := build(words, bestLabels(logitsFor(rng, labels, 0)))
		if got, _ := Labels(noisy); !slices.Equal(got, words) {
			t.Fatalf("%v became %s", words, noisy)
		}
	}
}

func TestTokensFollowTheTreebank(t *testing.T) {
	for sentence, want := range map[string]string{
		`Dr. Lee can't say, "It's $3.50"...`: `Dr. Lee ca n't say , " It 's $ 3.50 " ...`,
		"We cannot re-run it (e.g. today).":  "We can not re - run it ( e.g. today ) .",
		"Run \uFFFC on \uFFFC's log.":        "Run X1 on X2 's log .",
		"I’m gonna go -- really?!":           "I ’m gon na go -- really ?!",
	} {
		if got := strings.Join(Tokens(sentence), " "); got != want {
			t.Errorf("got %s", got)
		}
	}
}
