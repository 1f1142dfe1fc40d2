package shape

import (
	"slices"
	"strings"

	"reword/rewrite/syntax"
)

// front leads with the phrase or clause that ends the sentence.
func (s *sentence) front() {
	if s.asks() {
		s.frontQuestion()
	} else if lead, end, topic := s.frontable(); topic != "" {
		worth := stresses
		if topic == "place" || topic == "setting" {
			worth, topic = slight, "setting"
		}
		s.offer("Lead with the "+topic, worth, s.take(lead), s.comma(), s.words(0, end))
	}
}

// frontQuestion handles "What should I do if the alarm sounds?".
func (s *sentence) frontQuestion() {
	link := s.find(s.rest(3), "if when while before after once")
	if link < 0 || !s.isClause(s.rest(link+1)) || s.has(s.rest(0), ", or that even only") || s.firstFinite(stretch{3, link}) >= 0 ||
		s.has(stretch{0, link}, "know ask tell wonder mind check see remember") || s.says(link-1, beForms) {
		return
	}
	topic := "time"
	if s.says(link, "if") {
		topic = "condition"
	}
	s.offer("Lead with the "+topic, stresses, s.take(s.rest(link)), s.comma(), s.words(0, link))
}

// frontable returns the last phrase that speaks of the whole main clause, where that clause ends, and what the
// phrase gives. The topic is "" if there is none.
func (s *sentence) frontable() (lead stretch, end int, topic string) {
	c, ok := s.main()
	if !ok || c.subject.from > 0 && !s.says(0, "please") || s.has(s.rest(0), "; :") {
		return lead, 0, ""
	}
	for node := s.root; node != nil; {
		last := slices.IndexFunc(node.Children, func(t *syntax.Tree) bool { return s.extent[t].to == s.end })
		if last < 0 || slices.ContainsFunc(node.Children, func(t *syntax.Tree) bool { return t.Is("CC") }) {
			break
		}
		child := node.Children[last]
		if lead, end = s.extent[child], s.extent[child].from; s.says(end-1, ",") {
			end--
		}
		if s.says(end-1, "even only just shortly soon right immediately") {
			lead.from, end = end-1, end-1
		}
		if topic = s.topicOf(child); end > c.verb && topic != "" && s.canLead(c, node, lead, end, topic) {
			return lead, end, topic
		}
		// The parser may hang the phrase from an infinitive, as in "seems to grow as it ages".
		if node = child; !child.Is("VP") && (!child.Is("S") || len(child.Children) != 1) {
			break
		}
	}
	return s.frontableByWords(c)
}

// Wherever the parser hangs them, these speak of the whole clause. Those with a comma need one before them.
var openers = []struct{ words, topic string }{
	{"because of", "reason"}, {"thanks to", "reason"}, {"on account of", "reason"}, {"owing to", "reason"}, {"in response to", "reason"},
	{", given", "reason"}, {", since", "reason"}, {"because", "reason"},
	{"in spite of", "contrast"}, {"regardless of", "contrast"}, {"even though", "contrast"}, {"although", "contrast"}, {"despite", "contrast"},
	{", contrary to", "contrast"}, {", unlike", "contrast"}, {"whether or not", "condition"}, {"in the event of", "condition"},
	{"unless", "condition"}, {"as long as", "condition"}, {"provided that", "condition"}, {", assuming", "condition"}, {"even if", "condition"},
	{"even when", "condition"}, {"wherever", "condition"}, {"whenever", "time"}, {"as soon as", "time"}, {"the moment", "time"},
	{"for the first time", "time"}, {"by the end of", "time"}, {"in order to", "purpose"}, {"in an attempt to", "purpose"},
	{"in an effort to", "purpose"}, {"for the purposes of", "purpose"}, {", according to", "source"}, {", like", "comparison"},
	{"no matter", "contrast"}, {"so as to", "purpose"}, {"so as not to", "purpose"}, {"compared with", "comparison"},
	{"the first time", "time"}, {"every time", "time"}, {"each time", "time"}, {"starting on", "time"}, {"starting in", "time"},
	{"if", "condition"}, {"when", "time"}, {"before", "time"}, {"after", "time"}, {"during", "time"}, {"until", "time"},
}

