// Package guard rejects rewrites that show a sign of changed meaning or broken text. It never proposes any.
package guard

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"reword/analysis"
)

// Source is a masked sentence, ready to be compared with its rewrites.
type Source struct {
	text
	options Options
}

// Options say what a rewrite is meant to change.
type Options struct {
	// Flagged words and phrases were underlined or banned, and Typical ones are typical of the style to leave.
	// Both are meant to go, even if they look like names or numbers.
	Flagged, Typical []string
	// Wordy phrases may lose words with nothing in their place.
	Wordy []string
	// Casual sources have misspellings, shouting and loose punctuation, which a rewrite may mend.
	Casual bool
	// Reordered rewrites may move phrases about, so only a large omission shows.
	Reordered bool
	// Cuts lets a rewrite leave out detail, with its names and numbers, but no condition.
	Cuts bool
	// Foreign rewrites are not the model's, and may hold words that the dictionary lacks.
	Foreign bool
	// Taught reports whether the training pairs use a word that the dictionary lacks. It may be nil.
	Taught func(word string) bool
}

// New prepares a source.
func New(source string, options Options) *Source { return &Source{read(source), options} }

// Check returns the first reason to reject a rewrite, or nil.
func (s *Source) Check(rewrite string) error {
	out := read(rewrite)
	if len(out.words) == 0 {
		return errors.New("no words are left")
	}
	return firstFault(out, s.form, s.numbers, s.units, s.names, s.negation, s.quotations, s.people, s.omission, s.invention)
}

// CheckForm is the part of Check that looks for broken text, and not for a change of meaning.
func (s *Source) CheckForm(rewrite string) error { return s.form(read(rewrite)) }

func (s *Source) form(out text) error {
	return firstFault(out, s.placeholders, s.nonWords, s.repetition, s.punctuation, s.signs, s.articles, s.infinitive)
}

func firstFault(out text, checks ...func(text) error) error {
	for _, check := range checks {
		if err := check(out); err != nil {
			return err
		}
	}
	return nil
}

type text struct {
	raw   string
	words []analysis.Word
	lower []string
	count map[string]int
}

func read(raw string) text {
	t := text{raw: raw, words: analysis.Words(raw), count: map[string]int{}}
	for _, word := range t.words {
		lower := strings.ToLower(word.Text)
		t.lower = append(t.lower, lower)
		t.count[lower]++
	}
	return t
}

func (t text) has(phrase string) bool {
	words := read(phrase).lower
	return len(words) > 0 && strings.Contains(" "+strings.Join(t.lower, " ")+" ", " "+strings.Join(words, " ")+" ")
}

// beyond lists the words that t has more often than other, once for each extra use.
func (t text) beyond(other text) (extra []string) {
	seen := map[string]int{}
	for _, word := range t.lower {
		if seen[word]++; seen[word] > other.count[word] {
			extra = append(extra, word)
		}
	}
	return extra
}

func (s *Source) targeted(word string) bool {
	return mentioned(s.options.Flagged, word) || slices.Contains(s.options.Typical, word)
}

func mentioned(phrases []string, word string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return read(phrase).count[word] > 0 })
}

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

var placeholder = regexp.MustCompile(`\b[Xx]\d+\b`)

func (s *Source) placeholders(out text) error {
	sorted := func(t text) []string { return slices.Sorted(slices.Values(placeholder.FindAllString(t.raw, -1))) }
	if !slices.Equal(sorted(s.text), sorted(out)) {
		return errors.New("code or a link is lost or repeated")
	}
	return nil
}
