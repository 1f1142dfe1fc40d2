package metrics

import (
	"testing"

	"reword/rewrite/syntax"
)

func TestBracketsIgnorePunctuationAndRoles(t *testing.T) {
	read := func(text string) []*syntax.Tree {
		tree, err := syntax.Read(text)
		if err != nil {
			t.Fatal(err)
		}
		return []*syntax.Tree{tree}
	}
	got := ScoreParses(
		read("(S (NP-SBJ (PRP We)) (VP (VBD gave) (PRT (RP up)) (NP (NN hope))) (. .))"),
		read("(S (NP (PRP We)) (VP (VBD gave) (ADVP (RB up)) (NN hope) (. .)))"),
	)
	if got.Precision != 100 || got.Recall != 80 || got.Tags != 80 || got.Templates != 0 {
		t.Errorf("got %+v", got)
	}
}
