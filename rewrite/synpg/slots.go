package synpg

import (
	"slices"
	"strconv"
	"strings"

	"reword/model"
	"reword/rewrite/syntax"
)

// A slot is a leaf of a template: one position for the syntactic encoder, and one stretch for the decoder to write.
//
// Besides tags and open phrases, a template may hold nodes of the source's own tree. Such a node is a slot for that
// very phrase, and a tag over one source word is a slot for that word in the tag's form.
type slot struct {
	node *syntax.Tree
	// marks linearise the parse: the brackets that open before the leaf, its label, and those that close after it.
	marks []string
	// source is the node that the slot is for, or nil. If it is not to be inflected, it should come through as it is.
	source   *syntax.Tree
	inflect  bool
	opensOne bool // it is the first slot of a sentence
}

func (s *Sentence) slots(template []*syntax.Tree) (slots []slot) {
	const manyLevels = 5
	var (
		opened []string
		closed []int
		visit  func(t *syntax.Tree, above []string)
	)
	visit = func(t *syntax.Tree, above []string) {
		inflects := !s.holds(t) && t.IsTag() && len(t.Children) == 1 && s.holds(t.Children[0])
		if !s.holds(t) && !inflects && len(t.Children) > 0 {
			opened = append(opened, "open:"+t.Label, "role:"+t.Role)
			for _, child := range t.Children {
				visit(child, append(slices.Clip(above), t.Label))
			}
			closed[len(closed)-1]++
			return
		}
		next := slot{node: t, marks: append(opened, "is:"+t.Label, "role:"+t.Role, "depth:"+strconv.Itoa(min(len(above), manyLevels)))}
		if len(above) > 0 {
			next.marks = append(next.marks, "in:"+above[len(above)-1], "under:"+above[min(1, len(above)-1)])
		}
		if s.holds(t) {
			next.source, next.marks = t, append(next.marks, "same")
		} else if inflects {
			next.source, next.inflect, next.marks = t.Children[0], true, append(next.marks, "inflect")
		}
		slots, closed, opened = append(slots, next), append(closed, 0), nil
	}
	for _, tree := range template {
		first := len(slots)
		visit(tree, nil)
		slots[first].opensOne = true
	}
	for i := range slots {
		marks := slices.DeleteFunc(slots[i].marks, func(mark string) bool { return mark == "role:" })
		slices.Sort(marks)
		slots[i].marks = append(slices.Compact(marks), "close:"+strconv.Itoa(min(closed[i], manyLevels)))
	}
	return slots
}

// itemsFor cuts the sentence so that each phrase which a slot is for is one item.
func (s *Sentence) itemsFor(slots []slot, grain Grain) []item {
	var (
		nodes []*syntax.Tree
		visit func(t *syntax.Tree)
	)
	for _, slot := range slots {
		if slot.source != nil && !slices.Contains(nodes, slot.source) {
			nodes = append(nodes, slot.source)
		}
	}
	wanted := slices.Clone(nodes)
	visit = func(t *syntax.Tree) {
		switch found := t.Find(func(t *syntax.Tree) bool { return slices.Contains(wanted, t) }); found {
		case t:
		case nil:
			nodes = append(nodes, cut(t, grain)...)
		default:
			for _, child := range t.Children {
				visit(child)
			}
		}
	}
	visit(s.Tree)
	items := s.bag(nodes, grain)
	for i, it := range items {
		// In reconstruction, the old tag of a word to inflect would be its new one too.
		if slices.ContainsFunc(slots, func(slot slot) bool { return slot.inflect && slot.source == it.node }) {
			items[i].marks = it.marks[1:]
		}
	}
	return items
}

// form is one sentence to write: the slots, and what they may be filled from.
type form struct {
	base  *model.Base
	slots []slot
	items []item
	// whole are the bag's words that begin no other, so that a slot for a word ends with them.
	whole map[string]bool
	// allows may refuse unfinished text. It may be nil.
	allows func(text string) bool
	// choices are an Order's.
	choices map[*syntax.Tree][]string
	// frugal keeps a word of content from being written more often than the bag holds it.
	frugal bool
}

func (f *form) composition() *model.Composition {
	c := &model.Composition{Guide: &filling{form: f}}
	var words []string
	for _, item := range f.items {
		c.Bag = append(c.Bag, model.Item{Pieces: f.base.Pieces(item.text), Marks: item.marks})
		words = append(words, strings.Fields(item.text)...)
	}
	f.whole = map[string]bool{}
	for _, word := range words {
		f.whole[word] = !slices.ContainsFunc(words, func(other string) bool { return other != word && strings.HasPrefix(other, word) })
	}
	for _, slot := range f.slots {
		c.Shape = append(c.Shape, slot.marks)
	}
	return c
}

// focus is the place in the bag, from 1, of the item that a slot is for, or 0.
func (f *form) focus(s slot) int {
	return 1 + slices.IndexFunc(f.items, func(it item) bool { return s.source != nil && it.node == s.source })
}
