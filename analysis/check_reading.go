package analysis

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"reword/analysis/internal/lexicon"
)

// reading is a sentence with its words looked up.
type reading struct {
	*Sentence
	vocables []*vocable
	look
	// seen holds the words of earlier sentences as they were spelt, even those that the checker does not keep.
	seen map[string]*vocable
}

// look is how a sentence is typed. It is noted once, since a sentence may be very long.
type look struct {
	shouted bool // all in capitals
	titled  bool // a heading in title case
	curly   bool // with curly apostrophes
}

// read fills r, reusing its memory.
func (c *Checker) read(r *reading, s *Sentence) {
	const mostSeen = 50_000
	r.Sentence, r.vocables = s, r.vocables[:0]
	r.look = look{s.isShouted(), s.isTitled(), strings.Contains(s.Text, "’")}
	if r.seen == nil || len(r.seen) > mostSeen {
		r.seen = map[string]*vocable{}
	}
	for _, w := range s.Words {
		v := r.seen[w.Text]
		if v == nil {
			v = c.vocable(w.Text)
			r.seen[w.Text] = v
		}
		r.vocables = append(r.vocables, v)
	}
}

// gap returns the text between word i and the word before it. Either may lie past an end.
func (s *Sentence) gap(i int) string {
	from, to := 0, len(s.Text)
	if i > 0 {
		from = s.Words[i-1].At + len(s.Words[i-1].Text)
	}
	if i < len(s.Words) {
		to = s.Words[i].At
	}
	return s.Text[from:to]
}

// joined reports whether only a space lies between word i and the word before it.
func (s *Sentence) joined(i int) bool {
	return i > 0 && i < len(s.Words) && s.gap(i) == " "
}

// spells reports whether the words from i on are the listed ones, parted in the same way.
func (r *reading) spells(i int, l *listing) bool {
	at := 0
	for n, word := range l.words {
		if i+n == len(r.Words) || r.vocables[i+n].key != word || n > 0 && r.gap(i+n) != l.Text[at-1:at] {
			return false
		}
		at += len(word) + 1
	}
	return true
}

// before returns the folded word before word i, or "." if there is punctuation or nothing.
func (r *reading) before(i int) string {
	if r.joined(i) {
		return r.vocables[i-1].key
	}
	return "."
}

// after is the counterpart of before. Inline code reads as a noun.
func (r *reading) after(i int) string {
	switch {
	case r.joined(i + 1):
		return r.vocables[i+1].key
	case strings.HasPrefix(r.gap(i+1), " \uFFFC"):
		return "something"
	}
	return "."
}

// forms returns the parts of speech of word i. An adverb before a verb says
// little ("has also begun"), so the word before it speaks instead.
func (r *reading) forms(i int) lexicon.Forms {
	const mostly = 0.8
	word, at := r.vocables[i], i
	if r.joined(i) && r.vocables[i-1].Forms().Chance("r") > mostly && word.Forms().Chance("dp") > mostly {
		at--
	}
	return word.FormsBetween(r.before(at), r.after(i))
}

// counted reports whether a number comes just before word i.
func (r *reading) counted(i int) bool {
	before := r.before(i)
	return before[0] >= '0' && before[0] <= '9' ||
		among(before, "two three four five six seven eight nine ten hundred thousand million billion metric several")
}

// standsFree reports whether words i to j-1 are no part of a compound, a path, a flag or a call.
func (r *reading) standsFree(i, j int) bool {
	left, right := r.gap(i), r.gap(j)
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	switch {
	case strings.HasSuffix(left, "--") && i > 0 && !strings.Contains(left, " "): // a typed dash
	case strings.HasSuffix(left, ".."):
	case strings.ContainsRune("-‐‑/\\_.@#$%=<&\uFFFC", last), strings.HasSuffix(left, "::"):
		return false
	}
	return strings.HasPrefix(right, "--") ||
		!strings.ContainsRune("-‐‑/\\_@=([\uFFFC", first) && !strings.HasPrefix(right, "::")
}

// foreign reports whether the sentence seems to be in another language.
func (r *reading) foreign() bool {
	english, other := 0, 0
	for i, v := range r.vocables {
		first, _ := utf8.DecodeRuneInString(r.Words[i].Text)
		switch {
		case !unicode.Is(unicode.Latin, first):
		case v.english:
			english++
		case !unicode.IsUpper(first) && v.Casual <= 0 && !v.technical:
			other++
		}
	}
	return other >= 2 && 3*other >= 2*english
}

// letterCase is how a word is capitalised.
type letterCase int

const (
	lowerCase letterCase = iota
	capitalised
	allCapitals
	mixedCase
)

func caseOf(word string) letterCase {
	upper, lower := 0, 0
	for _, r := range word {
		if unicode.IsUpper(r) {
			upper++
		} else if unicode.IsLower(r) {
			lower++
		}
	}
	first, _ := utf8.DecodeRuneInString(word)
	switch {
	case upper == 0:
		return lowerCase
	case upper == 1 && unicode.IsUpper(first):
		return capitalised
	case lower == 0:
		return allCapitals
	}
	return mixedCase
}

// opens reports whether word i is where any word would have a capital.
func (s *Sentence) opens(i int) bool {
	return i == 0 || strings.ContainsAny(s.gap(i), ":\"“‘")
}

func (s *Sentence) isShouted() bool {
	return len(s.Words) > 1 && !strings.ContainsFunc(s.Text, unicode.IsLower)
}

func (s *Sentence) isTitled() bool {
	const minorWord = 4
	if !s.Heading {
		return false
	}
	for _, w := range s.Words {
		if first, _ := utf8.DecodeRuneInString(w.Text); len(w.Text) > minorWord && unicode.IsLower(first) {
			return false
		}
	}
	return true
}
