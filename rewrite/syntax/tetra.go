package syntax

import (
	"slices"
	"strings"
)

// A tree becomes labels by tetra-tagging (Kitaev and Klein, 2020). Once it is made binary, its leaves and inner nodes
// alternate from left to right, so each word, and each gap after one, is a node that is a left or a right child.
// A label is that side, then the phrases that the node stands for, from the top down: "<S/VP".
const (
	tagHead = iota
	wordHead
	gapHead
	wordRoleHead
	gapRoleHead
	// Heads is the number of labels that a word has.
	Heads
)

const (
	left, right = "<", ">"
	lastGap     = "end"
	// wrapper labels a root that the model left bare.
	wrapper = "FRAG"
)

// Labels returns a tree's words, and their labels by head.
func Labels(t *Tree) (words []string, labels [Heads][]string) {
	var visit func(nodes []*Tree, side string)
	visit = func(nodes []*Tree, side string) {
		var chain []string
		role := ""
		for len(nodes) == 1 && len(nodes[0].Children) > 0 {
			if len(chain) == 0 {
				role = nodes[0].Role
			}
			chain, nodes = append(chain, nodes[0].Label), nodes[0].Children
		}
		label := side + strings.Join(chain, "/")
		if len(nodes) == 1 {
			words = append(words, nodes[0].Word)
			labels[tagHead] = append(labels[tagHead], nodes[0].Label)
			labels[wordHead], labels[wordRoleHead] = append(labels[wordHead], label), append(labels[wordRoleHead], role)
			return
		}
		visit(nodes[:1], left)
		labels[gapHead], labels[gapRoleHead] = append(labels[gapHead], label), append(labels[gapRoleHead], role)
		visit(nodes[1:], right)
	}
	visit([]*Tree{t}, left)
	labels[gapHead], labels[gapRoleHead] = append(labels[gapHead], lastGap), append(labels[gapRoleHead], "")
	return words, labels
}

// build is the inverse of Labels, for labels whose sides form a tree.
func build(words []string, labels [Heads][]string) *Tree {
	at := 0 // counts words and gaps in turn
	label := func() (side, chain, role string) {
		head, roleHead := []int{wordHead, gapHead}[at%2], []int{wordRoleHead, gapRoleHead}[at%2]
		text, role := labels[head][at/2], labels[roleHead][at/2]
		at++
		return text[:1], text[1:], role
	}
	wrap := func(nodes []*Tree, chain, role string) []*Tree {
		if chain == "" {
			return nodes
		}
		for _, phrase := range slices.Backward(strings.Split(chain, "/")) {
			nodes = []*Tree{{Label: phrase, Children: nodes}}
		}
		nodes[0].Role = role
		return nodes
	}
	// subtree climbs from a word through left children, until it has made a right child or the root.
	var subtree func() []*Tree
	subtree = func() []*Tree {
		leaf := &Tree{Label: labels[tagHead][at/2], Word: words[at/2]}
		side, chain, role := label()
		nodes := wrap([]*Tree{leaf}, chain, role)
		for side == left && at < 2*len(words)-1 {
			side, chain, role = label()
			nodes = wrap(append(nodes, subtree()...), chain, role)
		}
		return nodes
	}
	nodes := subtree()
	if len(nodes) > 1 || len(nodes[0].Children) == 0 {
		return &Tree{Label: wrapper, Children: nodes}
	}
	return nodes[0]
}

// bestLabels picks the likeliest labels that form a tree. logits is indexed by head, word and class.
func bestLabels(logits [][][]float32, classes [][]string) (labels [Heads][]string) {
	best := func(head, word int, prefix string) (label string, score float64) {
		label, score = prefix, -1e9 // a side that training never saw is still possible
		for class, logit := range logits[head][word] {
			if float64(logit) > score && strings.HasPrefix(classes[head][class], prefix) {
				label, score = classes[head][class], float64(logit)
			}
		}
		return label, score
	}
	words := len(logits[tagHead])
	for head := range Heads {
		for word := range words {
			label, _ := best(head, word, "")
			labels[head] = append(labels[head], label)
		}
	}

	// The state is the number of unfinished subtrees. A left word opens one, and a right gap closes one.
	type path struct {
		score  float64
		label  string
		before *path
	}
	paths := []*path{{}}
	for at := range 2*words - 1 {
		head, next := []int{wordHead, gapHead}[at%2], make([]*path, len(paths)+1)
		for i, side := range []string{left, right} {
			label, score := best(head, at/2, side)
			for open, from := range paths {
				to := open + 1 - i - at%2
				if from != nil && to >= 1 && (next[to] == nil || from.score+score > next[to].score) {
					next[to] = &path{from.score + score, label, from}
				}
			}
		}
		paths = next
	}
	for at, p := 2*words-2, paths[1]; at >= 0; at, p = at-1, p.before {
		labels[[]int{wordHead, gapHead}[at%2]][at/2] = p.label
	}
	return labels
}