func (s *sentence) frontableByWords(c clause) (lead stretch, end int, topic string) {
	// Past another verb, the phrase may belong to that one.
	first := c.verb
	for s.leaf(first+1).IsVerb() || s.leaf(first+1).Is("RB") {
		first++
	}
	for end = first + 1; end < s.end-2 && (end == first+1 || !s.leaves[end-1].IsVerb()) && !s.says(end-1, ", but that as only even just"); end++ {
		for _, opener := range openers {
			words := strings.Fields(opener.words)
			if lead = s.rest(end); s.says(end, ",") {
				lead.from++
			}
			if at := lead.from; words[0] == "," && s.saysAll(end, words) || s.saysAll(at, words) {
				if !s.has(lead, ",") && s.canLead(c, c.predicate, lead, end, opener.topic) {
					return lead, end, opener.topic
				}
			}
		}
	}
	return stretch{}, 0, ""
}

// topicOf says what an adverbial phrase or clause gives, or "" if t is none.
func (s *sentence) topicOf(t *syntax.Tree) string {
	first := s.extent[t].from
	if s.says(first, "even just shortly soon right immediately") {
		first++
	}
	clause := s.firstFinite(s.extent[t]) >= 0
	switch {
	case t.Is("VP") || t.Role == "CLR" || t.Role == "PRD" || t.Role == "NOM" || t.Role == "PUT" || s.extent[t].len() < 2 || s.says(first, "a an per"):
	case s.says(first, "while") && (s.says(first-1, ",") || s.has(s.rest(0), "others other some") || s.hasTag(s.extent[t], "VBZ", "VBP") && !s.leaf(first+1).Is("PRP")):
	case s.says(first, "if unless provided should") && t.Is("SBAR") || s.says(first, "as") && s.says(first+1, "long") || s.says(first, "in") && s.says(first+1, "case"):
		return "condition"
	case s.says(first, "although though whereas despite"):
		return "contrast"
	case s.says(first, "because") || s.says(first, "due thanks") && s.says(first+1, "to") || s.says(first, "since as") && clause && t.Role == "PRP":
		return "reason"
	case t.Role == "PRP" && s.says(first, "to") || s.says(first, "in") && s.says(first+1, "order") || s.says(first, "so") && s.says(first+1, "that") && !s.says(first-1, ","):
		return "purpose"
	case t.Role == "TMP" && !s.says(first, "for to") && !s.says(first-1, "days hours times weeks") || s.says(first, "after before during until whenever once") && t.Is("PP", "SBAR") ||
		s.says(first, "as") && s.says(first+1, "soon") || s.says(first, "while") && t.Role == "TMP":
		return "time"
	case s.says(first, "by without") && s.leaf(first+1).Is("VBG") && !s.leaf(first-1).Is("VBN"):
		return "means"
	case s.says(first, "rather instead") && s.says(first+1, "than of") && s.leaf(first+2).Is("VB", "VBG"):
		return "alternative"
	case s.says(first, "without") && s.has(stretch{0, first}, "would could"):
		return "condition"
	case s.says(first, "for") && t.Is("PP") && (s.says(0, "see contact visit") || s.says(s.end-1, "reasons compatibility safety convenience clarity")):
		return "purpose"
	case s.says(first, "following") && t.Is("PP"):
		return "time"
	case s.says(first, "according amid") && t.Is("PP"):
		return "setting"
	case t.Is("PP") && t.Role == "LOC" && s.says(first, "in at on outside inside along beneath near across throughout"):
		return "place"
	case t.Is("PP") && t.Role == "" && s.says(first, "in on at under") && s.leaf(first-1).Is("NN", "NNS", "CD", "NNP", "RB"):
		return "place"
	}
	return ""
}

