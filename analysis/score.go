package analysis

import (
	"fmt"
	"math"
	"strings"

	"reword/analysis/internal/lexicon"
)

// Scores describe a sentence or a document.
type Scores struct {
	// Grade is the Flesch-Kincaid grade, and at least 0.
	Grade float64
	// Formality runs from -3, very informal, to 3, very formal.
	Formality float64
	Words     int
}

// Score returns the scores of a document and of each of its sentences. The
// document's scores leave out headings, unless it has nothing else.
func (c *Checker) Score(d *Document) (whole Scores, sentences []Scores) {
	var body, headings tally
	var r reading
	sentences = make([]Scores, len(d.Sentences))
	for i := range d.Sentences {
		c.read(&r, &d.Sentences[i])
		t := c.tally(&r)
		sentences[i] = t.scores()
		if r.Heading {
			headings.add(t)
		} else {
			body.add(t)
		}
	}
	if body.words == 0 {
		body = headings
	}
	return body.scores(), sentences
}

// ScoreSentence returns one sentence's scores.
func (c *Checker) ScoreSentence(s *Sentence) Scores {
	var r reading
	c.read(&r, s)
	return c.tally(&r).scores()
}

// tally holds sums over sentences. Formality is weighted by words.
type tally struct {
	sentences, words, syllables int
	formality                   float64
}

func (c *Checker) tally(r *reading) tally {
	const scale = 3
	formality := 0.0
	know := func(word string) WordFacts {
		v := c.vocable(word)
		return WordFacts{Zipf: v.Zipf, Complexity: v.Complexity, PMI: c.shipped[Informal].PMI(word), Casual: v.Casual, Form: v.Form()}
	}
	FormalityFeatures(r.Sentence, know, func(name string, value float64) {
		formality += value * lexicon.FormalityWeight(name)
	})
	t := r.size()
	t.formality = max(-scale, min(scale, formality)) * float64(t.words)
	return t
}

func (r *reading) size() tally {
	t := tally{sentences: min(1, len(r.Words)), words: len(r.Words)}
	for _, v := range r.vocables {
		t.syllables += v.syllables
	}
	return t
}

func (t *tally) add(other tally) {
	t.sentences += other.sentences
	t.words += other.words
	t.syllables += other.syllables
	t.formality += other.formality
}

func (t tally) scores() Scores {
	if t.words == 0 {
		return Scores{}
	}
	words := float64(t.words)
	grade := 0.39*words/float64(t.sentences) + 11.8*float64(t.syllables)/words - 15.59
	return Scores{Grade: max(0, grade), Formality: t.formality / words, Words: t.words}
}

func (p *policy) hardSentence(r *reading) (Finding, bool) {
	if len(r.Words) < p.words || p.Severity(RuleHardSentence) == SeverityOff {
		return Finding{}, false
	}
	s := r.size().scores()
	if s.Grade < p.grade || r.foreign() || !p.CheckQuotes && r.mostlyQuoted() || r.mostlyUnknown() {
		return Finding{}, false
	}
	return Finding{
		Rule: RuleHardSentence, Span: r.Span, Plain: r.Text, Score: math.Round(s.Grade*10) / 10,
		Message: fmt.Sprintf("This sentence is hard to read: %d words, grade %.0f. Try splitting it.", s.Words, s.Grade),
	}, true
}

func (r *reading) mostlyQuoted() bool {
	quoted := 0
	for _, w := range r.Words {
		if w.Quoted {
			quoted++
		}
	}
	return 2*quoted > len(r.Words)
}

// mostlyUnknown is true of lists of names or numbers, and of text in other scripts.
func (r *reading) mostlyUnknown() bool {
	english := 0
	for _, v := range r.vocables {
		if v.english {
			english++
		}
	}
	return 2*english < len(r.Words)
}

// countSyllables estimates a folded word's syllables from its runs of vowels.
func countSyllables(word string) int {
	total := 0
	for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '-' || r == ' ' }) {
		count, inVowel := 0, false
		for _, r := range part {
			vowel := isVowel(r)
			if vowel && !inVowel {
				count++
			}
			inVowel = vowel
		}
		if hasSilentE(part) {
			count--
		}
		total += max(1, count)
	}
	return max(1, total)
}

func isVowel(r rune) bool {
	switch r {
	case 'a', 'e', 'i', 'o', 'u', 'y':
		return true
	}
	return r > 'z' && strings.ContainsRune("àáâäèéêëíîïóôöúûü", r)
}

// hasSilentE is true of "make", "makes" and "walked", but not of "table", "boxes" or "wanted".
func hasSilentE(word string) bool {
	for _, ending := range [...]struct{ letters, voicedAfter string }{{"e", ""}, {"es", "cghsxz"}, {"ed", "dt"}} {
		stem, ok := strings.CutSuffix(word, ending.letters)
		if !ok || len(stem) < 2 {
			continue
		}
		last, previous := stem[len(stem)-1:], stem[len(stem)-2:len(stem)-1]
		syllabicL := last == "l" && !strings.Contains("aeiouyl", previous)
		return !syllabicL && !strings.Contains("aeiouy"+ending.voicedAfter, last)
	}
	return false
}
