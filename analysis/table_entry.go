package analysis

import (
	"fmt"
	"strconv"
	"strings"

	"reword/analysis/internal/rows"
)

// Entry is a table's row for one word or phrase.
//
// Forms are parts of speech, a letter each: n and s for singular and plural
// nouns; v, z, d, p and g for a verb's base, -s, past, participle and -ing
// forms; a adjective; r adverb; o other. No letters stand for any form.
type Entry struct {
	// Text is in lower case, with straight apostrophes and single spaces.
	Text string
	// Source and Target count a word's uses on each side of the corpus.
	Source, Target int
	// Underline, from 0 to 1, is how much the text deserves a finding.
	Underline float64
	// Score, from 0 to 1, is how complex or informal the text is.
	Score float64
	// Forms limits findings to these parts of speech.
	Forms string
	// Technical marks text that is a term of art in technical documents.
	Technical bool
	// Swaps can replace the text as they stand, best first.
	Swaps []Swap
	// Hints are better words that may need the sentence to change around them.
	Hints []string
}

// Swap is a replacement that fits where the replaced text has one of Forms.
type Swap struct{ Text, Forms string }

const technicalMark = "technical"

func (e Entry) row() string {
	swaps := make([]string, len(e.Swaps))
	for i, s := range e.Swaps {
		swaps[i] = strings.TrimSuffix(s.Text+"/"+s.Forms, "/")
	}
	technical := ""
	if e.Technical {
		technical = technicalMark
	}
	row := strings.Join([]string{
		e.Text, strconv.Itoa(e.Source), strconv.Itoa(e.Target), formatShare(e.Underline), formatShare(e.Score),
		e.Forms, technical, strings.Join(swaps, "|"), strings.Join(e.Hints, "|"),
	}, "\t")
	return strings.TrimRight(row, "\t") + "\n"
}

func formatShare(share float64) string {
	if share == 0 {
		return ""
	}
	return strconv.FormatFloat(share, 'f', 2, 64)
}

func parseEntry(key, fields string) (Entry, error) {
	var c [8]string
	rows.Split(fields, c[:])
	e := Entry{Text: key, Forms: c[4], Technical: c[5] == technicalMark}
	for i, count := range []*int{&e.Source, &e.Target} {
		n, err := strconv.Atoi(c[i])
		if err != nil || n < 0 {
			return Entry{}, fmt.Errorf("%q is not a count", c[i])
		}
		*count = n
	}
	for i, share := range []*float64{&e.Underline, &e.Score} {
		if text := c[2+i]; text != "" {
			n, err := strconv.ParseFloat(text, 64)
			if inRange := n >= 0 && n <= 1; err != nil || !inRange {
				return Entry{}, fmt.Errorf("%q is not a score from 0 to 1", text)
			}
			*share = n
		}
	}
	for _, swap := range splitList(c[6]) {
		if text, forms, _ := strings.Cut(swap, "/"); strings.TrimSpace(text) != "" {
			e.Swaps = append(e.Swaps, Swap{text, forms})
		}
	}
	e.Hints = splitList(c[7])
	return e, nil
}

// hasUnderline spares the parsing of most rows.
func hasUnderline(fields string) bool {
	var c [3]string
	rows.Split(fields, c[:])
	return c[2] != ""
}

func splitList(list string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(list, "|")
}
