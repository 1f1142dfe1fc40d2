package training

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"reword/analysis"
	"reword/model"
	"reword/rewrite/trust"
	"reword/training/internal/corpus"
)

// styleLesson teaches a change of style from pairs of sentences.
type styleLesson struct {
	prompt string
	style  analysis.Style
	pairs  []corpus.Pair
	// known are pairs that the starting adapter has learned.
	known []corpus.Pair
	dev   []corpus.Item
	table *analysis.Table
	// ownGlossary is the one that the run was given.
	ownGlossary string
}

func styleTask(prompt string, style analysis.Style) func(Options) (lesson, []corpusRecord, error) {
	return func(o Options) (lesson, []corpusRecord, error) {
		l := &styleLesson{prompt: prompt, style: style}
		var records []corpusRecord
		for i, path := range slices.Concat(o.corpora(), o.review()) {
			c, err := o.openCorpus(path)
			if err != nil {
				return nil, nil, err
			}
			records = append(records, newCorpusRecord(path, len(c.Train), asTSV(c.Train)))
			if i < len(o.corpora()) {
				l.pairs, l.dev = append(l.pairs, c.Train...), append(l.dev, c.Dev...)
			} else {
				l.known = append(l.known, c.Train...)
			}
		}
		l.holdOut()
		var err error
		if l.ownGlossary, err = o.readGlossary(); err != nil {
			return nil, nil, err
		} else if l.ownGlossary != "" {
			records = append(records, newCorpusRecord(o.Glossary, strings.Count(l.ownGlossary, "\n"), l.ownGlossary))
		}
		l.table, err = buildTable(style, slices.DeleteFunc(slices.Clone(l.pairs), isBold), tableSources{SourceText: o.SourceText, TargetText: o.TargetText})
		return l, records, err
	}
}

// holdOut makes a development set, unless the corpora have their own.
func (l *styleLesson) holdOut() {
	l.known, _ = corpus.HoldOut(l.known)
	if len(l.dev) > 0 {
		return
	}
	var heldOut []corpus.Pair
	l.pairs, heldOut = corpus.HoldOut(l.pairs)
	for _, pair := range slices.DeleteFunc(heldOut, isBold) {
		l.dev = append(l.dev, corpus.Item{Source: pair.Source, References: []string{pair.Target}})
	}
}

func (o Options) openCorpus(path string) (corpus.Corpus, error) {
	if path == BundledCorpus {
		more := map[string]string{simplifyTask: boldKind, expandTask: restructureTask}[o.Task]
		return corpus.Corpus{Train: append(corpus.Bundled(o.Task), corpus.Bundled(more)...)}, nil
	}
	c, err := corpus.Open(path, o.Task)
	if err == nil {
		o.note("%s: %d pairs (%s)", path, len(c.Train), c.Layout)
	}
	if c.Skipped > 0 {
		o.note("%s: skipped %d lines with an empty side", path, c.Skipped)
	}
	return c, err
}

func asTSV(pairs []corpus.Pair) string {
	var text strings.Builder
	for _, pair := range pairs {
		text.WriteString(pair.Source + "\t" + pair.Target + "\n")
	}
	return text.String()
}

// boldKind marks a pair that may split and cut. Such pairs have a prompt of their own.
const boldKind, boldPrompt = "bold", "Shorten: "

func isBold(pair corpus.Pair) bool { return pair.Kind == boldKind }

func (l *styleLesson) promptFor(pair corpus.Pair) string {
	if isBold(pair) {
		return boldPrompt
	}
	return l.prompt
}

func (l *styleLesson) texts() (texts []string) {
	for _, pair := range l.pairs {
		texts = append(texts, l.promptFor(pair)+pair.Source, pair.Target)
	}
	return texts
}

func (l *styleLesson) encode(_ context.Context, r *run, base *model.Base) (syllabus, error) {
	if r.start == nil {
		l.known = nil
	}
	var dev []corpus.Pair
	for _, item := range l.dev {
		dev = append(dev, corpus.Pair{Source: item.Source, Target: item.References[0]})
	}
	glossary := l.glossary(r)
	s := syllabus{examples: l.examples(base, glossary, l.pairs), review: l.examples(base, glossary, l.known), heldOut: l.examples(base, glossary, dev)}
	s.leftOut = len(l.pairs) - len(s.examples)
	s.info = model.AdapterInfo{Prompt: l.prompt, Threshold: r.Threshold, Swaps: l.swaps(r).String(), Glossary: glossary.String()}
	if slices.ContainsFunc(l.pairs, isBold) || r.start != nil && r.start.Info.BoldPrompt != "" {
		s.info.BoldPrompt = boldPrompt
	}
	return s, nil
}

// examples leaves out the pairs that the model could not read or write.
func (l *styleLesson) examples(base *model.Base, glossary trust.Glossary, pairs []corpus.Pair) (examples []model.Example) {
	knows := map[rune]bool{' ': true}
	for _, pair := range pairs {
		source, sourceErr := base.Tokens(l.promptFor(pair) + glossary.In(pair.Source).Input())
		target, targetErr := base.Tokens(pair.Target)
		unknown := strings.ContainsFunc(pair.Source+pair.Target, func(r rune) bool {
			knows[r] = knows[r] || base.Knows(r)
			return !knows[r]
		})
		if sourceErr == nil && targetErr == nil && !unknown {
			examples = append(examples, model.Example{Source: source, Target: target})
		}
	}
	return examples
}

// finish saves the table and the development set, and tunes the threshold on that.
func (l *styleLesson) finish(ctx context.Context, r *run, base *model.Base, info *model.AdapterInfo) error {
	if err := l.table.Save(filepath.Join(r.Out, l.style.FileName())); err != nil {
		return err
	}
	heldOutPath := r.path(".held-out.tsv")
	if len(l.dev) == 0 {
		return removeIfThere(heldOutPath) // an earlier run's pairs may now have been trained on
	}
	err := save(heldOutPath, func(w io.Writer) (err error) {
		for i := 0; i < len(l.dev) && err == nil; i++ {
			_, err = io.WriteString(w, l.dev[i].Source+"\t"+strings.Join(l.dev[i].References, "\t")+"\n")
		}
		return err
	})
	if err != nil || !r.TuneThreshold {
		return err
	}
	return l.tuneThreshold(ctx, r, base, info)
}

// tuneThreshold picks, as the paper does, the threshold with the best BLEU.
func (l *styleLesson) tuneThreshold(ctx context.Context, r *run, base *model.Base, info *model.AdapterInfo) error {
	const mostSentences = 100
	adapter, err := r.adapterSoFar(base, *info)
	if err != nil {
		return err
	}
	dev := sample(l.dev, mostSentences, r.Seed)
	r.note("tuning the threshold on %d held-out sentences", len(dev))
	table, err := constraintTable(ctx, base, adapter, l.table, dev, r.Seed, nil)
	if err != nil {
		return err
	}
	best := table.Curve[len(table.Curve)-1] // the fewest constraints, in a tie
	for _, point := range slices.Backward(table.Curve) {
		if r.note("threshold %.1f: BLEU %.1f, SARI %.1f", point.Threshold, point.BLEU.Value, point.SARI.Value); point.BLEU.Value > best.BLEU.Value {
			best = point
		}
	}
	r.note("chose the threshold %.1f", best.Threshold)
	info.Threshold = best.Threshold
	return nil
}
