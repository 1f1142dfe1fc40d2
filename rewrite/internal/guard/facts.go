package guard

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"reword/analysis"
)

var (
	figure = regexp.MustCompile(`\d+(?:[.,:/]\d+)*`)
	// A figure with the signs that change what it means.
	signedFigure = regexp.MustCompile(`(?:(?:^|[ (])-|[$£€])\d[\d.,]*\d|(?:(?:^|[ (])-|[$£€])\d`)
	percentage   = regexp.MustCompile(`\d ?(%|per ?cent)`)
	spelled      = func() map[string]string {
		values := map[string]string{"hundred": "100", "thousand": "1000", "million": "million", "billion": "billion", "trillion": "trillion"}
		for i, word := range strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen") {
			values[word] = strconv.Itoa(i)
		}
		for i, word := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
			values[word] = strconv.Itoa(20 + 10*i)
		}
		delete(values, "one") // mostly a pronoun
		return values
	}()
	// standsFor lists the words that may take the place of a number, or give way to it.
	standsFor = map[string]map[string]bool{
		"1":  set("one first once single"),
		"2":  set("to too second twice both couple pair half double"),
		"3":  set("third trio triple"),
		"4":  set("for fourth quarter"),
		"5":  set("fifth"),
		"10": set("tenth decade"),
		"12": set("dozen"),
	}
)

func (t text) numbers(skip func(word string) bool) map[string]int {
	values := map[string]int{}
	bare := placeholder.ReplaceAllString(t.raw, " ")
	for _, number := range figure.FindAllString(bare, -1) {
		values[strings.ReplaceAll(number, ",", "")]++
	}
	for _, word := range t.lower {
		if value, ok := spelled[word]; ok {
			values[value]++
		} else if strings.ContainsFunc(word, unicode.IsLetter) && strings.ContainsFunc(word, unicode.IsDigit) && skip(word) {
			for _, number := range figure.FindAllString(word, -1) { // the 8 of "gr8"
				values[number]--
			}
		}
	}
	return values
}

func (s *Source) numbers(out text) error {
	before, after := s.text.numbers(s.targeted), out.numbers(s.targeted)
	unexplained := func(more, fewer map[string]int, replacements []string) (string, bool) {
		for value, count := range more {
			if count > fewer[value] && !slices.ContainsFunc(replacements, func(word string) bool { return standsFor[value][word] }) {
				return value, true
			}
		}
		return "", false
	}
	if value, ok := unexplained(before, after, out.beyond(s.text)); ok {
		return fmt.Errorf("the number %s is lost", value)
	}
	if value, ok := unexplained(after, before, s.beyond(out)); ok {
		return fmt.Errorf("the number %s is new", value)
	}
	for _, amount := range signedFigure.FindAllString(s.raw, -1) {
		if amount = strings.TrimLeft(amount, " ("); !strings.Contains(out.raw, amount) {
			return fmt.Errorf("the amount %s has changed", amount)
		}
	}
	if percentage.MatchString(s.raw) && !percentage.MatchString(out.raw) {
		return errors.New("a percentage is lost")
	}
	return nil
}

var clitic = regexp.MustCompile(`'(s|d|m|ll|re|ve)$`)

// Names returns the words of a text that look like names, in lower case.
func Names(raw string) []string { return read(raw).names() }

func (t text) names() (names []string) {
	for i, word := range t.words {
		first, size := utf8.DecodeRuneInString(word.Text)
		lower := clitic.ReplaceAllString(t.lower[i], "")
		switch {
		case lower == "i" || placeholder.MatchString(word.Text):
		case strings.ContainsFunc(word.Text[size:], unicode.IsUpper), // NASA, iPhone
			unicode.IsUpper(first) && (!t.startsSentence(i) || analysis.Zipf(lower) == 0):
			names = append(names, lower)
		}
	}
	return names
}

func (t text) startsSentence(i int) bool {
	before := strings.TrimRight(t.raw[:t.words[i].Start], ` "'([`)
	return i == 0 || before == "" || strings.ContainsAny(before[len(before)-1:], ".!?:")
}

// mentions allows for a possessive, and for an abbreviation written out: Jan, January.
func (t text) mentions(name string) bool {
	return slices.ContainsFunc(t.lower, func(word string) bool {
		word = clitic.ReplaceAllString(word, "")
		return word == name || strings.ReplaceAll(word, ".", "") == strings.ReplaceAll(name, ".", "") ||
			calendar[word] && len(name) >= 3 && strings.HasPrefix(word, name) ||
			calendar[name] && len(word) >= 3 && strings.HasPrefix(name, word)
	})
}

var calendar = set(`monday tuesday wednesday thursday friday saturday sunday
	january february march april june july august september october november december`)

func (s *Source) names(out text) error {
	for _, name := range s.text.names() {
		if !out.mentions(name) && !s.targeted(name) {
			return fmt.Errorf("the name %q is lost", name)
		}
	}
	for _, name := range out.names() {
		if !s.mentions(name) && !s.taughtOnly(name) {
			return fmt.Errorf("the name %q is new", name)
		}
	}
	if s.options.Casual {
		return nil // an unknown word is more often a misspelling than a term
	}
	for _, word := range s.beyond(out) {
		if analysis.Zipf(word) == 0 && strings.ContainsFunc(word, unicode.IsLetter) && !s.targeted(word) && !out.mentions(strings.TrimSuffix(word, "'s")) {
			return fmt.Errorf("the term %q is lost", word)
		}
	}
	return nil
}

var (
	male   = set("he him his himself he's he'll he'd hes")
	female = set("she her hers herself she's she'll she'd shes")
)

// people rejects a rewrite that brings in one gender's pronoun for the other's.
func (s *Source) people(out text) error {
	lost, added := s.beyond(out), out.beyond(s.text)
	among := func(words []string, pronouns map[string]bool) bool {
		return slices.ContainsFunc(words, func(word string) bool { return pronouns[word] })
	}
	if among(lost, male) && among(added, female) || among(lost, female) && among(added, male) {
		return errors.New("a pronoun changes gender")
	}
	return nil
}

var quotation = regexp.MustCompile(`"([^"]*?)[.,!?]?"`)

// quotations keeps other people's words as they are, unless the writer has asked about a word inside.
func (s *Source) quotations(out text) error {
	for _, match := range quotation.FindAllStringSubmatch(s.raw, -1) {
		quoted := read(match[1])
		if s.has(match[1]) && !out.has(match[1]) && !slices.ContainsFunc(s.options.Targets, quoted.has) {
			return fmt.Errorf("the quotation %q has changed", match[1])
		}
	}
	return nil
}
