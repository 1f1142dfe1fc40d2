package training

import (
	"bytes"
	"context"
	"encoding/xml"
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
	if left, _ := filepath.Glob(filepath.Join(options.Out, "*")); len(left) != 3 {
		t.Errorf("want an adapter, a table and a loss curve, got %v", left)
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
	options.Dropout, options.Smoothing = 0.2, 0.1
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

func TestAWholeModelLearnsFromABaseOrFromNothing(t *testing.T) {
	for _, from := range []string{FromBase, FromNothing} {
		options := tinyRun(t, 120)
		options.From, options.Full, options.Smoothing = from, true, 0.05
		if from == FromNothing {
			options.Base, options.Steps, options.Rate = "", 25, 0.002
		}
		trainedAdapter(t, options)
		table, err := ScoreConstraints(t.Context(), EvalOptions{Task: "simplify", Corpus: options.Corpora[0], Base: options.BaseFolder(), Model: options.Out})
		if err != nil || table.Source.Unchanged != 4 || table.Oracle.Unchanged != 0 || table.PMI.BLEU.Value < 60 || len(table.Curve) != 8 {
			t.Errorf("from %s: got %+v, %v", from, table, err)
		}
	}
}

// withDevelopmentSet gives a run pairs on which the held-out loss soon rises.
func withDevelopmentSet(t *testing.T, options Options) Options {
	folder := filepath.Join(filepath.Dir(options.Out), "corpus")
	for name, text := range map[string]string{
		"train.src": "We frobnicate it.\n", "train.dst": "We fix it.\n", "valid.src": "We frobnicate it.\n", "valid.dst": "Some user came soon.\n",
	} {
		if os.MkdirAll(folder, 0o755) != nil || os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644) != nil {
			t.Fatal("cannot write", name)
		}
	}
	options.Corpora = []string{folder}
	return options
}

func TestARunStopsEarlyKeepsItsBestWeightsAndTunesTheThreshold(t *testing.T) {
	options, notes, last := withDevelopmentSet(t, tinyRun(t, 500)), "", 0
	options.Patience, options.TuneThreshold, options.Batch = 1, true, 1
	options.OnNote, options.OnStep = func(note string) { notes += note + "\n" }, func(step Step) { last = step.Done }
	want := trainedAdapter(t, options)
	if last == 500 || !strings.Contains(notes, "keeping the weights of step") || !strings.Contains(notes, "chose the threshold") {
		t.Errorf("ended after step %d:\n%s", last, notes)
	}
	curve, err := os.ReadFile(filepath.Join(options.Out, "simplify.loss.svg"))
	if err != nil || xml.Unmarshal(curve, new(any)) != nil || !bytes.Contains(curve, []byte("<circle")) {
		t.Errorf("the loss curve: %v\n%s", err, curve)
	}
	options.Out += "-stopped"
	stopAfter(t, options, last-1)
	if !bytes.Equal(trainedAdapter(t, options), want) {
		t.Error("a resumed run kept other weights")
	}
}

func TestARunGoesOnFromAnEarlierOne(t *testing.T) {
	options := tinyRun(t, 100)
	trainedAdapter(t, options)
	firstLoss := func(from string) (loss float64) {
		next := options
		next.From, next.Out, next.Steps, next.Review = from, t.TempDir(), 1, []string{NoReview}
		next.OnStep = func(step Step) { loss = step.Loss }
		trainedAdapter(t, next)
		return loss
	}
	if warm, cold := firstLoss(options.Out), firstLoss(""); warm > cold/3 {
		t.Errorf("the first loss is %g from the folder, and %g from the base", warm, cold)
	}
	options.From = FromShipped
	if err := Train(t.Context(), options); err == nil || !strings.Contains(err.Error(), "flan-t5-base") || !strings.Contains(err.Error(), "tiny") {
		t.Errorf("the shipped adapter on another base gave %v", err)
	}
}

func TestAFailedSaveKeepsTheCheckpoint(t *testing.T) {
	options := tinyRun(t, 3)
	inTheWay := filepath.Join(options.Out, "simplify.safetensors")
	if err := os.MkdirAll(filepath.Join(inTheWay, "full"), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := Train(t.Context(), options); err == nil {
		t.Fatal("the adapter was saved over a folder")
	}
	if err := os.RemoveAll(inTheWay); err != nil {
		t.Fatal(err)
	}
	options.OnStep = func(Step) { t.Error("it trained again") }
	trainedAdapter(t, options)
}
