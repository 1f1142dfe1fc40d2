// Package splice shows a sentence to the model without its markup, and maps
// the model's answer back onto the document as small edits.
package splice

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"reword/analysis"
	"reword/rewrite/internal/diff"
)

// Masked is a sentence as the model reads it.
type Masked struct {
	// Text has straight quotes, "..." for an ellipsis, and X1, X2 and so on
	// for what the model must not touch or cannot spell.
	Text string

	document *analysis.Document
	sentence *analysis.Sentence
	style    style
	origin   []int // for each offset in Text, the offset in the sentence's text
	names    []string
	hidden   map[string]diff.Range // what each placeholder stands for, in the sentence's text
}

// plainMarks spells typographic marks as the model's corpus does.
var plainMarks = map[rune]string{'‘': "'", '’': "'", '“': `"`, '”': `"`, '…': "...", '\u2010': "-", '\u2011': "-"}

// Mask prepares one sentence of a document. known reports whether the model's vocabulary has a character.
func Mask(d *analysis.Document, sentence int, known func(r rune) bool) *Masked {
	s := &d.Sentences[sentence]
	m := &Masked{document: d, sentence: s, style: styleNear(d, sentence), hidden: map[string]diff.Range{}}
	unreadable := func(r rune) bool {
		if r == ' ' || plainMarks[r] != "" {
			return false
		}
		// The tokenizer would turn ² into 2 and ™ into TM.
		return string(r) == analysis.Object || !known(r) || !norm.NFKC.IsNormalString(string(r))
	}
	var text strings.Builder
	for at := 0; at < len(s.Text); {
		// A placeholder takes in the letters that touch it: "X1s" or "aX1" would not be recognised.
		end := len(s.Text) - len(strings.TrimLeftFunc(s.Text[at:], func(r rune) bool { return diff.IsWordPart(r) || unreadable(r) }))
		r, size := utf8.DecodeRuneInString(s.Text[at:])
		end = max(end, at+size)
		shown, step := s.Text[at:end], 1
		if strings.ContainsFunc(shown, unreadable) || diff.IsPlaceholder(shown) {
			shown, step = "X"+strconv.Itoa(len(m.names)+1), 0
			m.names = append(m.names, shown)
			m.hidden[shown] = diff.Range{Start: at, End: end}
		} else if plain := plainMarks[r]; plain != "" {
			shown, step = plain, 0
		}
		for i := range len(shown) {
			m.origin = append(m.origin, at+i*step)
		}
		text.WriteString(shown)
		at = end
	}
	m.origin = append(m.origin, len(s.Text))
	m.Text = text.String()
	return m
}

// Hidden returns the prose that placeholders stand for, such as a word with an emoji on it. Code and addresses are not prose.
func (m *Masked) Hidden() string {
	var hidden strings.Builder
	for _, name := range m.names {
		hidden.WriteString(m.hidden[name].Of(m.sentence.Text) + analysis.Object)
	}
	return hidden.String()
}
