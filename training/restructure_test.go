package training

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reword/analysis"
	"reword/rewrite"
)

const orderTrees = `(S (NP-SBJ (PRP We)) (VP (VBD left) (SBAR-ADV (IN if) (S (NP-SBJ (PRP it)) (VP (VBD rained))))) (. .))
(S (SBAR-ADV (IN If) (S (NP-SBJ (PRP it)) (VP (VBD rained)))) (, ,) (NP-SBJ (PRP we)) (VP (VBD left)) (. .))
(NP (DT The) (JJ old) (NN log) (. .))
`

// tinyShapes trains the three adapters that restructuring takes, on trees, a folder of documents and pairs.
func tinyShapes(t *testing.T) Options {
	options := tinyRun(t, 0)
	folder := filepath.Dir(options.Out)
	files := map[string]string{
		"trees.ptb": orderTrees, "docs/a.md": "# Title\n\nWe left *if* it rained.\n", "docs/skipped.png": "\x00",
		"order.tsv": strings.Repeat("We left if it rained.\tIf it rained, we left.\n", 4),
	}
	for name, text := range files {
		if path := filepath.Join(folder, name); os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(text), 0o644) != nil {
			t.Fatal("cannot write", name)
		}
	}
	for _, stage := range []struct {
		task    string
		steps   int
		corpora []string
	}{{"parse", 60, []string{"trees.ptb"}}, {"expand", 60, []string{"trees.ptb"}}, {"restructure", 200, []string{"trees.ptb", "docs", "order.tsv"}}} {
		options.Task, options.Steps, options.Corpora = stage.task, stage.steps, nil
		for _, name := range stage.corpora {
			options.Corpora = append(options.Corpora, filepath.Join(folder, name))
		}
		if err := Train(t.Context(), options); err != nil {
			t.Fatal(stage.task, err)
		}
	}
	return options
}

func TestATrainedFolderRestructures(t *testing.T) {
	options := tinyShapes(t)
	rewriter := rewrite.New(rewrite.Options{Base: options.Base, Model: options.Out})
	defer func() { _ = rewriter.Close() }()
	for _, c := range []struct{ source, template, want, label, reason string }{
		{"We **left** if it rained.", "", "If it rained, we **left**.", "", ""},
		{"We left if it rained.", "(S(SBAR)(,)(NP)(VP)(.))", "If it rained, we left.", "Your template", ""},
		{"We left if it rained.", "mine", "If it rained, we left.", "mine", ""},
		{"We left if it rained.", "active", "", "", "does not fit"},
		{"We left if it rained.", "(SBARQ(WHNP)(SQ)(.))", "", "", "does not fit"},
		{"The old log.", "", "", "", "fragment"},
	} {
		document, err := analysis.Parse(c.source, analysis.Markdown)
		if err != nil {
			t.Fatal(err)
		}
		result, err := rewriter.Rewrite(t.Context(), rewrite.Request{
			Task: rewrite.Restructure, Document: document, Template: c.template, Templates: map[string]string{"mine": "(S(SBAR)(,)(NP)(VP)(.))"},
		})
		best := append(result.Suggestions, rewrite.Suggestion{})[0]
		if err != nil || best.Text != c.want || !strings.Contains(best.Label, c.label) || !strings.Contains(result.Reason, c.reason) || len(result.Suggestions) > 1 {
			t.Errorf("%q as %q: got %+v, %v", c.source, c.template, result, err)
		}
	}

	table, err := ScoreShapes(t.Context(), EvalOptions{Corpus: options.Corpora[2], Base: options.Base, Model: options.Out, Limit: 1})
	if err != nil || table.Pairs != 1 || table.ParsesMatching != 100 || table.Rows[0].TemplateMatch != 0 || table.Rows[1].TemplateMatch != 100 {
		t.Errorf("got %+v, %v", table, err)
	}
}
