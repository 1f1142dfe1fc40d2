package model

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Constraint says what an output may not hold. It looks at text, so it holds for any split into pieces.
type Constraint struct {
	// Avoid lists words and phrases. A ban holds for whole words in any letter case: "use" does not ban "user".
	Avoid []string
	// IsWord, if set, must accept each run of letters and digits, given in lower case.
	IsWord func(word string) bool
}

func fold(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(text, "’", "'"))), " ")
}

func (c Constraint) folded() Constraint {
	avoid := make([]string, 0, len(c.Avoid))
	for _, phrase := range c.Avoid {
		if phrase = fold(phrase); phrase != "" {
			avoid = append(avoid, phrase)
		}
	}
	c.Avoid = avoid
	return c
}

// longest is the most words in a banned phrase of a folded constraint, and at least one.
func (c Constraint) longest() int {
	words := 1
	for _, phrase := range c.Avoid {
		words = max(words, strings.Count(phrase, " ")+1)
	}
	return words
}

func lastWords(text string, count int) string {
	start := len(text)
	for range count {
		start = max(strings.LastIndexByte(strings.TrimRight(text[:start], " "), ' '), 0)
	}
	return text[start:]
}

// Allows reports whether a whole text meets the constraint.
func (c Constraint) Allows(text string) bool { return c.folded().judge(text, true) != forbidden }

type verdict int

const (
	clean verdict = iota
	// atRisk text ends in the beginning, or the whole, of a banned word, and may yet grow into another word.
	atRisk
	forbidden
)

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// splitsWord reports whether offset lies between two characters of one word.
func splitsWord(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	after, _ := utf8.DecodeRuneInString(text[offset:])
	return inWord(before) && inWord(after)
}

// judge needs a folded constraint. Unless the text is complete, its last word may still grow.
func (c Constraint) judge(text string, complete bool) verdict {
	complete = complete || strings.HasSuffix(text, " ")
	text = fold(text)
	result := clean
	for start, r := range text {
		if r == ' ' || splitsWord(text, start) {
			continue
		}
		rest := text[start:]
		for _, phrase := range c.Avoid {
			if !complete && strings.HasPrefix(phrase, rest) {
				result = atRisk
			} else if strings.HasPrefix(rest, phrase) && !splitsWord(rest, len(phrase)) {
				return forbidden
			}
		}
		word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, inWord))]
		if c.IsWord != nil && word != "" && (complete || word != rest) && !c.IsWord(word) {
			return forbidden
		}
	}
	return result
}
