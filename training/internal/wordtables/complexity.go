package wordtables

import (
	"math"
	"strconv"
	"strings"

	"reword/training/internal/align"
	"reword/training/internal/dictionary"
	"reword/training/internal/ridge"
)

// wordFeatures describe a word by its frequencies, shape, grammar and senses.
func (k *knowledge) wordFeatures(word string) ridge.Features {
	return func(add func(string, float64)) {
		// Bands let a linear model follow a curve.
		banded := func(name string, value, width float64) {
			add(name, value)
			add(name+strconv.Itoa(int(math.Floor(value/width))), 0.5)
		}
		lemma, american := k.Lemma(word), k.American(word)
		web := math.Log10(k.listed(&k.web, word) + 10)
		spoken := math.Log10(max(k.listed(&k.subtitles, word), k.listed(&k.subtitles, lemma)) + 100)
		add("bias", 3)
		banded("web", web, 0.5)
		banded("spoken", spoken, 0.5)
		banded("lemma", k.lemmaZipf(word), 0.5)
		banded("bookish", web-spoken, 0.5)
		banded("letters", float64(min(len(lemma), 14))/3, 0.3)
		add("written letters", float64(min(len(word), 14))/3)
		for r := range registers {
			add("register"+strconv.Itoa(int(r)), max(k.texts[r].zipf(american), k.texts[r].zipf(lemma)))
		}
		add("name", k.nameShare(word))
		forms := k.Forms(word)
		for _, letters := range []string{"ns", "vzdpg", "a", "r", "o"} {
			add("form "+letters, forms.Of(letters))
			add("rare form "+letters, forms.Of(letters)*(5-min(5, k.lemmaZipf(word)))/2)
		}
		for n := 2; n <= 4 && n+2 <= len(lemma); n++ {
			add("ending "+lemma[len(lemma)-n:], 0.4)
			add("opening "+lemma[:n], 0.25)
		}
		if senses := k.senses(word); len(senses) > 0 {
			add("field"+strconv.Itoa(senses[0].Field), 1)
			add("senses", math.Log(float64(len(senses))))
			add("synonyms", math.Log(float64(len(senses[0].Synonyms))))
			add("commoner synonym", min(2, k.commonestSynonym(lemma, senses[0])-k.lemmaZipf(word))/2)
			if senses[0].Specialist {
				add("specialist", 1)
			}
			if senses[0].Casual {
				add("casual sense", 1)
			}
		}
	}
}

// senses returns the senses of a word's likeliest reading.
func (k *knowledge) senses(word string) []*dictionary.Sense {
	if readings := k.Readings(word); len(readings) > 0 {
		return k.Senses(readings[0].Lemma)
	}
	return nil
}

func (k *knowledge) commonestSynonym(lemma string, sense *dictionary.Sense) float64 {
	zipf := k.lemmaZipf(lemma)
	for _, synonym := range sense.Synonyms {
		if k.Listed(synonym) {
			zipf = max(zipf, k.zipf(synonym))
		}
	}
	return zipf
}

// wordModel gives a word's value: what was observed of it, drawn towards what its features predict.
type wordModel struct {
	k        *knowledge
	model    ridge.Model
	observed map[string]observation
	// prior is how many observations the prediction is worth.
	prior float64
}

type observation struct{ sum, count float64 }

func (k *knowledge) fitWords(observed map[string]observation, prior float64) *wordModel {
	const penalty = 8
	var data ridge.Data
	for _, word := range sortedKeys(observed) {
		if o := observed[word]; k.isWord(word) && o.count > 0 {
			data.Add(k.wordFeatures(word), o.sum/o.count, o.count/(o.count+prior))
		}
	}
	return &wordModel{k, data.Fit(penalty), observed, prior}
}

func (m *wordModel) predicted(word string) float64 {
	return clamp(m.model.Predict(m.k.wordFeatures(word)))
}

func (m *wordModel) value(word string) float64 {
	o, ok := m.observed[word]
	if !ok {
		o = m.observed[m.k.Lemma(word)]
	}
	return (o.sum + m.prior*m.predicted(word)) / (o.count + m.prior)
}

// fitRatings learns how hard readers rate a word, from 0 to 1.
func (k *knowledge) fitRatings() *wordModel {
	const name = "lexicon/word-complexity.tsv.gz"
	observed := map[string]observation{}
	for _, row := range k.rows(name, 2) {
		word := align.Fold(row[0])
		observed[word] = observation{observed[word].sum + (k.number(name, row[1])-1)/5, observed[word].count + 1}
	}
	return k.fitWords(observed, 1)
}

// fitCompLex learns the same from the CompLex corpus, whose readers saw each word in a sentence.
func (k *knowledge) fitCompLex() *wordModel {
	const name = "eval/cwi-complex.train.tsv.gz"
	observed := map[string]observation{}
	for _, row := range k.rows(name, 4) {
		if word := align.Fold(row[2]); !strings.Contains(word, " ") {
			observed[word] = observation{observed[word].sum + k.number(name, row[3]), observed[word].count + 1}
		}
	}
	return k.fitWords(observed, 2)
}

// fitRemovals learns how often editors take a word out.
func (k *knowledge) fitRemovals(fates ...align.Fates) *wordModel {
	observed := map[string]observation{}
	for _, corpus := range fates {
		for text, f := range corpus {
			if wordLike(text) && !strings.ContainsAny(text, " -") {
				o := observed[k.Lemma(text)]
				observed[k.Lemma(text)] = observation{o.sum + f.Removed, o.count + f.Uses + f.Added/2}
			}
		}
	}
	return k.fitWords(observed, 2)
}

// complexities returns each word's complexity: mostly how hard readers rate
// it, and partly how often editors remove it. A name is less complex.
func (k *knowledge) complexities(words []string, removals *wordModel) map[string]float64 {
	// Few words are rated above these.
	const hardestRating, hardestInSentence = 0.7, 0.6
	ratings, inSentences := k.fitRatings(), k.fitCompLex()
	scores := make(map[string]float64, len(words))
	for _, word := range words {
		if k.isWord(word) {
			score := 0.6*ratings.value(word)/hardestRating + 0.2*inSentences.value(word)/hardestInSentence + 0.2*removals.value(word)
			scores[word] = clamp(score) * (1 - k.nameShare(word)/2)
		}
	}
	return scores
}
