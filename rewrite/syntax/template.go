package syntax

import (
	"fmt"
	"slices"
	"strings"
)

// ExampleTemplate is a subject, a predicate and a full stop.
const ExampleTemplate = "(S(NP)(VP)(.))"

// maxTemplateLeaves is about the longest sentence that the model takes.
const maxTemplateLeaves = 120

// ReadTemplate parses one bracketed tree for each sentence, of any depth. Words and a ROOT are dropped, so a parse will do.
// An error gives the position of the fault, and an example.
func ReadTemplate(text string) (trees []*Tree, err error) {
	r, leaves := &reader{text: text, labels: slices.Concat(phraseLabels, tags, []string{"ROOT"})}, 0
	for r.skipSpace(); err == nil && (len(trees) == 0 || r.at < len(text)); r.skipSpace() {
		var tree *Tree
		if tree, err = r.tree(0); err != nil {
			break
		}
		if tree.Is("ROOT", "") && len(tree.Children) == 1 {
			tree = tree.Children[0]
		}
		if trees, leaves = append(trees, tree.Top(maxDepth+1)), leaves+len(tree.Leaves()); leaves > maxTemplateLeaves {
			err = r.fault(fmt.Sprintf("more than %d leaves", maxTemplateLeaves))
		} else if tree.IsTag() || tree.Find(func(t *Tree) bool { return t.Is("ROOT", "") }) != nil {
			err = r.fault("want a phrase, such as S, at the top")
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%w; a valid template is %s", err, ExampleTemplate)
	}
	return trees, nil
}

// checkLabel is for templates, where a slip of the finger would otherwise just give no suggestion.
func (r *reader) checkLabel(t *Tree, at int) error {
	if r.labels == nil || t.Label == "" {
		return nil
	}
	t.Label, t.Role = strings.ToUpper(t.Label), strings.ToUpper(t.Role)
	if !slices.Contains(r.labels, t.Label) {
		r.at = at
		return r.fault(fmt.Sprintf("%q is not a Penn Treebank label", t.Label))
	}
	if r.skipSpace(); t.IsTag() && strings.HasPrefix(r.text[r.at:], "(") {
		return r.fault("want ), since a tag or a word has no parts")
	}
	return nil
}
