package lexicon

import (
	"cmp"
	_ "embed"
	"math"
	"strconv"
	"strings"

	"reword/analysis/internal/rows"
)

//go:embed contexts.tsv
var contextsText string

var contexts = rows.New(contextsText)

// formLetters are the parts of speech, as analysis.Entry describes them.
const formLetters = "nsvzdpgaro"

// Forms holds the chance of each part of speech.
type Forms [len(formLetters)]float64

// Only returns the forms of a word that is sure to have the form with this letter.
func Only(letter byte) Forms {
	var f Forms
	f[strings.IndexByte(formLetters, letter)] = 1
	return f
}

// Chance returns the chance that the form is one of letters. No letters mean any form.
func (f Forms) Chance(letters string) float64 {
	if letters == "" {
		return 1
	}
	sum := 0.0
	for i, chance := range f {
		if strings.IndexByte(letters, formLetters[i]) >= 0 {
			sum += chance
		}
	}
	return sum
}

// Forms returns the word's parts of speech out of context; all zero if unknown.
func (w Word) Forms() Forms {
	var f Forms
	for item := range strings.FieldsSeq(w.forms) {
		chance := 1.0
		if len(item) > 1 {
			chance = hundredths(item[1:])
		}
		f[strings.IndexByte(formLetters, item[0])] = chance
	}
	return f
}

// Form returns the letter of the word's likeliest part of speech, or "" if it is unknown.
func (w Word) Form() string { return w.forms[:min(1, len(w.forms))] }

// FormsBetween returns the word's parts of speech given its neighbours, by naive
// Bayes. A neighbour is a folded word, or "." for punctuation or the sentence's end.
func (w Word) FormsBetween(before, after string) Forms {
	f := w.Forms()
	f.weigh("<", before)
	f.weigh(">", after)
	sum := f.Chance(formLetters)
	for i := range f {
		if sum > 0 {
			f[i] /= sum
		}
	}
	return f
}

// weigh applies the evidence of a neighbour, or else of its commonest form.
func (f *Forms) weigh(side, neighbour string) {
	fields, ok := contexts.Find(side + neighbour)
	if !ok {
		w, _ := Find(neighbour)
		fields, _ = contexts.Find(side + "#" + cmp.Or(w.Form(), "n"))
	}
	var logRatios [len(f)]string
	rows.Split(fields, logRatios[:])
	for i, field := range logRatios {
		tenths, _ := strconv.Atoi(field)
		f[i] *= math.Exp(float64(tenths) / 10)
	}
}
