package synpg

import (
	"math/rand/v2"
	"slices"
	"strings"

	"reword/model"
	"reword/rewrite/internal/kin"
	"reword/rewrite/syntax"
)

// wordDropout is the paper's chance that a word is left out of the bag. Each example draws a chance up to it, so
// that the model also learns to use a full bag.
const wordDropout = 0.4

// Reconstruction makes an example of writing a sentence from its own bag and parse. The grain, the depth of the
// parse and the noise are drawn at random. It fails if the model cannot read or write the sentence.
func Reconstruction(s *Sentence, random *rand.Rand) (model.Example, bool) {
	const linkedShare = 0.3
	if random.Float64() < linkedShare {
		return s.linkedReconstruction(random)
	}
	return unlinked(s, []*Sentence{s}, wordDropout*random.Float64(), random)
}

// Paraphrase makes an example of writing the target's sentences from the source's bag.
func Paraphrase(source *Sentence, target []*Sentence, random *rand.Rand) (model.Example, bool) {
	const linkedShare = 0.65
	if random.Float64() >= linkedShare {
		return unlinked(source, target, 0, random)
	}
	template, texts := align(source, target)
	slots := source.slots(template)
	return (&form{base: source.base, slots: slots, items: source.itemsFor(slots, PhraseGrain)}).example(texts)
}

// unlinked gives the target's parse without words: in full at either grain, or down to some level at phrase grain.
func unlinked(source *Sentence, target []*Sentence, dropout float64, random *rand.Rand) (model.Example, bool) {
	grain, levels, roles := PhraseGrain, 100, random.IntN(2) == 0
	switch draw := random.Float64(); {
	case draw < 0.45:
		grain = WordGrain
	case draw < 0.7:
		dropout /= 2
	default:
		dropout, levels = 0, 2+random.IntN(3)
	}
	var (
		template []*syntax.Tree
		texts    []string
	)
	for _, s := range target {
		var bare func(t *syntax.Tree, levels int) *syntax.Tree
		bare = func(t *syntax.Tree, levels int) *syntax.Tree {
			node := &syntax.Tree{Label: t.Label}
			if roles {
				node.Role = t.Role
			}
			if levels == 1 || len(t.Children) == 0 {
				texts = append(texts, s.text(t))
				return node
			}
			for _, child := range t.Children {
				node.Children = append(node.Children, bare(child, levels-1))
			}
			return node
		}
		template = append(template, bare(s.Tree, levels))
	}
	items := source.bag(cut(source.Tree, grain), grain)
	for i := range items {
		items[i].text = ""
		for _, leaf := range items[i].node.Leaves() {
			if random.Float64() >= dropout {
				items[i].text += source.spelling[leaf]
			}
		}
	}
	items = slices.DeleteFunc(items, func(it item) bool { return it.text == "" })
	return (&form{base: source.base, slots: source.slots(template), items: items}).example(texts)
}

// linkedReconstruction ties each slot to its phrase, but gives verbs and pronouns in other forms, and leaves out small
// words. Plain text thus teaches the changes of form that a new shape calls for.
func (s *Sentence) linkedReconstruction(random *rand.Rand) (model.Example, bool) {
	var (
		texts   []string
		changed = map[*syntax.Tree]string{}
		visit   func(t *syntax.Tree) *syntax.Tree
	)
	visit = func(t *syntax.Tree) *syntax.Tree {
		pronoun := t.Is("NP") && len(t.Children) == 1 && t.Children[0].Is("PRP")
		if whole := len(cut(t, PhraseGrain)) == 1; len(t.Children) > 0 && (pronoun || !whole || t == s.Tree || random.IntN(8) == 0) {
			node := &syntax.Tree{Label: t.Label, Role: t.Role}
			for _, child := range t.Children {
				node.Children = append(node.Children, visit(child))
			}
			return node
		}
		texts = append(texts, s.text(t))
		switch word := strings.TrimSpace(s.text(t)); {
		case t.Is("PRP", "PRP$") || t.IsVerb() && s.text(t) != word && word == strings.ToLower(word):
			changed[t] = " " + otherForm(word, t.IsVerb(), random)
			return &syntax.Tree{Label: looseTag(t), Children: []*syntax.Tree{t}}
		case t.Is(",", ".", "TO", "WDT", "WP", "POS", "DT", "IN", "WHNP") && random.IntN(2) == 0:
			changed[t] = ""
			return &syntax.Tree{Label: t.Label}
		}
		return t
	}
	slots := s.slots([]*syntax.Tree{visit(s.Tree)})
	items := s.itemsFor(slots, PhraseGrain)
	for i, it := range items {
		if text, ok := changed[it.node]; ok {
			items[i].text = text
		}
	}
	items = slices.DeleteFunc(items, func(it item) bool { return it.text == "" })
	return (&form{base: s.base, slots: slots, items: items}).example(texts)
}

func otherForm(word string, verb bool, random *rand.Rand) string {
	forms := kin.Forms(word)
	if nouns := kin.Nouns(word); verb && len(nouns) > 0 && random.IntN(3) == 0 {
		forms = nouns
	}
	return forms[random.IntN(len(forms))]
}

// looseTag leaves agreement to the model.
func looseTag(word *syntax.Tree) string {
	if word.Is("VBZ", "VBP") {
		return syntax.Present
	}
	return word.Label
}
