package synpg

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"reword/model"
	"reword/rewrite/syntax"
)

// Expander is the paper's parse generator: it grows a template into a full parse that suits a sentence's tags.
// One goroutine uses it at a time.
type Expander struct {
	base     *model.Base
	composer *model.Composer
	symbols  []string
}

// NewExpander takes an adapter from "reword train --task expand".
func NewExpander(base *model.Base, adapter *model.Adapter) (*Expander, error) {
	composer, err := model.NewComposer(base, adapter)
	if err != nil {
		return nil, err
	}
	return &Expander{base, composer, adapter.Info.Composing.Symbols}, nil
}

// Expand returns a full parse for each order's template, or nil where it cannot finish one.
func (e *Expander) Expand(ctx context.Context, orders ...Order) ([][]*syntax.Tree, error) {
	all := make([]*model.Composition, len(orders))
	for i, o := range orders {
		all[i] = expansion(e.base, e.symbols, tagsOf(o.Source.Tree), o.Template)
	}
	outputs, err := e.composer.Compose(ctx, 1, all...)
	parses := make([][]*syntax.Tree, len(outputs))
	for i, out := range outputs {
		if out.Guide != nil {
			parses[i] = out.Guide.(*growing).trees()
		}
	}
	return parses, err
}

func tagsOf(t *syntax.Tree) (tags []string) {
	for _, leaf := range t.Leaves() {
		tags = append(tags, leaf.Label)
	}
	return tags
}

func expansion(base *model.Base, symbols, tags []string, template []*syntax.Tree) *model.Composition {
	start := &growing{symbols: symbols, left: map[string]int{}, room: len(tags)*3/2 + 4}
	c := &model.Composition{Guide: start}
	for _, tag := range tags {
		start.left[tag]++
		c.Bag = append(c.Bag, model.Item{Pieces: base.Pieces(" " + tag)[:1], Marks: []string{"is:" + tag}})
	}
	for _, tree := range template {
		start.todo = append(start.todo, linearised(tree)...)
	}
	for _, slot := range (&Sentence{}).slots(template) {
		c.Shape = append(c.Shape, slot.marks)
	}
	return c
}

const (
	closeSymbol = ")"
	// growHere stands, in a linearised template, inside each phrase that is left open.
	growHere = "*"
)

// linearised lists a tree's symbols: "(NP" opens a phrase, ")" closes one, and a tag is a word.
func linearised(t *syntax.Tree) []string {
	if t.IsTag() {
		return []string{t.Label}
	}
	symbols := []string{"(" + t.Label}
	for _, child := range t.Children {
		symbols = append(symbols, linearised(child)...)
	}
	if len(t.Children) == 0 {
		symbols = append(symbols, growHere)
	}
	return append(symbols, closeSymbol)
}

// Symbols lists what the parse generator must be able to write, for a new adapter.
func Symbols(trees []*syntax.Tree) []string {
	seen := map[string]bool{"": true} // so that no symbol is token 0, which cannot be a draft
	for _, tree := range trees {
		for _, symbol := range linearised(tree) {
			seen[symbol] = true
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// Expansion makes an example of growing a tree from its top levels and its tags, of which a few are left out.
func Expansion(base *model.Base, symbols []string, tree *syntax.Tree, random *rand.Rand) (model.Example, bool) {
	const tagDropout = 0.2
	dropout := tagDropout * random.Float64()
	tags := slices.DeleteFunc(tagsOf(tree), func(string) bool { return random.Float64() < dropout })
	example := model.Example{Composition: expansion(base, symbols, tags, []*syntax.Tree{tree.Top(2 + random.IntN(5)/4)})}
	guide := example.Composition.Guide
	for _, symbol := range linearised(tree) {
		token, known := slices.BinarySearch(symbols, symbol)
		if guide = guide.After(int32(token)); !known || guide == nil {
			return example, false
		}
		example.Target = append(example.Target, int32(token))
	}
	return example, example.Composition.Fits(len(example.Target))
}
