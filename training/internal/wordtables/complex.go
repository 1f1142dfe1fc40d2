package wordtables

import (
	"regexp"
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
		class := k.Readings(u.text)[0].Class
		for _, synonym := range k.synonyms(u, class, 1) {
			// The synonym must mean this first of all: "fast" is no help with "dissolute".
			mutual := slices.Contains(k.synonyms(&unit{text: synonym}, class, 1), u.text) || k.headOf(u.text, class, synonym)
			if mutual && k.Listed(synonym) && plainer(synonym) && k.zipf(synonym) > 3.5 && !slices.Contains(u.hints, synonym) {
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
	rare := sigmoid(4 * (3.65 - k.familiarity(u.text)))
	u.underline = unreviewedLimit * clamp((replaced-0.4)/0.5) * rare
	if u.removed == 0 { // no editor has shown that it can go
		u.underline *= k.chanceOfPlainer(u)
		u.technical = true
	}
	if len(u.hints) == 0 && zipf >= obscureZipf { // a finding would leave the writer guessing
		u.underline = min(u.underline, strictOnly)
	}
	if k.casual(u.text) > 0.7 {
		u.underline = 0
	}
}

// headOf reports whether the first sense of an adjective is a kind of the first sense of another.
func (k *knowledge) headOf(word string, class dictionary.Class, other string) bool {
	own, others := k.Senses(dictionary.Lemma{Text: word, Class: class}), k.Senses(dictionary.Lemma{Text: other, Class: class})
	return len(own) > 0 && len(others) > 0 && slices.Contains(own[0].Similar, others[0])
}

// Below obscureZipf, most readers lack a word, so that any rewording helps.
const obscureZipf = 2.55

// unreviewedLimit leaves the checker's highest level of certainty to the labels.
const unreviewedLimit = 0.88

// chanceOfPlainer is low for what WordNet shows to be a term of art or a kind of thing.
func (k *knowledge) chanceOfPlainer(u *unit) float64 {
	senses := k.senses(u.text)
	switch {
	case len(senses) == 0 || senses[0].Specialist || senses[0].Casual || !abstractFields[senses[0].Field]:
		return 0
	case k.texts[formal].uses[u.text]+k.texts[software].uses[u.text] > 5: // textbooks need it
		return 0.5
	case !bookish(u.text): // "haywire" and "sooty" are rare, not pompous
		return 0.5
	}
	return 0.85
}

var bookish = regexp.MustCompile(`^.{4,}(ous|[ae]n(t|ce|cy)|at(e|ory)|[ai]l|ive|ic|ity|tude|ify|id|ary|ible)(ly)?$`).MatchString

// abstractFields are WordNet's fields of general adjectives and adverbs; of nouns
// for qualities and feelings; and of verbs for change, thought, speech, feeling and society.
var abstractFields = map[int]bool{0: true, 2: true, 7: true, 12: true, 30: true, 31: true, 32: true, 37: true, 40: true, 41: true, 42: true}

var (
	clearPrefixes = []string{"un", "re", "non", "pre", "mis", "over", "under", "out", "in", "im", "dis", "de", "co", "sub", "inter"}
	clearEndings  = []string{"ly", "ally", "ness", "able", "ably", "less", "ful", "ish", "y", "er", "or", "ment", "ing", "ed", "al", "ive", "ion", "ation", "ity", "ize", "ic", "ous"}
)

// extendToDerived underlines a rare word that is plainly made from an underlined one,
// such as "unpropitious", unless editors have been seen to keep it.
func (k *knowledge) extendToDerived(us units) {
	const derivedUnderline, rareZipf = 0.55, 3.3
	var derived []*unit
	for _, u := range us {
		if u.labelled || u.phrase() || u.underline >= derivedUnderline || u.removed < u.uses || k.lemmaZipf(u.text) > rareZipf {
			continue
		}
		for _, affix := range [][2]string{{"un", ""}, {"in", ""}, {"im", ""}, {"ir", ""}, {"", "ly"}, {"", "ness"}} {
			stem := us[strings.TrimSuffix(strings.TrimPrefix(u.text, affix[0]), affix[1])]
			if stem != nil && stem.underline > derivedUnderline && !stem.technical && k.Forms(stem.text).Of("a") > 0.5 {
				derived = append(derived, u)
			}
		}
	}
	for _, u := range derived {
		u.underline, u.technical = derivedUnderline, false
	}
}

// familiarity is a word's frequency, or nearly that of the commoner word that it is plainly made from.
func (k *knowledge) familiarity(word string) float64 {
	const step, shortestStem = 0.5, 4
	var stems []string
	for _, prefix := range clearPrefixes {
		if stem, ok := strings.CutPrefix(word, prefix); ok {
			stems = append(stems, stem)
		}
	}
	for _, ending := range clearEndings {
		if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) > 2 {
			stems = append(stems, stem, stem+"e", strings.TrimSuffix(stem, "i")+"y", stem+"le")
		}
	}
	zipf := k.lemmaZipf(word)
	for _, stem := range stems {
		if len(stem) >= shortestStem && len(stem) < len(word) && k.Listed(stem) {
			zipf = max(zipf, k.familiarity(stem)-step)
		}
	}
	return zipf
}

// judgeWordyPhrase underlines a phrase of plain words that editors and a plain-language guide both reject.
func (k *knowledge) judgeWordyPhrase(u *unit, guided bool) {
	replaced := (u.removed + 1) / (u.uses + u.added + 2)
	u.score = replaced
	clear(u.swaps) // alignment cuts phrases in the wrong places too often
	if guided && len(u.hints) > 0 && replaced > 0.6 {
		u.underline = strictOnly
	}
}
