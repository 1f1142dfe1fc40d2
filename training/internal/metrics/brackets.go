package metrics

import "reword/rewrite/syntax"

// ParseScores run from 0 to 100.
type ParseScores struct {
	// Precision, Recall and F1 are of labelled brackets.
	Precision, Recall, F1 float64
	// Tags and Templates are the shares of words, and of trees' top two levels, that are right.
	Tags, Templates float64
	Signature       string
}

type bracket struct {
	label      string
	start, end int
}

var punctuationTags = map[string]bool{",": true, ":": true, ".": true, "``": true, "''": true}

// brackets follows EVALB with Collins's parameters: punctuation, as the gold tree tags it, has no width, and PRT is ADVP.
func brackets(tree *syntax.Tree, goldLeaves []*syntax.Tree) (counts map[bracket]int, total int) {
	counts = map[bracket]int{}
	leaf, position := 0, 0
	var visit func(t *syntax.Tree)
	visit = func(t *syntax.Tree) {
		if len(t.Children) == 0 {
			if !punctuationTags[goldLeaves[leaf].Label] {
				position++
			}
			leaf++
			return
		}
		b := bracket{label: t.Label, start: position}
		for _, child := range t.Children {
			visit(child)
		}
		if b.label == "PRT" {
			b.label = "ADVP"
		}
		if b.end = position; b.end > b.start {
			counts[b]++
			total++
		}
	}
	visit(tree)
	return counts, total
}

// ScoreParses compares trees over the same words.
func ScoreParses(gold, predicted []*syntax.Tree) ParseScores {
	var matched, wanted, given, rightTags, words, rightTemplates int
	for i := range gold {
		leaves := gold[i].Leaves()
		want, wantTotal := brackets(gold[i], leaves)
		got, gotTotal := brackets(predicted[i], leaves)
		wanted, given, words = wanted+wantTotal, given+gotTotal, words+len(leaves)
		for b, count := range got {
			matched += min(count, want[b])
		}
		for j, leaf := range predicted[i].Leaves() {
			if leaf.Label == leaves[j].Label {
				rightTags++
			}
		}
		if gold[i].Template() == predicted[i].Template() {
			rightTemplates++
		}
	}
	percent := func(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
	return ParseScores{
		Precision: percent(matched, given), Recall: percent(matched, wanted), F1: percent(2*matched, given+wanted),
		Tags: percent(rightTags, words), Templates: percent(rightTemplates, len(gold)),
		Signature: "tokens:gold|tags:predicted|roles:no|punctuation:no|root:no|PRT:ADVP",
	}
}
