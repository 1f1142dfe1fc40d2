package training

import (
	"os"
	"strings"
	"testing"

	"reword/rewrite"
	"reword/rewrite/syntax"
)

const treebank = `(ROOT (S (NP-SBJ (PRP We)) (VP (VBD fixed) (NP (DT the) (NN log))) (. .)))
(ROOT (S (NP-SBJ (DT The) (NN log)) (VP (VBD was) (VP (VBN fixed) (NP (-NONE- *)))) (. .)))
( (SQ (VBD Did) (NP-SBJ (PRP they)) (VP (VB go) (PP (IN to) (NP (NN work)))) (. ?)))
`

func parseRun(t *testing.T, trees string) Options {
	options := tinyRun(t, 40)
	options.Task = "parse"
	if err := os.WriteFile(options.Corpora[0], []byte(trees), 0o644); err != nil {
		t.Fatal(err)
	}
	return options
}

func TestATrainedParserGivesBackItsTrees(t *testing.T) {
	options := parseRun(t, treebank)
	if err := Train(t.Context(), options); err != nil {
		t.Fatal(err)
	}
	rewriter := rewrite.New(rewrite.Options{Base: options.Base, Model: options.Out})
	defer func() { _ = rewriter.Close() }()
	tree, err := rewriter.Parse(t.Context(), syntax.Tokens("The log was fixed."))
	if want := "(S (NP-SBJ (DT The) (NN log)) (VP (VBD was) (VP (VBN fixed))) (. .))"; err != nil || tree.String() != want {
		t.Errorf("got %v, %v", tree, err)
	}
	if scores, err := ScoreParser(t.Context(), options.Corpora[0], rewriter.Parse); err != nil || scores.F1 != 100 || scores.Trees != 3 {
		t.Errorf("got %+v, %v", scores, err)
	}
}

func TestAMalformedTreeIsNamed(t *testing.T) {
	err := Train(t.Context(), parseRun(t, treebank+"(S (NP (PRP We))\n"))
	if err == nil || !strings.Contains(err.Error(), "pairs.tsv:4: character 17: want )") {
		t.Errorf("got %v", err)
	}
}