// canLead reports whether the main clause is whole without the phrase, and means the same after it.
func (s *sentence) canLead(c clause, parent *syntax.Tree, lead stretch, end int, topic string) bool {
	const (
		// What follows these completes them.
		needMore = beForms + " ask asks asked wonder wonders wondered know knows knew see check checks checked tell determine decide " +
			"put puts keep keeps kept place placed store stores stored find found live lives lived occur occurs occurred happen happens happened " +
			"last lasts lasted wait waits waited begin begins began start starts started end ends ended use used designed born come comes came"
		shortestClause = 2
	)
	main := stretch{0, end}
	verb := s.pastAdverbs(s.extent[parent].from)
	object := s.phraseFrom(verb+1, "NP") != nil && verb+1 < end
	last := end - 1
	for last > 0 && s.leaves[last].Is("RB") {
		last--
	}
	switch {
	case s.says(end, ",") && s.says(lead.from, "when"), s.has(lead, ",") && !s.leaf(s.find(lead, ",")+1).Is("CD"),
		s.says(last, beForms) && topic != "reason", s.has(main, "ask asks asked tell tells told know check see determine") && !s.has(main, "for") && s.says(lead.from, "if when"),
		s.says(end-1, "year years month months week weeks day days hour hours minutes seconds") && s.says(lead.from, "after before"),
		s.says(lead.from+1, "find") && topic == "purpose", s.says(end-1, "best"), topic == "place" && lead.len() < 4:
		return false
	case main.len() < shortestClause || s.says(lead.from, "only") || s.says(end-1, needMore) && topic != "reason" && topic != "contrast" || s.says(0, "what") || s.says(end-1, "and or but than as") ||
		s.has(main, ",") && !s.has(main, "and or") || s.says(c.subject.from, "there") && topic == "purpose":
		return false
	case s.has(main, negations):
		// "did not leave because it rained" has two readings, and "any" needs its "not" before it.
		return (topic == "condition" || topic == "contrast" || topic == "time" || topic == "reason" && s.says(end, ",")) && !s.has(lead, "any anyone anything ever")
	case topic == "place":
		complete := object && (!s.says(verb, needMore) || s.says(verb, "find found see")) || verb+1 < end && s.phraseFrom(verb+1, "ADJP") != nil ||
			s.says(c.subject.from, "a an") && !s.leaves[verb].Is("VBN")
		return complete && !s.says(0, "it there") && !s.has(lead, thirdPersons)
	case topic == "purpose":
		return !s.says(verb, "use uses used "+beForms) || s.says(lead.from, "in so") || c.subject.len() == 0
	}
	return !s.has(lead, "so such former latter")
}

// back leads with the main clause.
func (s *sentence) back() {
	c, ok := s.main()
	if !ok || c.subject.from < 3 || !s.says(c.subject.from-1, ",") || s.extent[s.root.Children[0]].to != c.subject.from-1 {
		return
	}
	lead, main := s.extent[s.root.Children[0]], s.rest(c.subject.from)
	topic := s.topicOf(s.root.Children[0])
	// At the end, the phrase could attach to an inner clause, and a pronoun would come before its noun.
	if topic == "" || topic == "place" || topic == "setting" || s.has(main, ", ; : and or but") || s.has(main, thirdPersons) && !s.says(1, thirdPersons) ||
		s.firstFinite(s.rest(c.verb+1)) >= 0 || s.has(main, negations) && topic != "condition" && topic != "contrast" ||
		(topic == "purpose" || topic == "time") && s.has(main, "to") || s.says(0, "as") {
		return
	}
	var comma part
	if topic == "contrast" && !s.says(0, "despite") {
		comma = s.comma()
	}
	s.offer("Lead with the main point", varies, s.take(main), comma, s.take(lead))
}
