// Package lexicon is Reword's general knowledge of English words: frequency,
// complexity, inflections and spellings. "reword train tables" writes its data.
package lexicon

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"reword/analysis/internal/rows"
)

//go:embed words.tsv
var wordsText string

var words = rows.New(wordsText)

// Word is what the lexicon knows of one spelling.
type Word struct {
	// Zipf is log10 of the uses in a billion words, and 0 for a non-word.
	Zipf float64
	// Complexity runs from 0 to 1.
	Complexity float64
	// Casual is how much commoner the word is in informal text than in formal, as a log ratio.
	Casual float64

	text, forms, marks, lemmas, inflections, twin string
}

// Fold returns text as the tables spell it.
func Fold(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		text = strings.ReplaceAll(norm.NFC.String(text), "’", "'")
	}
	return strings.ToLower(text)
}

// Find looks up a folded word.
func Find(text string) (Word, bool) {
	fields, ok := words.Find(text)
	if !ok {
		return Word{text: text}, false
	}
	var c [8]string
	rows.Split(fields, c[:])
	return Word{
		Zipf: hundredths(c[0]), Complexity: hundredths(c[1]), Casual: hundredths(c[7]),
		text: text, forms: c[2], lemmas: c[3], inflections: c[4], twin: c[5], marks: c[6],
	}, true
}

func hundredths(field string) float64 {
	if field == "" {
		return 0
	}
	n, _ := strconv.Atoi(field)
	return float64(n) / 100
}

// Variety is a way of spelling English.
type Variety int

// The varieties. Most words are spelled one way in both.
const (
	Either Variety = iota
	American
	British
)

// Variety says whose spelling the word is.
func (w Word) Variety() Variety {
	switch {
	case w.marked('A'):
		return American
	case w.marked('B'):
		return British
	}
	return Either
}

// Spelled returns the word as the variety spells it.
func (w Word) Spelled(v Variety) string {
	if own := w.Variety(); v == Either || own == Either || own == v || w.twin == "" {
		return w.text
	}
	return w.related(w.twin)[0]
}

// Technical reports whether the word is a sign of writing about software.
func (w Word) Technical() bool { return w.marked('T') }

// TakesAn reports whether the word starts with a vowel sound.
func (w Word) TakesAn() bool {
	return (w.text != "" && strings.ContainsRune("aeiou", rune(w.text[0]))) != w.marked('X')
}

func (w Word) marked(mark byte) bool { return strings.IndexByte(w.marks, mark) >= 0 }

// Lemma returns the dictionary form that the word most likely has.
func (w Word) Lemma() string {
	if w.lemmas == "" {
		return w.text
	}
	return w.related(w.lemmas)[0]
}

// Family returns the word with its inflections, in every spelling, sorted.
func (w Word) Family() []string {
	family := append(w.related(w.inflections), w.text)
	for _, text := range w.related(w.lemmas) {
		lemma, _ := Find(text)
		family = append(append(family, text), lemma.related(lemma.inflections)...)
	}
	for _, text := range family {
		member, _ := Find(text)
		family = append(family, member.related(member.twin)...)
	}
	slices.Sort(family)
	return slices.Compact(family)
}

// related decodes a list in which "1ing" means: drop a letter, add "ing".
func (w Word) related(list string) []string {
	var texts []string
	for item := range strings.FieldsSeq(list) {
		ending := strings.TrimLeft(item, "0123456789")
		drop, _ := strconv.Atoi(item[:len(item)-len(ending)])
		texts = append(texts, w.text[:len(w.text)-drop]+ending)
	}
	return texts
}

// InDictionary reports whether dictionaries list the word in lower case, so
// that it is more than a name, an abbreviation or a word from chat.
func (w Word) InDictionary() bool { return w.forms != "" && !w.marked('N') }
