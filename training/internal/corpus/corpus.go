// Package corpus reads pairs of a sentence and its rewrite, in the layouts that corpora come in.
package corpus

import (
	"embed"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
)

// Pair is a sentence and its rewrite, with straight quotes and single spaces, as the model reads text.
type Pair struct {
	Source, Target string
	// Kind names the sort of change, such as "active", if the corpus says.
	Kind string
}

// Item is a sentence to measure on, with at least one reference.
type Item struct {
	Source     string
	References []string
}

// Corpus is what lies at one path.
type Corpus struct {
	// Layout says how it was read, such as "GYAFC, informal to formal".
	Layout string
	Train  []Pair
	// Dev and Test are empty if the layout has no such split. Dev reads as Train
	// does; Test keeps its own quotes and tokens, so that scores match others'.
	Dev, Test []Item
	// Skipped counts the lines with an empty side, in layouts that are known to have some.
	Skipped int
}

//go:embed bundled/*.tsv
var bundled embed.FS

// Bundled returns the model-written pairs that come with Reword for a task, or none.
func Bundled(task string) []Pair {
	data, err := bundled.ReadFile("bundled/" + task + ".tsv")
	if err != nil {
		return nil
	}
	c, err := parseTSV(task+".tsv", strings.Split(string(data), "\n"))
	if err != nil {
		panic(err)
	}
	return pairsOf(c.rows[unsplit])
}

// Open reads a file, a folder, or files joined as in PATH, to train on. A corpus with no splits is all Train.
// It refuses one that is known to be for another task; an empty task takes any.
func Open(path, task string) (Corpus, error) {
	c, err := readFor(path, task)
	if err != nil {
		return Corpus{}, err
	}
	if c.uneven != nil {
		return Corpus{}, c.uneven
	}
	rows := slices.Concat(c.rows[unsplit], c.rows[train])
	if len(rows) == 0 {
		return Corpus{}, fmt.Errorf("%s: the corpus (%s) has no training split; to train on another, name its file", path, c.layout)
	}
	opened := Corpus{Layout: c.layout, Train: pairsOf(rows), Test: itemsOf(c.rows[test]), Skipped: c.skipped}
	opened.Dev = itemsOf(forModel(c.rows[dev]))
	return opened, nil
}

// OpenTest returns a corpus's test split, or all of one that has no splits, in the order of its lines.
func OpenTest(path, task string) ([]Item, error) {
	c, err := readFor(path, task)
	if err != nil {
		return nil, err
	}
	rows := slices.Concat(c.rows[unsplit], c.rows[test])
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s: the corpus (%s) has no test split", path, c.layout)
	}
	return itemsOf(rows), nil
}

func readFor(path, task string) (contents, error) {
	c, err := read(path)
	switch {
	case err != nil:
		return c, err
	case c.task != "" && c.task != task && (task == simplify || task == formalize):
		return c, fmt.Errorf("%s: the corpus (%s) is for --task %s, not %s", path, c.layout, c.task, task)
	case len(slices.Concat(c.rows[:]...)) == 0:
		return c, fmt.Errorf("%s: the corpus has no pairs", path)
	}
	return c, nil
}

func pairsOf(rows []row) (pairs []Pair) {
	for _, r := range forModel(rows) {
		for _, target := range r.References {
			pairs = append(pairs, Pair{r.Source, target, r.kind})
		}
	}
	return pairs
}

func itemsOf(rows []row) (items []Item) {
	for _, r := range rows {
		items = append(items, r.Item)
	}
	return items
}

// HoldOut sets aside one source in forty, with all its targets. A source's side does not depend on the other pairs.
// A small corpus cannot spare any.
func HoldOut(pairs []Pair) (train, heldOut []Pair) {
	const smallCorpus = 1000
	if len(pairs) < smallCorpus {
		return pairs, nil
	}
	for _, pair := range pairs {
		if hashOf(pair.Source)%holdOutEvery == 0 {
			heldOut = append(heldOut, pair)
		} else {
			train = append(train, pair)
		}
	}
	return train, heldOut
}

const holdOutEvery = 40

func hashOf(text string) uint32 {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(text))
	return hash.Sum32()
}
