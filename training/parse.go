package training

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"reword/model"
	"reword/rewrite/syntax"
	"reword/training/internal/corpus"
)

const (
	parserHidden = 512
	// A label must be on one tree in this many; rarer ones are mostly slips of the treebank's.
	rarestLabel = 5000
	// Shorter trees are mostly interjections and headings, and longer ones cost more than they teach.
	shortestTree, longestTree = 3, 50
)

// parseLesson teaches a parser from trees.
type parseLesson struct{ trees []*syntax.Tree }

func readParseLesson(o Options) (lesson, []corpusRecord, error) {
	if len(o.Corpora) == 0 || slices.Contains(o.Corpora, BundledCorpus) {
		return nil, nil, errors.New("no treebank is bundled: give a corpus with one bracketed tree on each line")
	}
	var (
		l       parseLesson
		records []corpusRecord
	)
	for _, path := range o.Corpora {
		trees, err := corpus.ReadTrees(path)
		if err != nil {
			return nil, nil, err
		}
		l.trees, records = append(l.trees, trees...), append(records, treesRecord(path, trees))
	}
	return l, records, nil
}

func treesRecord(path string, trees []*syntax.Tree) corpusRecord {
	var contents strings.Builder
	for _, tree := range trees {
		contents.WriteString(tree.String() + "\n")
	}
	return newCorpusRecord(path, len(trees), contents.String())
}

// classes lists each head's labels, in order.
func (l parseLesson) classes() [][]string {
	var counts [syntax.Heads]map[string]int
	for head := range counts {
		counts[head] = map[string]int{}
	}
	for _, tree := range l.trees {
		_, labels := syntax.Labels(tree)
		for head := range labels {
			for _, label := range labels[head] {
				counts[head][label]++
			}
		}
	}
	classes := make([][]string, syntax.Heads)
	for head := range counts {
		maps.DeleteFunc(counts[head], func(_ string, count int) bool { return count*rarestLabel < len(l.trees) })
		classes[head] = slices.Sorted(maps.Keys(counts[head]))
	}
	return classes
}

func (l parseLesson) encode(_ context.Context, r *run, base *model.Base) (syllabus, error) {
	blocks, _ := base.Blocks()
	tagging := &model.Tagging{Blocks: (blocks + 1) / 2, Hidden: parserHidden, Labels: l.classes()}
	if r.start != nil && r.start.Info.Tagging != nil {
		tagging = r.start.Info.Tagging
	}
	s := syllabus{info: model.AdapterInfo{Tagging: tagging}}
	for _, tree := range l.trees {
		s.add(treeExample(base, tree, tagging.Labels))
	}
	return s, nil
}

func treeExample(base *model.Base, tree *syntax.Tree, classes [][]string) (model.Example, bool) {
	words, labels := syntax.Labels(tree)
	encoded, err := base.Words(syntax.Spellings(words))
	example := model.Example{Words: encoded, Labels: make([][]int32, syntax.Heads)}
	for head := range labels {
		for _, label := range labels[head] {
			class, known := slices.BinarySearch(classes[head], label)
			if !known {
				return example, false
			}
			example.Labels[head] = append(example.Labels[head], int32(class))
		}
	}
	return example, err == nil && len(words) >= shortestTree && len(words) <= longestTree
}

func (parseLesson) finish(context.Context, *run, *model.Base, *model.AdapterInfo) error { return nil }
