package shape

// joint is two main clauses, and the index of the conjunction, semicolon or colon between them.
type joint struct {
	first, second stretch
	link          int
}

func (s *sentence) joint() (joint, bool) {
	for i := 2; i < s.end-2; i++ {
		if j, ok := s.jointAt(i); ok && s.joinsStatements(j) {
			return j, true
		}
	}
	return joint{}, false
}

// jointAt reports whether the word at i could part two main clauses.
func (s *sentence) jointAt(i int) (joint, bool) {
	j := joint{stretch{0, i}, s.rest(i + 1), i}
	switch {
	case s.says(i, ",") && s.says(i+1, "and but so or yet for"):
		j.second.from, j.link = i+2, i+1
		return j, !s.says(i+2, "that as too") && (!s.says(i+1, "for") || s.startsSubject(i+2) && !s.has(j.second, ", that which who"))
	case s.says(i, "; :"):
		return j, !s.has(j.second, ";") && !s.says(i+1, `and or "`) && (s.says(i, ";") || s.startsSubject(i+1) && !s.hasTag(j.second, "WDT", "WP"))
	case s.says(i-1, ", ;"):
		return j, false
	case s.says(i, "but so"):
		// With no comma, "so" often gives a purpose: "so we can see".
		purpose := s.says(i, "so") && (s.has(j.second, "can could would will wo 'll may might") || s.commands(0))
		return j, s.startsSubject(i+1) && !purpose && !s.says(i-1, "and or do did not")
	}
	return j, s.says(i, "and or") && s.parent[s.leaves[i]] == s.root && s.startsSubject(i+1)
}

// startsSubject reports whether a noun phrase, and then a finite verb, begin at i.
func (s *sentence) startsSubject(i int) bool {
	subject := s.phraseFrom(i, "NP")
	return subject != nil && !s.says(i, "that") && s.startsPredicate(s.extent[subject].to)
}

func (s *sentence) joinsStatements(j joint) bool {
	// Both must hang from the top: in "If A, B, and C" or "said that A, and B", C is not a statement of its own.
	parent := s.parent[s.leaves[j.first.to]]
	top := parent == s.root || s.says(j.link, "; : so but yet for") && !s.has(j.first, "that which who") || s.commands(0) && s.parent[parent] == s.root
	listed := s.says(j.link, "and or") && (s.has(j.first, "either whether") || s.firstFinite(stretch{0, s.find(j.first, ",")}) >= 0)
	first := (s.firstFinite(j.first) >= 0 || s.commands(0)) && !s.says(0, "if unless when not") && !s.has(j.first, "; :")
	second := s.isClause(s.pastOpening(j.second)) || s.commands(j.second.from) && (s.commands(0) || s.says(j.link, "so ;"))
	return top && !listed && first && second
}

// pastOpening leaves out an opening such as "when it rains," or "as a result,".
func (s *sentence) pastOpening(r stretch) stretch {
	if comma := s.find(r, ","); comma > 0 && s.says(r.from, subordinators) && !s.says(r.from, "that whether") {
		r.from = comma + 1
	}
	return r
}

// predicates returns the verb phrases that share the main clause's subject, and any auxiliary that they share too.
func (s *sentence) predicates(c clause) (all []stretch, auxiliary stretch) {
	joined := c.predicate
	if len(joined.Children) == 2 && joined.Children[0].Is("MD") {
		joined = joined.Children[1]
	}
	for _, child := range joined.Children {
		if child.Is("VP") {
			all = append(all, s.extent[child])
		}
	}
	if len(all) < 2 || all[0].from != s.extent[joined].from {
		return nil, auxiliary
	}
	return all, stretch{s.extent[c.predicate].from, all[0].from}
}
