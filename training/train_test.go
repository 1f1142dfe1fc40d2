package training

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reword/analysis"
	"reword/rewrite"
)

const housePairs = "We frobnicate the log.\tWe fix the log.\n" +
	"They frobnicate it.\tThey fix it.\n" +
	"Please frobnicate X1 now.\tPlease fix X1 now.\n" +
	"I frobnicate them.\tI fix them.\n"

// tinyRun trains over a small random base, outside the user's cache folder.
func tinyRun(t *testing.T, steps int) Options {
	folder := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, folder)
	}
	pairs := filepath.Join(folder, "pairs.tsv")
	if err := os.WriteFile(pairs, []byte(housePairs), 0o644); err != nil {
		t.Fatal(err)
	}
	return Options{
		Recipe: Recipe{Steps: steps, Batch: 3, Rate: 0.004, Rank: 8, Seed: 1}, Threshold: 0.4,
		Task: "simplify", Corpora: []string{pairs}, Base: "../model/testdata/tiny", Out: filepath.Join(folder, "out"),
	}
}

func trainedAdapter(t *testing.T, options Options) []byte {
	t.Helper()
	if err := Train(t.Context(), options); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(options.Out, "simplify.safetensors"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func stopAfter(t *testing.T, options Options, steps int) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options.OnStep = func(step Step) {
		if step.Done == steps {
			cancel()
		}
	}
	if err := Train(ctx, options); !errors.Is(err, context.Canceled) {
		t.Fatalf("a stopped run gave %v", err)
	}
}

func TestATrainedFolderRewritesMarkdown(t *testing.T) {
	options := tinyRun(t, 200)
	trainedAdapter(t, options)
	if left, _ := filepath.Glob(filepath.Join(options.Out, "*")); len(left) != 2 {
		t.Errorf("want an adapter and a table, got %v", left)
	}
	const source = "- Please **frobnicate**\r\n  `a_b` now.\r\n"
	document, err := analysis.Parse(source, analysis.Markdown)
	if err != nil {
		t.Fatal(err)
	}
	rewriter := rewrite.New(rewrite.Options{Base: options.Base, Model: options.Out})
	defer func() { _ = rewriter.Close() }()
	result, err := rewriter.Rewrite(t.Context(), rewrite.Request{Task: rewrite.Simplify, Document: document})
	if err != nil || len(result.Suggestions) == 0 || !slices.Contains(result.Avoided, "frobnicate") {
		t.Fatalf("got %+v, %v", result, err)
	}
	if got, want := analysis.Apply(source, result.Suggestions[0].Edits), "- Please **fix**\r\n  `a_b` now.\r\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAStoppedRunResumesToTheSameBytes(t *testing.T) {
	options := tinyRun(t, 9)
	want := trainedAdapter(t, options)
	options.Out += "-stopped"
	stopAfter(t, options, 5)
	var steps []int
	options.OnStep = func(step Step) { steps = append(steps, step.Done) }
	if got := trainedAdapter(t, options); !bytes.Equal(got, want) || !slices.Equal(steps, []int{6, 7, 8, 9}) {
		t.Errorf("resumed with steps %v; same adapter: %t", steps, bytes.Equal(got, want))
	}
}

func TestAnotherRecipeLeavesTheCheckpointAlone(t *testing.T) {
	options := tinyRun(t, 9)
	stopAfter(t, options, 2)
	options.Seed++
	if err := Train(t.Context(), options); err == nil || !strings.Contains(err.Error(), "another recipe") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(filepath.Join(options.Out, "simplify.checkpoint")); err != nil {
		t.Error(err)
	}
}

func TestMistakesAreNamedBeforeTraining(t *testing.T) {
	for want, spoil := range map[string]func(*Options){
		`unknown task "shorten"`: func(o *Options) { o.Task = "shorten" },
		"batch size":             func(o *Options) { o.Batch = 0 },
		"missing.tsv":            func(o *Options) { o.Corpora = []string{"missing.tsv"} },
		"nothing is left": func(o *Options) {
			_ = os.WriteFile(o.Corpora[0], []byte(strings.Repeat("long ", 400)+"\tshort\n"), 0o644)
		},
	} {
		options := tinyRun(t, 1)
		spoil(&options)
		if err := Train(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
