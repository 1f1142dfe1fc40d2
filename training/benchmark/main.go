// Command benchmark is Reword's side of peers.py. It reads pairs as JSON and times one kind of work on them, after a warm-up.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	"reword/analysis"
	"reword/model"
	"reword/rewrite"
	"reword/rewrite/trust"
)

type pair [2]string

// A work returns its outputs, if the peer's should be the same.
type work func(ctx context.Context, pairs []pair) []string

const batchSize = 12

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	var pairs []pair
	must(0, json.NewDecoder(os.Stdin).Decode(&pairs))
	ctx := context.Background()
	var run work
	switch os.Args[1] {
	case "train":
		run = training(must(model.OpenBase(ctx, "", nil)))
		run(ctx, pairs[:batchSize])
	case "search":
		run = searching(must(model.OpenBase(ctx, "", nil)), must(model.ReadAdapter(must(os.ReadFile(os.Args[2])))))
		run(ctx, pairs[:1])
	case "hint":
		run = hinting(must(model.ReadAdapter(must(os.ReadFile(os.Args[2])))))
	default:
		run = rewriting(rewrite.Task(os.Args[1]))
		run(ctx, pairs[:1])
	}
	started := time.Now()
	outputs := run(ctx, pairs)
	must(0, json.NewEncoder(os.Stdout).Encode(map[string]any{"seconds": time.Since(started).Seconds(), "outputs": outputs}))
}

func training(base *model.Base) work {
	learner := must(model.NewLearner(base, model.LearnerOptions{Rank: 16, Scale: 4}))
	return func(ctx context.Context, pairs []pair) []string {
		for batch := range slices.Chunk(pairs, batchSize) {
			var examples []model.Example
			for _, p := range batch {
				examples = append(examples, model.Example{Source: must(base.Tokens("Simplify: " + p[0])), Target: must(base.Tokens(p[1]))})
			}
			must(learner.Step(ctx, examples, 1e-3))
		}
		return nil
	}
}

// searching does as a rewrite does: it searches with the source as a draft, until its best output is one that it has read exactly.
func searching(base *model.Base, adapter *model.Adapter) work {
	generator, beam := must(model.NewGenerator(base)), model.Beam{Width: 4, Margin: 2}
	return func(ctx context.Context, pairs []pair) (outputs []string) {
		for _, p := range pairs {
			must(0, generator.Read(ctx, adapter, p[0]))
			source, _, _ := strings.Cut(p[0], " | ")
			must(0, generator.Draft(ctx, source, beam))
			search := func() string { return must(generator.Search(ctx, beam, model.Constraint{}))[0][0].Text }
			read, best := "", search()
			for ; best != read; read, best = best, search() {
				must(generator.Score(ctx, best))
			}
			outputs = append(outputs, best)
		}
		return outputs
	}
}

// hinting gives each source as the model reads it, so that both engines get the same input.
func hinting(adapter *model.Adapter) work {
	glossary := trust.ReadGlossary(adapter.Info.Glossary)
	return func(_ context.Context, pairs []pair) (inputs []string) {
		for _, p := range pairs {
			inputs = append(inputs, glossary.In(p[0]).Input())
		}
		return inputs
	}
}

// rewriting does all that a rewriting command does for a sentence.
func rewriting(task rewrite.Task) work {
	checker, rewriter := must(analysis.NewChecker("")), rewrite.New(rewrite.Options{})
	return func(ctx context.Context, pairs []pair) []string {
		for _, p := range pairs {
			request := rewrite.Request{Task: task, Document: must(analysis.PlainSentence(p[0]))}
			for _, finding := range checker.Check(request.Document, analysis.DefaultSettings()) {
				if task == rewrite.Simplify && finding.Rule == analysis.RuleComplexWord {
					request.Flagged = append(request.Flagged, finding.Plain)
				}
			}
			must(rewriter.Rewrite(ctx, request))
		}
		return nil
	}
}
