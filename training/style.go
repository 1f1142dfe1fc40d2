package training

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"reword/analysis"
	"reword/model"
	"reword/training/internal/corpus"
)

// styleLesson teaches a change of style from pairs of sentences.
type styleLesson struct {
	info           model.AdapterInfo
	style          analysis.Style
	pairs, heldOut []corpus.Pair
	table          *analysis.Table
}

func styleTask(prompt string, style analysis.Style) func(Options) (lesson, []corpusRecord, error) {
	return func(o Options) (lesson, []corpusRecord, error) {
		pairs, records, err := readCorpora(o.Task, o.Corpora)
		if err != nil {
			return nil, nil, err
		}
		l := &styleLesson{info: model.AdapterInfo{Prompt: prompt, Threshold: o.Threshold}, style: style}
		l.pairs, l.heldOut = corpus.HoldOut(pairs)
		l.table, err = buildTable(style, l.pairs, tableSources{SourceText: o.SourceText, TargetText: o.TargetText})
		return l, records, err
	}
}

func readCorpora(task string, names []string) (all []corpus.Pair, records []corpusRecord, err error) {
	if len(names) == 0 {
		names = []string{BundledCorpus}
	}
	for _, name := range names {
		var pairs []corpus.Pair
		if name == BundledCorpus {
			pairs = corpus.Bundled(task)
		} else if pairs, err = corpus.Read(name); err != nil {
			return nil, nil, err
		}
		all = append(all, pairs...)
		records = append(records, newCorpusRecord(name, len(pairs), asTSV(pairs)))
	}
	return all, records, nil
}

func asTSV(pairs []corpus.Pair) string {
	var text strings.Builder
	for _, pair := range pairs {
		text.WriteString(pair.Source + "\t" + pair.Target + "\n")
	}
	return text.String()
}

func (l *styleLesson) encode(_ context.Context, _ *run, base *model.Base) (syllabus, error) {
	examples := l.examples(base, l.pairs)
	return syllabus{examples: examples, leftOut: len(l.pairs) - len(examples), info: l.info}, nil
}

// examples leaves out the pairs that the model could not read or write.
func (l *styleLesson) examples(base *model.Base, pairs []corpus.Pair) (examples []model.Example) {
	for _, pair := range pairs {
		source, sourceErr := base.Tokens(l.info.Prompt + pair.Source)
		target, targetErr := base.Tokens(pair.Target)
		unknown := strings.ContainsFunc(pair.Source+pair.Target, func(r rune) bool { return r != ' ' && !base.Knows(r) })
		if sourceErr == nil && targetErr == nil && !unknown {
			examples = append(examples, model.Example{Source: source, Target: target})
		}
	}
	return examples
}

// finish saves the table, and the held-out pairs for `reword eval`, and reports the loss on those.
func (l *styleLesson) finish(ctx context.Context, r *run, base *model.Base) error {
	const mostMeasured = 500
	examples := l.examples(base, l.heldOut[:min(len(l.heldOut), mostMeasured)])
	if err := l.table.Save(filepath.Join(r.Out, l.style.FileName())); err != nil {
		return err
	}
	heldOutPath := r.path(".held-out.tsv")
	if len(examples) == 0 {
		return removeIfThere(heldOutPath) // an earlier run's pairs may now have been trained on
	}
	err := save(heldOutPath, func(w io.Writer) error {
		_, err := io.WriteString(w, asTSV(l.heldOut))
		return err
	})
	if err != nil {
		return err
	}
	var total, pieces float64
	for batch := range slices.Chunk(examples, r.Batch) {
		loss, err := r.learner.Loss(ctx, batch)
		if err != nil {
			return err
		}
		for _, example := range batch {
			total, pieces = total+loss*float64(len(example.Target)), pieces+float64(len(example.Target))
		}
	}
	r.note("loss on %d held-out pairs: %.4f", len(examples), total/pieces)
	return nil
}

func openCorpus(path, task string) (c struct{ Train []corpus.Pair }, err error) {
	c.Train, _, err = readCorpora(task, []string{path})
	return c, err
}
