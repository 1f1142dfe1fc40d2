package training

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"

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

// deck deals out examples in an order that depends only on the seed and the position, so a resumed run sees the same ones.
type deck struct {
	examples []model.Example
	seed     uint64
	pass     int
	order    []int
}

func (d *deck) at(position int) model.Example {
	if pass := position / len(d.examples); d.order == nil || pass != d.pass {
		d.pass, d.order = pass, rand.New(rand.NewPCG(d.seed, uint64(pass)+1)).Perm(len(d.examples))
	}
	return d.examples[d.order[position%len(d.examples)]]
}

// batches mixes new examples with those under review.
type batches struct {
	fresh, review       deck
	freshEach, reviewed int
}

func reviewShare(batch int, s syllabus) int { return min(batch/4, len(s.review)) }

func newBatches(s syllabus, recipe Recipe) *batches {
	reviewed := reviewShare(recipe.Batch, s)
	return &batches{deck{examples: s.examples, seed: recipe.Seed}, deck{examples: s.review, seed: recipe.Seed}, recipe.Batch - reviewed, reviewed}
}

func (b *batches) at(step int) (batch []model.Example) {
	for i := range b.freshEach {
		batch = append(batch, b.fresh.at(step*b.freshEach+i))
	}
	for i := range b.reviewed {
		batch = append(batch, b.review.at(step*b.reviewed+i))
	}
	return batch
}

// sample keeps the order of what it picks. A limit of 0 means all.
func sample[T any](all []T, limit int, seed uint64) []T {
	if limit <= 0 || limit >= len(all) {
		return all
	}
	picked := make([]T, limit)
	for i, index := range slices.Sorted(slices.Values(rand.New(rand.NewPCG(seed, 0)).Perm(len(all))[:limit])) {
		picked[i] = all[index]
	}
	return picked
}
