package guard

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// standsFor lists the words that may take the place of a number, or give way to it.
	standsFor = map[string]map[string]bool{
		"1":  set("one first once single"),
		"2":  set("second twice both couple pair half double"),
		"3":  set("third trio triple"),
		"4":  set("fourth quarter"),
		"5":  set("fifth"),
		"10": set("tenth decade"),
		"12": set("dozen"),
	}
	chatSpellings = map[string]string{"to": "2", "too": "2", "for": "4"}
)

var fiftyPercent = regexp.MustCompile(`(?i)(^|[ (])(50|fifty) ?(%|per ?cent\b)`)

// halving spells 50% as "half" if the other text does.
func (t text) halving(other text) text {
	if other.count["half"] <= t.count["half"] {
		return t
	}
	return read(fiftyPercent.ReplaceAllString(t.raw, "${1}half"))
}

func (t text) numbers(skip func(word string) bool) map[string]int {
	values := map[string]int{}
	for _, amount := range amounts(placeholder.ReplaceAllString(t.raw, " ")) {
		values[amount]++
	}
	for _, word := range t.lower {
		if strings.ContainsFunc(word, unicode.IsLetter) && strings.ContainsFunc(word, unicode.IsDigit) && skip(word) {
			for _, number := range figure.FindAllString(word, -1) { // the 8 of "gr8"
				values[number]--
			}
		}
	}
	return values
}

func (s *Source) numbers(out text) error {
	before, after := s.halving(out).numbers(s.targeted), out.halving(s.text).numbers(s.targeted)
	for _, word := range out.beyond(s.text) {
		if digit := chatSpellings[word]; s.options.Casual && before[digit] > after[digit] {
			before[digit]--
		}
	}
	unexplained := func(more, fewer map[string]int, replacements []string) (string, bool) {
		for value, count := range more {
			if count > fewer[value] && !slices.ContainsFunc(replacements, func(word string) bool { return standsFor[value][word] }) {
				return value, true
			}
		}
		return "", false
	}
	if value, ok := unexplained(before, after, out.beyond(s.text)); ok && !s.options.Cuts {
		return fmt.Errorf("the number %s is lost", value)
	}
	if value, ok := unexplained(after, before, s.beyond(out)); ok {
		return fmt.Errorf("the number %s is new", value)
	}
	return nil
}

// units matches the signs that change what a figure means, with their spellings in words.
var units = []struct {
	name    string
	pattern *regexp.Regexp
}{
	{"minus sign", regexp.MustCompile(`(^|[ (])(-|minus |negative )[$£€]?\d`)},
	{"percentage", regexp.MustCompile(`\d ?(%|per ?cent|pct)`)},
	{"dollar sign", regexp.MustCompile(`\$ ?\d|\d[a-z]? ?(\$|(\w+ )?(dollar|buck|grand|USD))`)},
	{"pound sign", regexp.MustCompile(`£ ?\d|\d[a-z]? ?(\w+ )?(pound|quid|lb|GBP)`)},
	{"euro sign", regexp.MustCompile(`€ ?\d|\d[a-z]? ?(€|(\w+ )?(euro|EUR))`)},
}

func (s *Source) units(out text) error {
	source, rewrite := s.halving(out).raw, out.halving(s.text).raw
	for _, unit := range units {
		before, after := len(unit.pattern.FindAllString(source, -1)), len(unit.pattern.FindAllString(rewrite, -1))
		cutWithItsFigure := s.options.Cuts && after < before && len(figure.FindAllString(out.raw, -1)) <= len(figure.FindAllString(s.raw, -1))-(before-after)
		if before != after && !cutWithItsFigure {
			return fmt.Errorf("a %s is lost or new", unit.name)
		}
	}
	return nil
}
