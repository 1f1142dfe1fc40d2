package lsp

import (
	"slices"
	"strings"
	"unicode"

	"reword/analysis"
)

// separate divides a sentence's edits, which are in order, into groups that a writer may take or leave.
func separate(source string, edits []analysis.Edit) [][]analysis.Edit {
	if entangled(source, edits) {
		return [][]analysis.Edit{edits}
	}
	var groups [][]analysis.Edit
	for i, e := range edits {
		// With only markup between them, two edits are one change, as in "an **odd**" to "a **rare**".
		if i == 0 || holdsProse(source[edits[i-1].End:e.Start]) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], e)
	}
	return groups
}

// holdsProse reports whether a whole word stands between two edits. Letters that touch
// markup, as in "\emph{" or "](address)", may be part of it.
func holdsProse(between string) bool {
	return slices.ContainsFunc(strings.Fields(between), func(field string) bool {
		return !strings.ContainsFunc(field, isMark) || strings.Count(between, " ") > 1
	})
}

// entangled reports whether half of the edits could lose or repeat something: a word
// moves from one to another, or several touch markup, brackets or quotation marks.
func entangled(source string, edits []analysis.Edit) bool {
	const shortWord = 3 // "the" and "of" come and go by chance
	marked := 0
	removedBy := map[string]int{}
	for i, e := range edits {
		old := source[e.Start:e.End]
		if strings.ContainsFunc(old+e.Text, isMark) {
			marked++
		}
		for _, word := range analysis.Words(old) {
			removedBy[strings.ToLower(word.Text)] = i
		}
	}
	for i, e := range edits {
		words := analysis.Words(e.Text)
		for _, word := range words {
			if from, ok := removedBy[strings.ToLower(word.Text)]; ok && from != i && (len(word.Text) > shortWord || len(words) == 1) {
				return true
			}
		}
	}
	return marked > 1
}

func isMark(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !unicode.IsSpace(r) && !strings.ContainsRune(".,;:!?'’-", r)
}
