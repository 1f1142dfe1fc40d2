package dictionary

import (
	"slices"
	"strings"
)

// formShares are rough shares of a lemma's uses, for words that the treebanks lack.
var formShares = map[byte]float64{'n': 0.75, 's': 0.25, 'v': 0.35, 'z': 0.1, 'd': 0.15, 'p': 0.25, 'g': 0.15, 'a': 1, 'r': 1}

// inflect records a lemma's forms. Rules and WordNet's exceptions propose them;
// the spelling lists and the treebanks choose.
func (d *Dictionary) inflect(l Lemma) {
	d.record(l, byte(l.Class), []string{l.Text})
	irregular := d.wordNet.irregular[l]
	switch l.Class {
	case Noun:
		d.record(l, 's', append(withS(l.Text), irregular...))
	case Verb:
		var present, gerund, past []string
		for _, word := range irregular {
			switch {
			case strings.HasSuffix(word, "ing"):
				gerund = append(gerund, word)
			case strings.HasSuffix(word, "s") && word != "was":
				present = append(present, word)
			case word == "am" || word == "are":
				d.record(l, 'v', []string{word})
			default:
				past = append(past, word)
			}
		}
		if len(present) == 0 {
			present = withS(l.Text)
		}
		d.record(l, 'z', present)
		d.record(l, 'g', append(gerund, d.withEnding(l.Text, "ing")...))
		d.recordPast(l, append(past, d.withEnding(l.Text, "ed")...))
	case Adjective:
		for _, word := range slices.Concat(irregular, d.withEnding(l.Text, "er"), d.withEnding(l.Text, "est")) {
			if tags := d.tags[word]; tags.Commonest() == 'a' { // "bigger", but not "number"
				d.record(l, 'a', []string{word})
			}
		}
	case Adverb:
	}
}

// recordPast tells "began" from "begun", and finds that "put" is its own past.
func (d *Dictionary) recordPast(l Lemma, candidates []string) {
	const realShare = 0.05
	for _, form := range []byte("dp") {
		tags := d.tags[l.Text]
		var fitting []string
		if uses := tags.Of(string(form)); uses >= 2 && uses > realShare*tags.Of("vdp") {
			fitting = append(fitting, l.Text)
		}
		for _, word := range candidates {
			tags := d.tags[word]
			if len(candidates) == 1 && strings.HasSuffix(word, "ed") || tags.Of(string(form)) >= realShare*tags.Of("dp") {
				fitting = append(fitting, word)
			}
		}
		d.record(l, form, fitting)
	}
}

// record adds the listed candidates as readings, and makes the commonest the lemma's form.
func (d *Dictionary) record(l Lemma, form byte, candidates []string) {
	key := Reading{Lemma: l, Form: form}
	for _, word := range candidates {
		known := slices.ContainsFunc(d.readings[word], func(r Reading) bool { return r.Lemma == l && r.Form == form })
		if !d.listed[word] || known {
			continue
		}
		d.readings[word] = append(d.readings[word], Reading{l, form, d.wordNet.uses[l] * formShares[form] * d.verbalDiscount(l)})
		if word != l.Text && !slices.Contains(d.inflections[l.Text], word) {
			d.inflections[l.Text] = append(d.inflections[l.Text], word)
		}
		best := d.inflected[key]
		if best == "" || form != byte(l.Class) && d.tags[word].Of(string(form)) > d.tags[best].Of(string(form)) {
			d.inflected[key] = word
		}
	}
}

// verbalDiscount keeps WordNet's many participles-as-adjectives from outweighing their verbs.
func (d *Dictionary) verbalDiscount(l Lemma) float64 {
	if l.Class != Verb && (strings.HasSuffix(l.Text, "ed") || strings.HasSuffix(l.Text, "ing")) {
		return 0.1
	}
	return 1
}

func endsInConsonantY(word string) bool {
	return len(word) > 2 && word[len(word)-1] == 'y' && !strings.ContainsRune("aeiou", rune(word[len(word)-2]))
}

func withS(word string) []string {
	switch {
	case len(word) < 2:
		return nil
	case endsInConsonantY(word):
		return []string{word[:len(word)-1] + "ies"}
	case strings.HasSuffix(word, "man"):
		return []string{word[:len(word)-2] + "en", word + "s"}
	case strings.ContainsRune("sxz", rune(word[len(word)-1])):
		return []string{word + "es"}
	case strings.ContainsRune("ho", rune(word[len(word)-1])):
		return []string{word + "es", word + "s"}
	}
	return []string{word + "s"}
}

// withEnding proposes spellings of word with an ending that starts with a vowel.
func (d *Dictionary) withEnding(word, ending string) []string {
	stem, last := word[:len(word)-1], word[len(word)-1:]
	switch {
	case word == "be" && ending == "ing":
		return []string{"being"}
	case len(word) < 3 && ending != "ing":
		return nil
	case last == "e" && ending == "ing" && strings.ContainsAny(word[len(stem)-1:len(stem)], "eoy"):
		return []string{word + ending}
	case last == "e":
		return []string{stem + ending}
	case endsInConsonantY(word) && ending != "ing":
		return []string{stem + "i" + ending}
	case d.listed[word+last+ending] && len(d.Senses(Lemma{word + last, Verb})) == 0:
		if d.listed[word+"e"] { // "hoped" is not from "hop"
			return []string{word + last + ending}
		}
		return []string{word + ending, word + last + ending}
	}
	return []string{word + ending}
}
