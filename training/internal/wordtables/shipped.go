package wordtables

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"reword/analysis"
	"reword/training/internal/align"
)

// Shipped learns every table that the analysis package embeds, and writes them
// under out as they lie in that package's folder. The result is the same each time.
func Shipped(s Sources, out string) error {
	k, err := read(s)
	if err != nil {
		return err
	}
	k.vocabulary = k.lexiconWords()
	phrases := sortedKeys(k.plainer)
	simplified := align.Count(k.Simplify, phrases, k.Lemma)
	public := align.Count(k.public, nil, k.Lemma)
	k.complexity = k.complexities(k.vocabulary, k.fitRemovals(simplified, public))

	hard, casual := units{}, units{}
	k.gather(hard, simplified, 1, true)
	k.gather(hard, public, 0.5, false)
	k.judgeComplex(hard, k.fitRemovals(simplified))
	k.gather(casual, align.Count(k.Formalize, nil, k.Lemma), 1, true)
	k.judgeInformal(casual)
	hardLabels, err := k.readLabels("simplify.tsv")
	if err != nil {
		return err
	}
	casualLabels, err := k.readLabels("formalize.tsv")
	if err != nil {
		return err
	}
	technical := k.softwareWords(hardLabels)
	for _, us := range []units{hard, casual} {
		for _, u := range us {
			u.technical = technical[u.text]
		}
	}
	k.apply(hardLabels, hard)
	k.apply(casualLabels, casual)

	words := make([]string, len(k.vocabulary))
	for i, word := range k.vocabulary {
		words[i] = k.lexiconRow(word, technical[word])
	}
	lexicon := map[string][]string{"words.tsv": words, "contexts.tsv": k.ContextRows(), "formality.tsv": k.formalityRows()}
	if k.err != nil {
		return k.err
	}
	if err := k.saveTable(filepath.Join(out, "tables"), analysis.Complex, k.Simplify, hard); err != nil {
		return err
	}
	if err := k.saveTable(filepath.Join(out, "tables"), analysis.Informal, k.Formalize, casual); err != nil {
		return err
	}
	return saveRows(filepath.Join(out, "internal", "lexicon"), lexicon)
}

func (k *knowledge) saveTable(dir string, style analysis.Style, pairs []align.Pair, us units) error {
	entries := entrySet{}
	entries.count(pairs)
	k.addUnits(entries, us, style)
	table, err := entries.table(style)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return table.Save(filepath.Join(dir, style.FileName()))
}

func saveRows(dir string, files map[string][]string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, rows := range files {
		slices.Sort(rows)
		if err := atomic.WriteFile(filepath.Join(dir, name), strings.NewReader(strings.Join(rows, "\n")+"\n")); err != nil {
			return err
		}
	}
	return nil
}
