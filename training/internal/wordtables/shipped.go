package wordtables

import (
	"errors"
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
	hardLabels, err := k.readLabels("simplify.tsv")
	if err != nil {
		return err
	}
	casualLabels, err := k.readLabels("formalize.tsv")
	if err != nil {
		return err
	}
	k.vocabulary = k.lexiconWords()
	k.technical = k.softwareWords(hardLabels)
	simplified := align.Count(k.Simplify, sortedKeys(k.plainer), k.Lemma)
	public := align.Count(k.public, nil, k.Lemma)
	k.complexity = k.complexities(k.vocabulary, k.fitRemovals(simplified, public))

	hard := units{}
	k.gather(hard, simplified, 1, true)
	k.gather(hard, public, 0.5, false)
	k.judgeComplex(hard, k.fitRemovals(simplified))
	k.apply(hardLabels, hard)
	k.extendToDerived(hard)
	complexTable, err := k.table(analysis.Complex, k.Simplify, hard)
	if err != nil {
		return err
	}

	casual := units{}
	k.gather(casual, align.Count(k.Formalize, nil, k.Lemma), 1, true)
	k.judgeInformal(casual)
	k.apply(casualLabels, casual)
	informalTable, err := k.table(analysis.Informal, k.Formalize, casual)
	if err != nil {
		return err
	}

	words := make([]string, len(k.vocabulary))
	for i, word := range k.vocabulary {
		words[i] = k.lexiconRow(word)
	}
	lexicon := map[string][]string{"words.tsv": words, "contexts.tsv": k.ContextRows(), "formality.tsv": k.formalityRows(informalTable)}
	if k.err != nil {
		return k.err
	}
	tables := filepath.Join(out, "tables")
	if err := os.MkdirAll(tables, 0o755); err != nil {
		return err
	}
	return errors.Join(
		complexTable.Save(filepath.Join(tables, analysis.Complex.FileName())),
		informalTable.Save(filepath.Join(tables, analysis.Informal.FileName())),
		saveRows(filepath.Join(out, "internal", "lexicon"), lexicon),
	)
}

func (k *knowledge) table(style analysis.Style, pairs []align.Pair, us units) (*analysis.Table, error) {
	entries := entrySet{}
	entries.count(pairs)
	k.addUnits(entries, us, style)
	return entries.table(style)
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
