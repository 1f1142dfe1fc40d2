package synpg

import (
	"slices"
	"strings"

	"reword/rewrite/internal/kin"
	"reword/rewrite/syntax"
)

// align returns the target's parse as a template over the source's own phrases, and the text of each slot.
func align(source *Sentence, target []*Sentence) (template []*syntax.Tree, texts []string) {
	used := map[*syntax.Tree]bool{}
	unused := func(t *syntax.Tree) bool {
		return !slices.ContainsFunc(t.Leaves(), func(leaf *syntax.Tree) bool { return used[leaf] })
	}
	take := func(match func(*syntax.Tree) bool) *syntax.Tree {
		found := source.Tree.Find(func(t *syntax.Tree) bool { return unused(t) && match(t) })
		for i := 0; found != nil && i < len(found.Leaves()); i++ {
			used[found.Leaves()[i]] = true
		}
		return found
	}
	// Phrases are matched first, so that a stray "the" does not spoil one.
	var words []*syntax.Tree
	for _, s := range target {
		var visit func(t *syntax.Tree) *syntax.Tree
		visit = func(t *syntax.Tree) *syntax.Tree {
			text := s.text(t)
			if len(t.Leaves()) > 1 && t != s.Tree {
				same := func(own *syntax.Tree) bool { return source.text(own) == text }
				found := take(same)
				if found == nil && t.Is("NP") {
					found = source.Tree.Find(same) // a subject may come twice
				}
				if found != nil {
					texts = append(texts, text)
					return found
				}
			}
			node := &syntax.Tree{Label: looseTag(t), Role: t.Role}
			if len(t.Children) == 0 {
				node.Word, words, texts = text, append(words, node), append(texts, text)
			}
			for _, child := range t.Children {
				node.Children = append(node.Children, visit(child))
			}
			return node
		}
		template = append(template, visit(s.Tree))
	}
	for _, related := range []func(a, b string) bool{strings.EqualFold, kin.Related, kin.Connectives} {
		for _, node := range words {
			if word := strings.TrimSpace(node.Word); len(node.Children) == 0 && !node.Is(",", ".") {
				if found := take(func(own *syntax.Tree) bool { return len(own.Children) == 0 && related(own.Word, word) }); found != nil {
					node.Children = []*syntax.Tree{found}
				}
			}
		}
	}
	return template, texts
}
