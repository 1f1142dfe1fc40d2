package training

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"reword/model"
	"reword/training/internal/corpus"
)

// corpusRecord identifies a corpus in an adapter's metadata, without the folder that it lay in.
type corpusRecord struct {
	Name   string `json:"name"`
	Pairs  int    `json:"pairs"`
	SHA256 string `json:"sha256"`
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
		records = append(records, corpusRecord{filepath.Base(name), len(pairs), fmt.Sprintf("%x", sha256.Sum256([]byte(asTSV(pairs))))})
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

// encode leaves out the pairs that the model could not read or write.
func encode(base *model.Base, prompt string, pairs []corpus.Pair) (examples []model.Example) {
	for _, pair := range pairs {
		source, sourceErr := base.Tokens(prompt + pair.Source)
		target, targetErr := base.Tokens(pair.Target)
		unknown := strings.ContainsFunc(pair.Source+pair.Target, func(r rune) bool { return r != ' ' && !base.Knows(r) })
		if sourceErr == nil && targetErr == nil && !unknown {
			examples = append(examples, model.Example{Source: source, Target: target})
		}
	}
	return examples
}

// batches deals out examples in an order that depends only on the seed and the step, so a resumed run sees the same ones.
type batches struct {
	examples []model.Example
	recipe   Recipe
	pass     int
	order    []int
}

func (b *batches) at(step int) []model.Example {
	batch := make([]model.Example, b.recipe.Batch)
	for i := range batch {
		position := step*len(batch) + i
		if pass := position / len(b.examples); b.order == nil || pass != b.pass {
			b.pass, b.order = pass, rand.New(rand.NewPCG(b.recipe.Seed, uint64(pass)+1)).Perm(len(b.examples))
		}
		batch[i] = b.examples[b.order[position%len(b.examples)]]
	}
	return batch
}
