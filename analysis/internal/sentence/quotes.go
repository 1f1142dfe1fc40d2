package sentence

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quotations returns the outermost quotations of one paragraph, in order.
// Apostrophes, inch marks and stray quotation marks start none.
func Quotations(text string) []Range {
	var found []Range
	double, single := -1, -1 // where the open quotation of each kind starts
	add := func(start, end int) {
		for len(found) > 0 && found[len(found)-1].End > start {
			start = min(start, found[len(found)-1].Start)
			found = found[:len(found)-1]
		}
		found = append(found, Range{start, end})
	}
	for i, r := range text {
		open := &double
		switch r {
		case '"', '“', '”', '„', '«', '»':
		case '\'', '‘', '’':
			open = &single
		default:
			continue
		}
		end := i + utf8.RuneLen(r)
		before, _ := utf8.DecodeLastRuneInString(text[:i])
		next, _ := utf8.DecodeRuneInString(text[end:])
		opens := r == '«' || r != '’' && r != '”' && r != '»' && !isWordPart(before) && next != ' ' && end < len(text) &&
			(*open < 0 || before == ' ')
		switch {
		case opens && (open == &double || !isElision(text[end:])):
			*open = i
		case *open >= 0 && (before != ' ' || r == '»' || r == '”') && (open == &double || !isWordPart(next)):
			add(*open, end)
			if single >= *open {
				single = -1
			}
			*open = -1
		}
	}
	if double == 0 { // a speech that goes on in the next paragraph
		add(0, len(text))
	}
	return found
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == object }

// isElision reports whether an apostrophe before rest stands for dropped letters: 'em, '90s.
func isElision(rest string) bool {
	if rest[0] >= '0' && rest[0] <= '9' {
		return true
	}
	if end := strings.IndexFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		rest = rest[:end]
	}
	switch strings.ToLower(rest) {
	case "em", "tis", "twas", "til", "till", "cause", "cos", "bout", "n", "s":
		return true
	}
	return false
}
