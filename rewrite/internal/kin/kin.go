// Package kin says which words are forms of one another. It checks rewrites and makes training noise; it writes nothing.
package kin

import (
	"slices"
	"strings"

	"reword/analysis"
)

var pronouns = [][]string{
	{"I", "me", "my"}, {"we", "us", "our"}, {"you", "your"}, {"he", "him", "his"}, {"she", "her"}, {"it", "its"}, {"they", "them", "their"},
}

// Cases returns a personal pronoun's forms, from subject to possessive, or nil for any other word.
func Cases(word string) []string {
	for _, cases := range pronouns {
		if slices.ContainsFunc(cases, func(c string) bool { return strings.EqualFold(c, word) }) {
			return cases
		}
	}
	return nil
}

// Forms returns a word's inflections, or a pronoun's cases, with the word itself.
func Forms(word string) []string {
	if cases := Cases(word); cases != nil {
		return cases
	}
	if family := analysis.Family(word); slices.Contains(family, strings.ToLower(word)) {
		return family
	}
	return []string{strings.ToLower(word)}
}

// An ending of a verb, and what it may become in the noun for its action.
var nounEndings = [][2]string{
	{"", "ment"}, {"", "ion"}, {"e", "ion"}, {"", "ation"}, {"e", "ation"}, {"y", "ication"}, {"", "al"}, {"e", "al"}, {"y", "ial"},
	{"", "ance"}, {"e", "ance"}, {"", "ence"}, {"e", "ence"}, {"y", "iance"}, {"", "ure"}, {"e", "ure"}, {"er", "ery"}, {"ow", "owth"},
	{"de", "sion"}, {"d", "sion"}, {"mit", "mission"}, {"vert", "version"}, {"duce", "duction"}, {"scribe", "scription"},
	{"ceive", "ception"}, {"ceive", "ceipt"}, {"sume", "sumption"}, {"olve", "olution"}, {"ose", "osition"}, {"", "ition"}, {"e", "ition"},
	{"yze", "ysis"}, {"yse", "ysis"}, {"el", "ellation"}, {"ain", "anation"}, {"stroy", "struction"}, {"quire", "quisition"},
	{"maintain", "maintenance"}, {"lose", "loss"}, {"choose", "choice"}, {"sell", "sale"}, {"die", "death"}, {"complain", "complaint"},
	{"argue", "argument"}, {"compare", "comparison"}, {"abolish", "abolition"}, {"publish", "publication"}, {"invoke", "invocation"},
	{"demolish", "demolition"}, {"respond", "response"}, {"vene", "vention"}, {"ize", "ition"}, {"ize", "ism"}, {"withdraw", "withdrawal"},
}

// rarest is the Zipf frequency below which a derived word is likely a chance spelling.
const rarest = 2.5

// Nouns returns the dictionary's words that look like nouns for a verb's action: "failure" for "failed".
func Nouns(verb string) (nouns []string) {
	const shortestVerb = 3
	forms := Forms(verb)
	for _, form := range forms {
		if len(form) < shortestVerb || slices.ContainsFunc(forms, func(other string) bool { return len(other) < len(form) && strings.HasPrefix(form, other) }) {
			continue
		}
		for _, ending := range nounEndings {
			if stem, ok := strings.CutSuffix(form, ending[0]); ok && analysis.Zipf(stem+ending[1]) > rarest && !slices.Contains(nouns, stem+ending[1]) {
				nouns = append(nouns, stem+ending[1])
			}
		}
	}
	return nouns
}

// Verbs returns the words whose action a noun may name: "fail" for "failure", and "review" for "review".
func Verbs(noun string) []string { return verbsBy(noun, nounEndings) }

// These endings mislead too often for Nouns and Related, which know nothing of the sentence.
var rareEndings = [][2]string{
	{"", "age"}, {"tend", "tention"}, {"tain", "tention"}, {"sorb", "sorption"}, {"pel", "pulsion"}, {"voke", "vocation"}, {"ply", "plication"},
	{"fer", "ferral"}, {"cur", "currence"}, {"nounce", "nunciation"}, {"claim", "clamation"}, {"ish", "ition"}, {"oin", "unction"},
	{"merge", "merger"}, {"laugh", "laughter"}, {"succeed", "success"}, {"threaten", "threat"}, {"apologize", "apology"}, {"believe", "belief"},
	{"prove", "proof"}, {"steal", "theft"}, {"summarize", "summary"}, {"emphasize", "emphasis"}, {"diagnose", "diagnosis"}, {"defend", "defense"},
	{"behave", "behavior"}, {"advise", "advice"}, {"know", "knowledge"}, {"marry", "marriage"}, {"inquire", "inquiry"}, {"repeat", "repetition"},
}

// Actions is Verbs for a noun that stands where an action would. A verb of another spelling hides the noun's own.
func Actions(noun string) []string {
	verbs := verbsBy(noun, slices.Concat(nounEndings, rareEndings))
	if others := slices.DeleteFunc(slices.Clone(verbs), func(verb string) bool { return slices.Contains(Forms(noun), verb) }); len(others) > 0 {
		return others
	}
	return verbs
}

// Adverbs returns the dictionary's adverbs for an adjective.
func Adverbs(adjective string) []string {
	return slices.DeleteFunc(adverbSpellings(adjective), func(word string) bool {
		return !strings.HasSuffix(word, "ly") || analysis.Zipf(word) <= rarest
	})
}

func adverbSpellings(adjective string) []string {
	return []string{
		adjective + "ly", adjective + "ally", strings.TrimSuffix(adjective, "y") + "ily", strings.TrimSuffix(adjective, "e") + "y", adjective + "y",
	}
}

func verbsBy(noun string, endings [][2]string) (verbs []string) {
	candidates := []string{strings.ToLower(noun)}
	for _, form := range Forms(noun) {
		for _, ending := range endings {
			if stem, ok := strings.CutSuffix(form, ending[1]); ok && len(stem+ending[0]) >= 3 {
				candidates = append(candidates, stem+ending[0])
			}
		}
	}
	for _, verb := range candidates {
		if slices.ContainsFunc(Forms(verb), func(form string) bool { return strings.HasSuffix(form, "ing") }) && len(Forms(verb)) > 3 {
			verbs = append(verbs, verb)
		}
	}
	return verbs
}

// Related reports whether one word is a form of the other, its verb or noun, or its adverb or adjective.
func Related(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	return a == b || derives(a, b) || derives(b, a)
}

func derives(from, to string) bool {
	has := func(word string) bool {
		return slices.ContainsFunc(Forms(word), func(form string) bool { return strings.EqualFold(form, to) })
	}
	return has(from) || slices.ContainsFunc(Verbs(from), has) || strings.HasSuffix(to, "ly") && slices.Contains(adverbSpellings(from), to)
}

// A Relation is what a connective says of the clauses that it joins.
type Relation int

// The relations that more than one connective can state.
const (
	None Relation = iota
	Contrast
	Cause
	Condition
	Alternative
	Sequence
)

// RelationOf returns None for a word that is no connective.
func RelationOf(word string) Relation {
	switch strings.ToLower(word) {
	case "but", "yet", "although", "though", "whereas", "however", "still", "nevertheless":
		return Contrast
	case "so", "because", "since", "therefore", "thus", "consequently", "accordingly":
		return Cause
	case "if":
		return Condition
	case "or", "unless", "otherwise":
		return Alternative
	case "after", "then", "once":
		return Sequence
	}
	return None
}

// Connectives reports whether two words state the same relation.
func Connectives(a, b string) bool { return RelationOf(a) != None && RelationOf(a) == RelationOf(b) }
