package shape

import (
	"slices"
	"strings"

	"reword/rewrite/internal/diff"
	"reword/rewrite/syntax"
)

// sentence is a tree seen as a row of words. Shapes are found by words and tags where that is enough, since the
// parser is far surer of those than of where a phrase attaches.
type sentence struct {
	root   *syntax.Tree
	leaves []*syntax.Tree
	// end is the index of the final full stop, or the number of words if there is none.
	end    int
	extent map[*syntax.Tree]stretch
	parent map[*syntax.Tree]*syntax.Tree

	choices   map[*syntax.Tree][]string
	guesses   map[*syntax.Tree]string
	proposals []Proposal
}

// stretch is the words from one index up to another.
type stretch struct{ from, to int }

func (r stretch) len() int { return r.to - r.from }

// Repair moves the final stop to the top of a tree, calls a root with a subject and a predicate a clause, and takes
// placeholders for names. The parser labels each word and gap apart, and these are its commonest slips.
func Repair(root *syntax.Tree) {
	for _, leaf := range root.Leaves() {
		if diff.IsPlaceholder(leaf.Word) {
			leaf.Label = "NNP"
		}
	}
	for parent := root; len(parent.Children) > 0; parent = parent.Children[len(parent.Children)-1] {
		if last := len(parent.Children) - 1; parent != root && last > 0 && parent.Children[last].Is(".") {
			parent.Children, root.Children = parent.Children[:last], append(root.Children, parent.Children[last])
			break
		}
	}
	if at := slices.IndexFunc(root.Children, func(t *syntax.Tree) bool { return t.Is("VP") && isFinite(t.Leaves()[0]) }); at > 0 && root.Is("NP", "FRAG") {
		root.Label, root.Role = "S", ""
	}
}

// IsFragment reports whether a tree lacks a verb to make it a sentence.
func IsFragment(root *syntax.Tree) bool {
	return root.Find(func(t *syntax.Tree) bool { return isFinite(t) || t.Is("VB") }) == nil
}

func isFinite(leaf *syntax.Tree) bool { return leaf.Is("VBZ", "VBP", "VBD", "MD") }

func newSentence(root *syntax.Tree) *sentence {
	s := &sentence{
		root: root, extent: map[*syntax.Tree]stretch{}, parent: map[*syntax.Tree]*syntax.Tree{},
		choices: map[*syntax.Tree][]string{}, guesses: map[*syntax.Tree]string{},
	}
	var visit func(t *syntax.Tree)
	visit = func(t *syntax.Tree) {
		from := len(s.leaves)
		if len(t.Children) == 0 {
			s.leaves = append(s.leaves, t)
		}
		for _, child := range t.Children {
			s.parent[child] = t
			visit(child)
		}
		s.extent[t] = stretch{from, len(s.leaves)}
	}
	visit(root)
	if s.end = len(s.leaves); strings.Trim(s.word(s.end-1), ".!?:") == "" {
		s.end--
	}
	return s
}

// leaf returns nil outside the sentence.
func (s *sentence) leaf(i int) *syntax.Tree {
	if i < 0 || i >= len(s.leaves) {
		return nil
	}
	return s.leaves[i]
}

func (s *sentence) word(i int) string {
	if leaf := s.leaf(i); leaf != nil {
		return strings.ToLower(leaf.Word)
	}
	return ""
}

// says reports whether the word at i is in a list, between spaces.
func (s *sentence) says(i int, list string) bool {
	return s.word(i) != "" && strings.Contains(" "+list+" ", " "+s.word(i)+" ")
}

func (s *sentence) saysAll(i int, words []string) bool {
	return len(words) == 0 || s.word(i) == words[0] && s.saysAll(i+1, words[1:])
}

// next returns the first index in r that matches, or -1.
func (s *sentence) next(r stretch, match func(i int) bool) int {
	for i := max(r.from, 0); i < min(r.to, len(s.leaves)); i++ {
		if match(i) {
			return i
		}
	}
	return -1
}

func (s *sentence) find(r stretch, list string) int {
	return s.next(r, func(i int) bool { return s.says(i, list) })
}

func (s *sentence) has(r stretch, list string) bool { return s.find(r, list) >= 0 }

func (s *sentence) hasTag(r stretch, tags ...string) bool {
	return s.next(r, func(i int) bool { return s.leaves[i].Is(tags...) }) >= 0
}

func (s *sentence) firstFinite(r stretch) int {
	return s.next(r, func(i int) bool { return isFinite(s.leaves[i]) })
}

func (s *sentence) pastAdverbs(i int) int {
	for s.leaf(i).Is("RB") {
		i++
	}
	return i
}

// startsPredicate reports whether a finite verb comes at i, adverbs aside.
func (s *sentence) startsPredicate(i int) bool { return isFinite(s.leaf(s.pastAdverbs(i))) }

// isClause reports whether r reads as a statement of its own: a subject, then a finite verb.
func (s *sentence) isClause(r stretch) bool {
	verb := s.firstFinite(r)
	return verb > r.from && s.hasTag(stretch{r.from, verb}, "NN", "NNS", "NNP", "NNPS", "PRP", "EX", "DT", "CD") &&
		!s.leaf(r.from).Is("WDT", "WP", "WP$", "WRB") && !s.says(r.from, subordinators)
}

// commands reports whether an imperative begins at i.
func (s *sentence) commands(i int) bool {
	return s.leaf(s.pastAdverbs(i)).Is("VB") || s.says(i, "please") || s.says(i, "do") && s.says(i+1, "not n't")
}

// hasInfinitive reports whether r holds "to" and a verb.
func (s *sentence) hasInfinitive(r stretch) bool {
	return s.next(r, func(i int) bool { return s.says(i, "to") && s.leaf(i+1).Is("VB") }) >= 0
}

// joins reports whether r has "and" or "or" before a word with the tag.
func (s *sentence) joins(r stretch, tag string) bool {
	return s.next(r, func(i int) bool { return s.says(i, "and or") && s.leaf(s.pastAdverbs(i+1)).Is(tag) }) >= 0
}

func (s *sentence) asks() bool { return strings.Contains(s.word(s.end), "?") }

// rest is the sentence from i up to its final stop.
func (s *sentence) rest(i int) stretch { return stretch{i, s.end} }

const (
	beForms       = "am is are was were be been being"
	negations     = "not n't never no nobody nothing none neither nor rarely seldom hardly few without"
	thirdPersons  = "he she it they him her them his its their itself themselves himself herself this these those such so"
	subordinators = "if unless when whenever because since although though while whereas after before once until as that whether"
)
