package training

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reword/analysis"
	"reword/model"
	"reword/rewrite"
)

// storedStyle was trained on housePairs, with the glossary "frobnicate: mend|fix" and "utilize: use".
const storedStyle = "testdata/style-v1"

func TestAStoredStyleStillRewrites(t *testing.T) {
	rewriter := rewrite.New(rewrite.Options{Base: tinyRun(t, 0).Base, Model: storedStyle})
	defer func() { _ = rewriter.Close() }()
	document, err := analysis.PlainSentence("They frobnicate it.")
	if err != nil {
		t.Fatal(err)
	}
	result, err := rewriter.Rewrite(t.Context(), rewrite.Request{Task: rewrite.Simplify, Document: document})
	if err != nil || len(result.Suggestions) == 0 || result.Suggestions[0].Text != "They fix it." {
		t.Errorf("got %v, %v", result, err)
	}
}

func TestPairsAndThenAFileOverruleTheStartingGlossary(t *testing.T) {
	options := tinyRun(t, 1)
	options.From, options.Review, options.Glossary = storedStyle, []string{NoReview}, filepath.Join(t.TempDir(), "glossary.tsv")
	if err := os.WriteFile(options.Glossary, []byte("\ufeffPain  Point\tproblem | snag\r\n\r\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	adapter, err := model.ReadAdapter(trainedAdapter(t, options))
	if want := "frobnicate\tfix\npain point\tproblem|snag\nutilize\tuse\n"; err != nil || adapter.Info.Glossary != want {
		t.Errorf("got %q, %v", adapter.Info.Glossary, err)
	}
	if err := os.WriteFile(options.Glossary, []byte("pain point = problem\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := Train(t.Context(), options); err == nil || !strings.Contains(err.Error(), "glossary.tsv: row 1") {
		t.Errorf("a row with no tab gave %v", err)
	}
}
