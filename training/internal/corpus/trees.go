package corpus

import (
	"fmt"
	"slices"
	"strings"

	"reword/rewrite/syntax"
	"reword/training/internal/textfile"
)

// ReadTrees reads a bracketed tree from each line, without its ROOT and its empty elements.
func ReadTrees(path string) ([]*syntax.Tree, error) {
	lines, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	var trees []*syntax.Tree
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		tree, err := syntax.Read(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w; a line holds one tree, such as (S (NP (PRP We)) (VP (VBD left)))", path, i+1, err)
		}
		if isEmpty(tree) {
			return nil, fmt.Errorf("%s:%d: the tree has no words", path, i+1)
		}
		if tree.Label == "" || tree.Label == "ROOT" || tree.Label == "TOP" {
			if tree.Label = "FRAG"; len(tree.Children) == 1 {
				tree = tree.Children[0]
			}
		}
		trees = append(trees, tree)
	}
	if len(trees) == 0 {
		return nil, fmt.Errorf("%s: the corpus has no trees", path)
	}
	return trees, nil
}

// isEmpty prunes the phrases that have no words, and reports whether t is one.
func isEmpty(t *syntax.Tree) bool {
	t.Children = slices.DeleteFunc(t.Children, isEmpty)
	return t.Label == "-NONE-" || t.Word == "" && len(t.Children) == 0
}
