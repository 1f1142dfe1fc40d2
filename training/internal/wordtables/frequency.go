package wordtables

import (
	"math"
	"strings"
)

// listed returns a frequency list's rate for a word in its commoner spelling.
func (k *knowledge) listed(list *wordCounts, word string) float64 {
	return max(list.perBillion(k.American(word)), list.perBillion(k.British(word)))
}

// isWord is true of dictionary words and names, and of words that edited text uses often.
func (k *knowledge) isWord(word string) bool {
	const often = 5
	return k.Listed(word) || k.Name(word) || k.web.uses[word] > 0 || k.small.uses[word]+k.capital.uses[word] >= often
}

// zipf averages writing, speech and our own texts. No word is below 1.
func (k *knowledge) zipf(word string) float64 {
	zipf, ok := k.zipfs[word]
	if !ok {
		zipf = k.averageZipf(word)
		k.zipfs[word] = zipf
	}
	return zipf
}

func (k *knowledge) averageZipf(word string) float64 {
	if !k.isWord(word) {
		return 0
	}
	rate := k.allTexts.perBillion(k.American(word))
	if !strings.Contains(word, "'") { // the lists split contractions
		rate = (rate + 2*k.listed(&k.web, word) + k.listed(&k.subtitles, word)) / 4
	}
	return math.Log10(max(10, rate))
}

// lemmaZipf is the frequency of the commonest word with the same dictionary form.
func (k *knowledge) lemmaZipf(word string) float64 {
	lemma := k.Lemma(word)
	zipf := max(k.zipf(word), k.zipf(lemma))
	for _, form := range k.Inflections(lemma) {
		if k.Lemma(form) == lemma {
			zipf = max(zipf, k.zipf(form))
		}
	}
	return zipf
}

// rarestZipf is the lemmaZipf of a phrase's rarest word.
func (k *knowledge) rarestZipf(text string) float64 {
	zipf := math.Inf(1)
	for _, word := range plainWords(strings.Fields(text)) {
		zipf = min(zipf, k.lemmaZipf(word))
	}
	return zipf
}

// casual is the PMI of a word with informal text less its PMI with edited
// text. Smoothing draws it to 0 for a word seen a few times.
func (k *knowledge) casual(word string) float64 {
	word = k.American(word)
	return k.casualOf(func(r register) float64 { return k.texts[r].uses[word] })
}

func (k *knowledge) casualOf(uses func(register) float64) float64 {
	const smoothing = 2
	var found, size [2]float64
	for r, side := range []int{forum: 0, chat: 0, everyday: -1, formal: 1, guides: 1, software: 1} {
		if side >= 0 {
			found[side] += uses(register(r))
			size[side] += k.texts[r].total
		}
	}
	share := size[0] / (size[0] + size[1])
	return math.Log((found[0]/share + smoothing) / (found[1]/(1-share) + smoothing))
}

// nameShare is the share of a word's uses that are as a name.
func (k *knowledge) nameShare(word string) float64 {
	prior := 0.0
	switch {
	case !k.Listed(word):
		prior = 1
	case k.Name(word):
		prior = 0.4
	}
	word = k.American(word)
	return (k.capital.uses[word] + prior) / (k.capital.uses[word] + k.small.uses[word] + 1)
}
