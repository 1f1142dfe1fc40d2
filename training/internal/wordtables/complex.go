package wordtables

import (
	"slices"
	"strings"

	"reword/training/internal/dictionary"
)

// judgeComplex underlines what is hard, is usually replaced, and has something plainer.
func (k *knowledge) judgeComplex(us units, removals *wordModel) {
	guided := map[string][]string{}
	for _, text := range sortedKeys(k.plainer) {
		u := us.at(k.dictionaryForm(text))
		guided[u.text] = append(guided[u.text], k.plainer[text]...)
	}
	for _, word := range k.vocabulary {
		if k.Lemma(word) == word && k.Listed(word) {
			us.at(word)
		}
	}
	for _, u := range us {
		k.chooseSwaps(u, func(class dictionary.Class, swap string) bool {
			return slices.Contains(guided[u.text], swap) || slices.Contains(k.synonyms(u, class, 3), swap)
		})
		for _, swap := range guided[u.text] {
			if wordLike(swap) && !slices.Contains(u.hints, swap) {
				u.hints = append(u.hints, swap)
			}
		}
		if u.phrase() {
			k.judgeWordyPhrase(u, guided[u.text] != nil)
		} else {
			k.judgeHardWord(u, removals, guided[u.text] != nil)
		}
	}
}

func (k *knowledge) judgeHardWord(u *unit, removals *wordModel, guided bool) {
	u.score = k.complexity[u.text]
	if !k.Listed(u.text) || k.nameShare(u.text) > 0.5 {
		return
	}
	zipf := k.lemmaZipf(u.text)
	plainer := func(text string) bool { return k.rarestZipf(text) > zipf+0.3 }
	if len(u.hints) == 0 && len(k.Readings(u.text)) > 0 {
		for _, synonym := range k.synonyms(u, k.Readings(u.text)[0].Class, 1) {
			if k.Listed(synonym) && plainer(synonym) && k.zipf(synonym) > 3.5 && !slices.Contains(u.hints, synonym) {
				u.hints = append(u.hints, k.American(synonym))
			}
		}
	}
	u.hints = slices.DeleteFunc(u.hints, func(text string) bool { return !plainer(text) })
	for class, swaps := range u.swaps {
		u.swaps[class] = slices.DeleteFunc(swaps, func(text string) bool { return !plainer(text) })
	}
	replaced := removals.value(u.text)
	if guided {
		replaced += (1 - replaced) / 3
	}
	// Readers know a common word, however often editors change it.
	rare := sigmoid(4 * (4.3 - zipf))
	u.underline = clamp((replaced-0.35)/0.55) * rare
	if len(u.hints) == 0 && u.removed == 0 && k.Forms(u.text).Of("ns") > 0.5 {
		u.underline = 0 // a rare noun with nothing plainer names a thing
	}
	if k.casual(u.text) > 1 {
		u.underline = 0
	}
}

// judgeWordyPhrase underlines a phrase of plain words that editors keep shortening.
func (k *knowledge) judgeWordyPhrase(u *unit, guided bool) {
	prior := 0.2
	if guided {
		prior = 0.8
	}
	replaced := (u.removed + 2*prior) / (u.uses + u.added + 2)
	u.score = replaced
	shorter := slices.ContainsFunc(u.hints, func(hint string) bool { return strings.Count(hint, " ") < strings.Count(u.text, " ") })
	if shorter && (guided || u.swapped() >= 3 && u.swapped() >= u.uses/2) {
		u.underline = clamp((replaced - 0.35) / 0.55)
	}
}
