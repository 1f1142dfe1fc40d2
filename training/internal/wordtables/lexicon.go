package wordtables

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"reword/training/internal/dictionary"
)

// lexiconWords returns the words worth a row, sorted.
func (k *knowledge) lexiconWords() []string {
	const often = 3
	words := map[string]bool{}
	for _, word := range k.Words() {
		// Of the spelling lists' rarest words, keep those that WordNet explains.
		words[word] = k.zipf(word) > 1 || k.lemmaZipf(word) > 1.5 || k.Lemma(word) == word && len(k.senses(word)) > 0
	}
	for word := range k.web.uses {
		words[word] = true
	}
	for word, uses := range k.allTexts.uses {
		words[word] = words[word] || uses >= often
	}
	return slices.DeleteFunc(sortedKeys(words), func(word string) bool {
		possessive := strings.HasSuffix(word, "'s") && k.web.uses[word] == 0
		return !words[word] || !wordLike(word) || strings.ContainsAny(word, " -") || possessive
	})
}

// lexiconRow writes the columns that analysis/internal/lexicon reads.
func (k *knowledge) lexiconRow(word string) string {
	var lemmas []string
	for _, r := range k.Readings(word) {
		const plausible = 0.05
		if k.Forms(word).Of(string(r.Form)) >= plausible && !slices.Contains(lemmas, r.Text) {
			lemmas = append(lemmas, r.Text)
		}
	}
	if slices.Equal(lemmas, []string{word}) {
		lemmas = nil
	}
	var twin []string
	marks := ""
	if british := k.British(word); british != word {
		twin, marks = []string{british}, "A"
	} else if american := k.American(word); american != word {
		twin, marks = []string{american}, "B"
	}
	if !k.Listed(word) && k.Forms(word).Of(dictionary.FormLetters) > 0 {
		marks += "N"
	}
	if k.technical[word] {
		marks += "T"
	}
	if k.breaksArticleRule(word) {
		marks += "X"
	}
	inflections := slices.DeleteFunc(slices.Clone(k.Inflections(word)), func(form string) bool {
		return k.Forms(form).Commonest() == 'o' // "as" is no plural
	})
	return strings.TrimRight(strings.Join([]string{
		word, optional(k.zipf(word)), optional(k.complexity[word]), formsField(k.Forms(word)),
		relative(word, lemmas), relative(word, inflections), relative(word, twin), marks, optional(k.casual(word)),
	}, "\t"), "\t")
}

// breaksArticleRule is true where "a" goes before a vowel letter, or "an" before a consonant.
// A word never seen after an article follows the words that start as it does.
func (k *knowledge) breaksArticleRule(word string) bool {
	if k.articleVotes == nil {
		k.articleVotes = map[string]float64{}
		for vote, counts := range map[float64]wordCounts{1: k.afterAn, -1: k.afterA} {
			for seen, uses := range counts.uses {
				for n := 1; n <= len(seen)+1; n++ {
					k.articleVotes[(seen + " ")[:n]] += vote * uses
				}
			}
		}
	}
	if !k.Listed(word) || !strings.ContainsRune("euoh", rune(word[0])) {
		return false
	}
	for n := len(word) + 1; n > 0; n-- {
		if votes := k.articleVotes[(word + " ")[:n]]; math.Abs(votes) >= 2 {
			return (votes > 0) == (word[0] == 'h')
		}
	}
	return false
}

func hundredths(value float64) int { return int(math.Round(100 * value)) }

func optional(value float64) string {
	if hundredths(value) == 0 {
		return ""
	}
	return strconv.Itoa(hundredths(value))
}

// formsField lists forms with their chances in hundredths, likeliest first.
func formsField(forms dictionary.Forms) string {
	var items []string
	for {
		letter := forms.Commonest()
		i := strings.IndexByte(dictionary.FormLetters, letter)
		switch chance := hundredths(forms[i]); chance {
		case 0:
			return strings.Join(items, " ")
		case 100:
			return string(letter)
		default:
			items, forms[i] = append(items, fmt.Sprintf("%c%d", letter, chance)), 0
		}
	}
}

// relative writes each of others as the bytes to drop from word, and the ending to add.
func relative(word string, others []string) string {
	items := make([]string, len(others))
	for i, other := range others {
		shared := 0
		for shared < min(len(word), len(other)) && word[shared] == other[shared] {
			shared++
		}
		items[i] = other[shared:]
		if drop := len(word) - shared; drop > 0 || items[i] == "" {
			items[i] = strconv.Itoa(drop) + items[i]
		}
	}
	return strings.Join(items, " ")
}
