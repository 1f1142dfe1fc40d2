package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reword/analysis"
	"reword/model"
	"reword/rewrite"
	"reword/rewrite/trust"
	"reword/training/internal/corpus"
	"reword/training/internal/metrics"
)

// EvalOptions say which model to measure, and on what.
type EvalOptions struct {
	Task, Corpus string
	// Base and Model are as for rewrite.Options.
	Base, Model string
	// Limit, if positive, measures on a sample of that size.
	Limit int
	Seed  uint64

	// Either may be nil.
	OnLoad     model.Progress
	OnSentence func(done, total int)
}

// ConstraintTable is Kajiwara's table: one beam search for each row, with absolute bans and no guards.
type ConstraintTable struct {
	Sentences int
	// Source copies the input, Base avoids nothing, and Oracle avoids the source's words that the first reference lacks.
	Source, Base, Oracle SystemScores
	// PMI avoids the words that reach the adapter's own threshold.
	PMI   ThresholdScores
	Curve []ThresholdScores
}

// ThresholdScores are the scores when words are avoided from some PMI.
type ThresholdScores struct {
	Threshold float64
	SystemScores
}

// ScoreConstraints measures a simplify or formalize adapter.
func ScoreConstraints(ctx context.Context, o EvalOptions) (ConstraintTable, error) {
	style, known := map[string]analysis.Style{simplifyTask: analysis.Complex, formalizeTask: analysis.Informal}[o.Task]
	if !known {
		return ConstraintTable{}, fmt.Errorf("unknown task %q: choose simplify, formalize, restructure or parse", o.Task)
	}
	items, err := corpus.OpenTest(o.Corpus, o.Task)
	if err != nil {
		return ConstraintTable{}, err
	}
	checker, checkerErr := analysis.NewChecker(o.Model)
	adapter, adapterErr := rewrite.OpenAdapter(o.Model, rewrite.Task(o.Task))
	if err := cmp.Or(checkerErr, adapterErr); err != nil {
		return ConstraintTable{}, err
	}
	base, err := model.OpenBase(ctx, o.Base, o.OnLoad)
	if err != nil {
		return ConstraintTable{}, err
	}
	defer func() { _ = base.Close() }()
	return constraintTable(ctx, base, adapter, checker.Table(style), sample(items, o.Limit, o.Seed), o.Seed, o.OnSentence)
}

func constraintTable(ctx context.Context, base *model.Base, adapter *model.Adapter, pmi *analysis.Table, items []corpus.Item,
	seed uint64, progress func(done, total int),
) (ConstraintTable, error) {
	generator, err := model.NewGenerator(base)
	if err != nil {
		return ConstraintTable{}, err
	}
	table := ConstraintTable{Sentences: len(items), PMI: ThresholdScores{Threshold: adapter.Info.Threshold}, Curve: make([]ThresholdScores, 8)}
	type system struct {
		into   *SystemScores
		avoids func(word string, item corpus.Item) bool
		rows   []metrics.Row
	}
	from := func(point *ThresholdScores) system {
		return system{into: &point.SystemScores, avoids: func(word string, _ corpus.Item) bool { return pmi.PMI(word) > 0 && pmi.PMI(word) >= point.Threshold }}
	}
	systems := []system{
		{into: &table.Base, avoids: func(string, corpus.Item) bool { return false }},
		{into: &table.Oracle, avoids: func(word string, item corpus.Item) bool {
			return !slices.Contains(lowerWords(item.References[0]), word)
		}},
		from(&table.PMI),
	}
	for i := range table.Curve {
		table.Curve[i].Threshold = float64(i) / 10
		systems = append(systems, from(&table.Curve[i]))
	}
	glossary := trust.ReadGlossary(adapter.Info.Glossary)
	for done, item := range items {
		constraints := make([]model.Constraint, len(systems))
		for i, s := range systems {
			constraints[i].Avoid = slices.DeleteFunc(lowerWords(item.Source), func(word string) bool { return !s.avoids(word, item) })
		}
		outputs, err := bestUnder(ctx, generator, adapter, glossary, item.Source, constraints)
		if err != nil {
			return table, err
		}
		for i := range systems {
			systems[i].rows = append(systems[i].rows, metrics.Row{Source: item.Source, Output: outputs[i], References: item.References})
		}
		if progress != nil {
			progress(done+1, len(items))
		}
	}
	for _, s := range append(systems, system{into: &table.Source, rows: copies(items)}) {
		if *s.into, err = scoreSystem(s.rows, seed); err != nil {
			return table, err
		}
	}
	return table, nil
}

func lowerWords(text string) (words []string) {
	for _, word := range analysis.Words(corpus.Plain(text)) {
		words = append(words, strings.ToLower(word.Text))
	}
	return words
}

// bestUnder returns the best output under each constraint, or the source where there is none.
func bestUnder(ctx context.Context, generator *model.Generator, adapter *model.Adapter, glossary trust.Glossary, source string,
	constraints []model.Constraint,
) ([]string, error) {
	outputs := slices.Repeat([]string{source}, len(constraints))
	if err := generator.Read(ctx, adapter, glossary.In(corpus.Plain(source)).Input()); errors.Is(err, model.ErrTooLong) {
		return outputs, nil
	} else if err != nil {
		return nil, err
	}
	searches, err := generator.Search(ctx, model.Beam{Width: 4, Margin: 4}, constraints...)
	for i, hypotheses := range searches {
		if len(hypotheses) > 0 {
			outputs[i] = hypotheses[0].Text
		}
	}
	return outputs, err
}
