package training

import (
	"context"
	"fmt"
	"time"

	"reword/rewrite/syntax"
	"reword/training/internal/corpus"
	"reword/training/internal/metrics"
)

// Trees outside these lengths are not scored.
const shortestScored, longestScored = 5, 40

// ParseEvaluation scores a parser on the trees of 5 to 40 words in a treebank.
type ParseEvaluation struct {
	Trees int
	metrics.ParseScores
	PerSecond float64
}

// ScoreParser gives parse the treebank's own tokens, and compares what it returns with the treebank's trees.
func ScoreParser(ctx context.Context, path string, parse func(context.Context, []string) (*syntax.Tree, error)) (ParseEvaluation, error) {
	trees, err := corpus.ReadTrees(path)
	if err != nil {
		return ParseEvaluation{}, err
	}
	var (
		gold, predicted []*syntax.Tree
		started         time.Time
	)
	for _, tree := range trees {
		tokens, _ := syntax.Labels(tree)
		if len(tokens) < shortestScored || len(tokens) > longestScored {
			continue
		}
		parsed, err := parse(ctx, tokens)
		if err != nil {
			return ParseEvaluation{}, err
		}
		if gold, predicted = append(gold, tree), append(predicted, parsed); len(gold) == 1 {
			started = time.Now() // the first one loads the model
		}
	}
	if len(gold) == 0 {
		return ParseEvaluation{}, fmt.Errorf("%s has no tree of %d to %d words", path, shortestScored, longestScored)
	}
	return ParseEvaluation{len(gold), metrics.ScoreParses(gold, predicted), float64(len(gold)-1) / max(time.Since(started).Seconds(), 1e-9)}, nil
}
