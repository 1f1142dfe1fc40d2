package shape

import (
	"slices"

	"reword/rewrite/syntax"
)

// clause is a subject and its predicate. An imperative's subject is empty.
type clause struct {
	node, predicate *syntax.Tree
	subject         stretch
	// verb is the index of the first verb.
	verb int
}

func (s *sentence) clauseAt(node *syntax.Tree) (clause, bool) {
	at := slices.IndexFunc(node.Children, func(t *syntax.Tree) bool { return t.Is("VP") })
	if at < 0 || !node.Is("S") {
		return clause{}, false
	}
	c := clause{node: node, predicate: node.Children[at], verb: s.pastAdverbs(s.extent[node.Children[at]].from)}
	for _, before := range slices.Backward(node.Children[:at]) {
		if before.Is("NP") && before.Role != "TMP" || before.Role == "SBJ" || before.Role == "NOM" || before.Is("SBAR", "S") && at == 1 {
			c.subject = s.extent[before]
			return c, isFinite(s.leaf(c.verb)) || s.leaf(c.verb).Is("VB")
		}
	}
	c.subject = stretch{s.extent[c.predicate].from, s.extent[c.predicate].from}
	return c, s.leaf(c.verb).Is("VB") && (node == s.root || s.parent[node] == s.root)
}

// main returns the sentence's one main clause, if it has just one. Where the tree shows none, the words may: a plain
// subject, then the only finite verb before any comma.
func (s *sentence) main() (clause, bool) {
	if c, ok := s.clauseAt(s.root); ok {
		return c, true
	}
	verb := s.firstFinite(s.rest(0))
	subject, predicate := stretch{0, verb}, s.phraseFrom(verb, "VP")
	for s.leaf(subject.to - 1).Is("RB") {
		subject.to--
	}
	_, joined := s.joint()
	plain := s.isClause(s.rest(0)) && !s.hasTag(subject, ",", "WDT", "WP", "WRB", "TO", "VB") && !s.has(subject, subordinators)
	return clause{s.root, predicate, subject, verb}, plain && predicate != nil && !joined && !s.asks()
}

// opening returns what comes before a comma and the main clause.
func (s *sentence) opening() (lead stretch, c clause, ok bool) {
	c, ok = s.main()
	comma := c.subject.from - 1
	if s.says(comma, "please") {
		comma--
	}
	return stretch{0, comma}, c, ok && comma > 0 && s.says(comma, ",")
}

func (s *sentence) clauses() (all []clause) {
	if c, ok := s.main(); ok {
		all = append(all, c)
	}
	s.root.Find(func(t *syntax.Tree) bool {
		if c, ok := s.clauseAt(t); ok && t != s.root && !slices.ContainsFunc(all, func(other clause) bool { return other.verb == c.verb }) {
			all = append(all, c)
		}
		return false
	})
	return all
}

// innermost returns the phrase of the main verb, beneath its auxiliaries. It is nil if verbs are joined by "and".
func innermost(predicate *syntax.Tree) *syntax.Tree {
	var below []*syntax.Tree
	for _, child := range predicate.Children {
		if child.Is("CC", "CONJP") {
			return nil
		} else if child.Is("VP") {
			below = append(below, child)
		}
	}
	switch len(below) {
	case 0:
		return predicate
	case 1:
		return innermost(below[0])
	}
	return nil
}

// phraseFrom returns the largest phrase with one of the labels that begins at word i, or nil.
func (s *sentence) phraseFrom(i int, labels ...string) (found *syntax.Tree) {
	for t := s.leaf(i); t != nil && s.extent[t].from == i; t = s.parent[t] {
		if t.Is(labels...) {
			found = t
		}
	}
	return found
}

func (s *sentence) isPronoun(r stretch) bool { return r.len() == 1 && s.leaf(r.from).Is("PRP") }

// head returns the index of the noun that a noun phrase is about: the last of its first run of nouns.
func (s *sentence) head(r stretch) int {
	head := -1
	for i := r.from; i < r.to && (head < 0 || !s.leaves[i].Is("IN", "TO", "WDT", "WP", "WRB", ",", "-LRB-", "VBN", "VBG")); i++ {
		if s.leaves[i].Is("NN", "NNS", "NNP", "NNPS", "PRP") {
			head = i
		}
	}
	return head
}

// tenseOf returns the tag that puts another verb in the tense of the verb at i.
func (s *sentence) tenseOf(i int) string {
	if s.leaves[i].Is("VBZ", "VBP", "MD") {
		return syntax.Present
	}
	return s.leaves[i].Label
}
