package training

import (
	"maps"

	"reword/analysis"
	"reword/rewrite/trust"
	"reword/training/internal/corpus"
)

func (o Options) readGlossary() (string, error) {
	switch o.Glossary {
	case "":
		return "", nil
	case BundledCorpus:
		return corpus.BundledGlossary(o.Task), nil
	}
	return corpus.ReadGlossary(o.Glossary)
}

// glossary is that of the starting adapter, overruled by what the pairs teach, and then by the run's own.
func (l *styleLesson) glossary(r *run) trust.Glossary {
	glossary := trust.Glossary{}
	if r.start != nil && r.start.Info.Glossary != "" {
		glossary = trust.ReadGlossary(r.start.Info.Glossary)
		glossary.Correct(countSwaps(l.pairs))
	}
	own := trust.ReadGlossary(l.ownGlossary)
	for entry := range own {
		for _, form := range analysis.Family(entry) {
			delete(glossary, form)
		}
	}
	maps.Copy(glossary, own)
	return glossary
}

// swaps lets a small corpus of one's own overrule what the starting adapter knew of a word.
func (l *styleLesson) swaps(r *run) trust.Swaps {
	if r.start == nil {
		return countSwaps(l.pairs)
	}
	return countSwaps(l.pairs).Over(trust.ReadSwaps(r.start.Info.Swaps))
}

func countSwaps(pairs []corpus.Pair) trust.Swaps {
	return trust.CountSwaps(func(yield func(source, target string) bool) {
		for _, pair := range pairs {
			if !isBold(pair) && !yield(pair.Source, pair.Target) {
				return
			}
		}
	})
}
