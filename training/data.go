package training

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"path/filepath"

	"reword/model"
)

// corpusRecord identifies a corpus in an adapter's metadata, without the folder that it lay in.
type corpusRecord struct {
	Name     string `json:"name"`
	Examples int    `json:"examples"`
	SHA256   string `json:"sha256"`
}

func newCorpusRecord(path string, examples int, contents string) corpusRecord {
	return corpusRecord{filepath.Base(path), examples, fmt.Sprintf("%x", sha256.Sum256([]byte(contents)))}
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
