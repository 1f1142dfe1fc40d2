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
	{"due to", "reason"}, {"as a result of", "reason"}, {"in the absence of", "condition"},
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
				if s.canLead(c, c.predicate, lead, end, opener.topic) {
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
	case s.says(first, "since") && s.has(stretch{0, first}, "has have had 've") && !s.says(first-1, "ever"),
		s.says(first, "for") && t.Role == "TMP" && s.has(s.extent[t], "most many much decades centuries years generations"):
		return "time"
	case s.says(first, "to") && t.Is("S") && s.isNeededFor(first):
		return "purpose"
	case s.says(first, "as to") && s.says(first-1, ",") && (clause || s.says(s.end-1, "surprise relief dismay delight regret horror")):
		return "comment"
	case s.says(first, "by without") && s.leaf(first+1).Is("VBG") && !s.leaf(first-1).Is("VBN"),
		s.says(first, "using") && t.Is("S") && s.leaf(first-1).Is("NN", "NNS") && !s.has(stretch{0, first}, beForms),
		s.says(first, "with") && s.says(first+2, "help aid bit little click few single") && t.Is("PP"):
		return "means"
	case s.says(first, "rather instead") && s.says(first+1, "than of") && s.leaf(first+2).Is("VB", "VBG"):
		return "alternative"
	case s.says(first, "without") && s.has(stretch{0, first}, "would could"):
		return "condition"
	case s.says(first, "for") && t.Is("PP") && (s.says(0, "see contact visit") || s.says(s.end-1, "reasons compatibility safety convenience clarity")):
		return "purpose"
	case s.says(first, "following") && t.Is("PP"):
		return "time"
	case s.says(first, "according amid") && t.Is("PP"), s.says(first, "from") && s.says(s.end-1, "view perspective standpoint"),
		s.says(first, "under") && s.says(s.end-1, "law laws rules plan act agreement contract conditions circumstances scheme policy system"):
		return "setting"
	case t.Is("PP") && t.Role == "LOC" && s.says(first, "in at on outside inside along beneath near across throughout"):
		return "place"
	case t.Is("PP") && t.Role == "" && s.says(first, "in on at under") && s.leaf(first-1).Is("NN", "NNS", "CD", "NNP", "RB"):
		return "place"
	}
	return ""
}

// isNeededFor reports whether the infinitive at "to" is what a need is for: "You need a permit to fish".
func (s *sentence) isNeededFor(to int) bool {
	need := s.find(stretch{0, to}, "need needs needed")
	return need > 0 && s.phraseFrom(need+1, "NP") != nil && !s.leaf(to-1).Is("PRP") && !s.has(stretch{need, to}, "someone something somebody way place") && to+2 < s.end
}

// What follows these completes them.
const needMore = beForms + " ask asks asked wonder wonders wondered know knows knew see check checks checked tell determine decide " +
	"put puts keep keeps kept place placed store stores stored find found live lives lived occur occurs occurred happen happens happened " +
	"last lasts lasted wait waits waited begin begins began start starts started end ends ended use used designed born come comes came"

// canLead reports whether the main clause is whole without the phrase, and means the same after it.
func (s *sentence) canLead(c clause, parent *syntax.Tree, lead stretch, end int, topic string) bool {
	const shortestClause, shortestPlace = 2, 4
	main := stretch{0, end}
	verb := s.pastAdverbs(s.extent[parent].from)
	switch {
	case main.len() < shortestClause || s.says(0, "what") || s.hasAside(main) || s.hasAside(lead) || s.completes(lead, end, topic):
		return false
	case s.says(c.subject.from, "there") && topic == "purpose":
		return false
	case s.has(main, negations):
		// "did not leave because it rained" has two readings, and "any" needs its "not" before it.
		outside := slices.Contains([]string{"condition", "contrast", "time", "setting", "comment"}, topic) || topic == "reason" && s.says(end, ",")
		return outside && !s.has(lead, "any anyone anything ever")
	case topic == "place":
		object := s.phraseFrom(verb+1, "NP") != nil && verb+1 < end
		complete := object && (!s.says(verb, needMore) || s.says(verb, "find found see")) || verb+1 < end && s.phraseFrom(verb+1, "ADJP") != nil ||
			s.says(c.subject.from, "a an") && !s.leaves[verb].Is("VBN")
		return complete && lead.len() >= shortestPlace && !s.says(0, "it there") && !s.has(lead, thirdPersons)
	case topic == "purpose":
		return !s.says(verb, "use uses used "+beForms) || s.says(lead.from, "in so") || c.subject.len() == 0
	}
	return !s.has(lead, "so such former latter")
}

// hasAside reports whether r has a comma that is no part of a list or a date.
func (s *sentence) hasAside(r stretch) bool {
	comma := s.find(r, ",")
	if comma < 0 || s.leaf(comma+1).Is("CD") {
		return false
	}
	after := stretch{comma + 1, r.to}
	return !s.has(stretch{comma + 2, r.to}, "and or") || s.says(comma+1, "and but so or") || s.hasTag(after, "WDT", "WP") || s.leaf(comma+1).Is("VBG") ||
		r.to == s.end && s.firstFinite(after) >= 0
}

// completes reports whether a last phrase belongs to the word before it, and not to the whole clause.
func (s *sentence) completes(lead stretch, end int, topic string) bool {
	main, last := stretch{0, end}, end-1
	for last > 0 && s.leaves[last].Is("RB") {
		last--
	}
	nextEvent := s.says(end, ",") && s.says(lead.from, "when") || s.says(lead.from+1, "which")
	question := s.says(lead.from, "if when") && s.has(main, "ask asks asked tell tells told know check see determine") && !s.has(main, "for")
	interval := s.says(lead.from, "after before") && s.says(end-1, "year years month months week weeks day days hour hours minutes seconds")
	outcome := topic == "purpose" && s.says(lead.from+1, "find")
	unfinished := s.says(last, beForms) && (topic != "reason" || s.says(0, "it this that")) || s.says(end-1, needMore) && topic != "reason" && topic != "contrast" ||
		s.says(end-1, "and or but than as best")
	refersBack := s.says(lead.from, "only") || s.says(lead.from, "whereas while") && s.has(lead, "others other")
	return nextEvent || question || interval || outcome || unfinished || refersBack
}

// back leads with the main clause.
func (s *sentence) back() {
	lead, c, ok := s.opening()
	if !ok || lead.len() < 2 || s.extent[s.root.Children[0]] != lead {
		return
	}
	main, topic := s.rest(lead.to+1), s.topicOf(s.root.Children[0])
	// At the end, the phrase could attach to an inner clause, and a pronoun would come before its noun.
	innerClause := s.has(main, ", ; : and or but") || s.firstFinite(s.rest(c.verb+1)) >= 0 || (topic == "purpose" || topic == "time") && s.hasInfinitive(main)
	earlyPronoun := s.has(main, thirdPersons) && !s.says(1, thirdPersons) && (s.head(lead) >= 0 && s.leaves[lead.to-1].Label != "CD" && lead.len() > 2)
	twoReadings := s.has(main, negations) && topic != "condition" && topic != "contrast"
	if topic == "" || topic == "place" || topic == "comment" || s.says(0, "as") || innerClause || earlyPronoun || twoReadings {
		return
	}
	var comma part
	if topic == "contrast" && !s.says(0, "despite") || s.says(0, "according") {
		comma = s.comma()
	}
	s.offer("Lead with the main point", varies, s.take(main), comma, s.take(lead))
}
