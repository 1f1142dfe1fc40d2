package wordtables

import (
	"math"
	"slices"
	"strings"

	"reword/training/internal/align"
	"reword/training/internal/dictionary"
)

// strictOnly underlines for the plain audience or the formal tone alone.
const strictOnly = 0.35

// judgeInformal underlines what formal rewrites drop and edited text shuns.
func (k *knowledge) judgeInformal(us units) {
	for _, word := range k.vocabulary {
		if senses := k.senses(word); len(senses) > 0 && senses[0].Casual {
			us.at(k.Lemma(word))
		}
	}
	uses := k.usesByRegister(us)
	for _, u := range us {
		k.chooseSwaps(u, func(class dictionary.Class, swap string) bool { return slices.Contains(k.synonyms(u, class, 3), swap) })
		found := uses[u.text]
		casual := k.casualOf(func(r register) float64 { return found[r] })
		prior := 0.5 * sigmoid(casual-1)
		if senses := k.senses(u.text); len(senses) > 0 && !slices.ContainsFunc(senses, func(s *dictionary.Sense) bool { return !s.Casual }) {
			prior = 0.85
		}
		replaced := (u.removed + 2*prior) / (u.uses + 2*u.added + 2)
		u.score = (replaced + sigmoid(casual-1)) / 2
		// A word that edited text uses freely has a standard sense too.
		edited := found[formal] + found[guides] + found[software]
		shunned := sigmoid(2 * (casual - math.Log1p(edited)/2))
		if edited == 0 {
			shunned = 1
		}
		u.underline = clamp((replaced-0.35)/0.5) * shunned
		u.underline = min(u.underline, k.informalLimit(u, found[forum]+found[chat], prior > 0.5))
		if k.contraction(u.text) && u.removed >= 2 && replaced > 0.6 {
			u.underline = strictOnly
		} else if k.Listed(u.text) || u.phrase() {
			clear(u.swaps) // which sense was meant is unknown
		}
	}
}

func (k *knowledge) contraction(text string) bool {
	return strings.Contains(text, "'") && k.web.uses[text] > 0
}

// informalLimit is the highest underline that counts alone can justify.
func (k *knowledge) informalLimit(u *unit, informalUses float64, onlyCasualSenses bool) float64 {
	switch {
	case u.phrase(): // an idiom, if it was swapped whole
		if words := strings.Fields(u.text); len(words) >= 3 && u.swapped() >= 2 && k.rarestZipf(u.text) < 5 && !strings.Contains(u.text, "'") {
			return strictOnly
		}
		return 0
	case strings.Contains(u.text, "'") || len(u.text) < 3:
		return 0
	case !k.Listed(u.text): // a rare one is a slip of the keys
		if !k.Name(u.text) && u.removed >= 1 && u.removed+informalUses >= 4 {
			return unreviewedLimit
		}
		return 0
	case onlyCasualSenses && len(k.Readings(u.text)) == 1, onlyCasualSenses && u.removed > 0:
		return unreviewedLimit
	case u.removed >= 2 && k.lemmaZipf(u.text) < 4: // commoner words have standard senses too
		return strictOnly
	}
	return 0
}

// usesByRegister counts the units, in all their forms, in unpaired text.
func (k *knowledge) usesByRegister(us units) map[string][registers]float64 {
	owners := map[string]string{}
	for _, key := range sortedKeys(us) {
		for _, text := range k.spellings(us[key]) {
			owners[text] = key
		}
	}
	uses := map[string][registers]float64{}
	for r, sentences := range k.sentences {
		for _, tokens := range sentences {
			for phrase := range align.Phrases(tokens) {
				if key, ok := owners[phrase]; ok {
					found := uses[key]
					found[r]++
					uses[key] = found
				}
			}
		}
	}
	return uses
}
