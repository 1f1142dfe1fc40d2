package guard

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"reword/analysis"
	"reword/rewrite/internal/diff"
)

// contractionParts are what an apostrophe leaves on either side.
var contractionParts = set("s t d m ll re ve don doesn didn isn aren wasn weren hasn haven hadn shouldn wouldn couldn mustn needn")

// IsWord reports whether a rewrite may hold a lower-case run of letters and digits.
func (s *Source) IsWord(word string) bool {
	return analysis.Zipf(word) > 0 || contractionParts[word] || !strings.ContainsFunc(word, unicode.IsLetter) ||
		s.taughtOnly(word) || s.spells(word)
}

// taughtOnly reports whether a word comes from the training pairs and not from the dictionary.
func (s *Source) taughtOnly(word string) bool {
	return s.options.Taught != nil && analysis.Zipf(word) == 0 && s.options.Taught(word)
}

func runs(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !diff.IsWordPart(r) })
}

func (s *Source) spells(word string) bool { return slices.Contains(runs(s.raw), word) }

func (s *Source) nonWords(out text) error {
	for _, word := range runs(out.raw) {
		if !s.options.Foreign && !s.IsWord(word) {
			return fmt.Errorf("%q is not a word", word)
		}
	}
	return nil
}

// repeats counts the places where a word or a pair of words comes twice running, as in "use use" or "big and big".
func (t text) repeats() (n int) {
	w := t.lower
	for i := range w {
		twice := i >= 1 && w[i] == w[i-1] && (t.gapBefore(i) == " " || !functionWords[w[i]] && t.gapBefore(i) == ", ")
		joined := i >= 2 && w[i] == w[i-2] && (w[i-1] == "and" || w[i-1] == "or") && w[i] != "more" && w[i] != "less"
		pair := i >= 3 && w[i] == w[i-2] && w[i-1] == w[i-3] && t.gapBefore(i-1) != ". "
		if twice || joined || pair {
			n++
		}
	}
	return n
}

func (t text) gapBefore(i int) string {
	return t.raw[t.words[i-1].End:t.words[i].Start]
}

func (t text) runsOf(length int) map[string]int {
	counts := map[string]int{}
	for i := length; i <= len(t.lower); i++ {
		counts[strings.Join(t.lower[i-length:i], " ")]++
	}
	return counts
}

func (s *Source) repetition(out text) error {
	if out.repeats() > s.repeats() {
		return errors.New("a word is repeated")
	}
	const phraseLength = 5
	before := s.runsOf(phraseLength)
	for phrase, count := range out.runsOf(phraseLength) {
		if before[phrase] > 0 && count > before[phrase] {
			return fmt.Errorf("%q is repeated", phrase)
		}
	}
	return nil
}

func (s *Source) punctuation(out text) error {
	imbalance := func(t text) [3]int {
		n := func(mark string) int { return strings.Count(t.raw, mark) }
		return [3]int{n("(") - n(")"), n("[") - n("]"), n(`"`) % 2}
	}
	// A casual source may owe its stray bracket to a smiley.
	if got := imbalance(out); got != imbalance(s.text) && (got != [3]int{} || !s.options.Casual) {
		return errors.New("a bracket or a quotation mark is unpaired")
	}
	if strings.HasSuffix(s.raw, ".") && !s.options.Casual && diff.IsWordPart(lastRune(out.raw)) {
		return errors.New("the full stop is lost")
	}
	// Casual writing leaves question marks out, and exclaims with "!?".
	asked, asks := strings.Contains(s.raw, "?"), strings.Contains(out.raw, "?")
	loose := s.options.Casual && (!asked || strings.Contains(s.raw, "!?") || strings.Contains(s.raw, "?!"))
	if asked != asks && !loose {
		return errors.New("a question is lost or new")
	}
	return nil
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// signs keeps comparisons as they are, and a glossary's hints out of the text. In casual writing they are mostly smileys.
func (s *Source) signs(out text) error {
	for _, sign := range []string{"<", ">", "=", "|"} {
		if before, after := strings.Count(s.raw, sign), strings.Count(out.raw, sign); after > before || after < before && !s.options.Casual {
			return fmt.Errorf("the sign %s is lost or new", sign)
		}
	}
	return nil
}

var lets, allows = set("let lets letting"), set("allow allows allowed allowing permit permits permitted permitting enable enables enabled enabling")

// infinitive rejects "let" for "allow" unless a "to" goes with it. The model makes that swap so often that it no longer looks ahead.
func (s *Source) infinitive(out text) error {
	lost := s.beyond(out)
	swapped := slices.ContainsFunc(out.beyond(s.text), func(word string) bool { return lets[word] }) &&
		slices.ContainsFunc(lost, func(word string) bool { return allows[word] })
	if swapped && !slices.Contains(lost, "to") {
		return errors.New(`"let" does not fit what follows`)
	}
	return nil
}

// misfitArticles counts "a" before a vowel and "an" before a consonant, leaving out letters whose sound varies.
func (t text) misfitArticles() (n int) {
	for i := 1; i < len(t.words); i++ {
		next := t.words[i].Text
		vowel := strings.ContainsAny(next[:1], "aei") && !strings.HasPrefix(next, "eu") && !strings.HasPrefix(next, "ew")
		consonant := len(next) > 2 && next == t.lower[i] && strings.ContainsAny(next[:1], "bcdfgjklmnpqrstvwyz")
		if t.lower[i-1] == "a" && vowel || t.lower[i-1] == "an" && consonant {
			n++
		}
	}
	return n
}

func (s *Source) articles(out text) error {
	if out.misfitArticles() > s.misfitArticles() {
		return errors.New(`"a" or "an" does not fit the next word`)
	}
	return nil
}
