package guard

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"reword/analysis"
)

var clitic = regexp.MustCompile(`'(s|d|m|ll|re|ve)$`)

// Fixed returns the words of a text that no rewrite should aim at, in lower case: names and placeholders.
func Fixed(raw string) []string {
	return append(read(raw).names(), placeholder.FindAllString(strings.ToLower(raw), -1)...)
}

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
		if !s.options.Cuts && !out.mentions(name) && !s.targeted(name) && !s.casualSpelling(name, out) {
			return fmt.Errorf("the name %q is lost", name)
		}
	}
	for _, name := range out.names() {
		if !s.mentions(name) && !s.taughtOnly(name) {
			return fmt.Errorf("the name %q is new", name)
		}
	}
	if s.options.Casual || s.options.Cuts {
		return nil // in casual text, an unknown word is more often a misspelling than a term
	}
	for _, word := range s.beyond(out) {
		if analysis.Zipf(word) == 0 && strings.ContainsFunc(word, unicode.IsLetter) && !s.targeted(word) && !out.mentions(strings.TrimSuffix(word, "'s")) {
			return fmt.Errorf("the term %q is lost", word)
		}
	}
	return nil
}

// casualSpelling reports whether what looks like a name is a shouted word, or a misspelt first word that out mends.
func (s *Source) casualSpelling(name string, out text) bool {
	const everyday, sharedLetters = 5, 5
	zipf, capitals := analysis.Zipf(name), s.count[name] == strings.Count(s.raw, strings.ToUpper(name))
	switch {
	case !s.options.Casual:
		return false
	case zipf > 0:
		return capitals && (zipf >= everyday || s.raw == strings.ToUpper(s.raw))
	}
	mended := out.lower[0]
	return name == s.lower[0] && min(len(name), len(mended)) > sharedLetters && name[:sharedLetters] == mended[:sharedLetters]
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
	quotations := quotation.FindAllStringSubmatch(s.raw, -1)
	if len(quotation.FindAllString(out.raw, -1)) < len(quotations) {
		return errors.New("quotation marks are lost")
	}
	for _, match := range quotations {
		quoted := read(match[1])
		if s.has(match[1]) && !out.has(match[1]) && !slices.ContainsFunc(s.options.Flagged, quoted.has) {
			return fmt.Errorf("the quotation %q has changed", match[1])
		}
	}
	return nil
}
