package wordtables

import (
	"fmt"
	"path/filepath"
	"strings"

	"reword/training/internal/dictionary"
	"reword/training/internal/textfile"
)

// verdicts are the underline scores that a label can set. With "learned" it only mends the swaps.
var verdicts = map[string]float64{"always": 0.95, "hard": 0.7, "technical": 0.7, "strict": 0.4, "quiet": 0, "term": 0, "learned": -1}

// label is a review of one word or phrase. docs/scores.md describes the file.
type label struct {
	text, verdict string
	class         dictionary.Class
	// only limits findings to the class.
	only         bool
	swaps, hints string
}

func (k *knowledge) readLabels(name string) ([]label, error) {
	path := filepath.Join(k.Labels, name)
	rows, err := textfile.Rows(path, 2)
	var labels []label
	for _, row := range rows[min(1, len(rows)):] { // the first names the columns
		row = append(row, "", "", "")
		l := label{text: row[0], verdict: row[1], swaps: row[3], hints: row[4]}
		class, only := strings.CutSuffix(row[2], "!")
		if _, ok := verdicts[l.verdict]; !ok || len(class) > 1 || !strings.Contains("nvar", class) {
			return nil, fmt.Errorf("%s: %q has an unknown verdict or class", path, l.text)
		}
		if l.class, l.only = k.likeliestClass(l.text), only; class != "" {
			l.class = dictionary.Class(class[0])
		}
		labels = append(labels, l)
	}
	return labels, err
}

func (k *knowledge) likeliestClass(text string) dictionary.Class {
	class, best := anyClass, k.Forms(text).Of("o")
	for _, r := range k.Readings(text) {
		if chance := k.Forms(text).Of(classForms[r.Class]); r.Text == text && chance > best {
			class, best = r.Class, chance
		}
	}
	return class
}

var classForms = map[dictionary.Class]string{dictionary.Noun: "ns", dictionary.Verb: "vzdpg", dictionary.Adjective: "a", dictionary.Adverb: "r"}

// apply lets the labels overrule what was learned.
func (k *knowledge) apply(labels []label, us units) {
	for _, u := range us {
		u.technical = u.technical || k.technical[u.text]
	}
	for _, l := range labels {
		u := us.at(l.text)
		if underline := verdicts[l.verdict]; underline >= 0 {
			u.underline, u.technical = underline, l.verdict == "technical"
			u.score = max(u.score, underline)
		}
		if l.swaps != "" && !u.reviewed {
			u.swaps, u.hints, u.reviewed = map[dictionary.Class][]string{}, nil, true
		}
		if l.swaps != "" && l.swaps != "-" {
			u.swaps[l.class] = strings.Split(l.swaps, "|")
			u.hints = append(u.hints, u.swaps[l.class]...)
		}
		if l.hints != "" {
			u.hints = append(u.hints, strings.Split(l.hints, "|")...)
		}
		if l.only {
			u.forms = classForms[l.class]
		}
		u.verbal = u.verbal || l.class == dictionary.Verb
		u.labelled = true
	}
}

// softwareWords returns the words that show a document to be about software:
// those that the software texts use far more than all others do, and the rarer labelled terms.
func (k *knowledge) softwareWords(labels []label) map[string]bool {
	const often, times, everydayZipf = 15, 12, 4.3
	lemmas := map[string]bool{}
	for word, uses := range k.texts[software].uses {
		elsewhere := 1e9 * (k.allTexts.uses[word] - uses + 1) / (k.allTexts.total - k.texts[software].total)
		if uses >= often && len(word) > 2 && k.texts[software].perBillion(word) >= times*elsewhere {
			lemmas[word] = true
		}
	}
	for _, l := range labels {
		lemmas[l.text] = l.verdict == "term" && (lemmas[l.text] || k.zipf(l.text) < everydayZipf && k.texts[formal].uses[l.text] < often)
	}
	words := map[string]bool{}
	for _, word := range k.vocabulary {
		marked, decided := lemmas[k.Lemma(word)]
		words[word] = marked || !decided && lemmas[word]
	}
	return words
}
