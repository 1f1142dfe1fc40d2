// Package diff compares two versions of a sentence word by word.
package diff

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Range is a range of bytes in a string.
type Range struct{ Start, End int }

// Of returns the part of s that the range covers.
func (r Range) Of(s string) string { return s[r.Start:r.End] }

// Change says that the Old range of one string is the New range of the other. Either may be empty.
type Change struct{ Old, New Range }

// maxCells bounds the table of the comparison: about 1,000 tokens a side.
const maxCells = 1 << 20

// Tokens returns the words, numbers and punctuation marks of s. "don't",
// "3.5", "1,000", "..." and "--" are one token each; spaces are none.
func Tokens(s string) []Range {
	var tokens []Range
	for start := 0; start < len(s); {
		r, size := utf8.DecodeRuneInString(s[start:])
		end := start + size
		switch {
		case IsWordPart(r):
			end = wordEnd(s, start)
		case r == '.' || r == '-':
			end = len(s) - len(strings.TrimLeft(s[start:], string(r)))
		}
		if !unicode.IsSpace(r) {
			tokens = append(tokens, Range{start, end})
		}
		start = end
	}
	return tokens
}

// IsWordPart reports whether r is a letter, a digit or a combining mark.
func IsWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func wordEnd(s string, start int) int {
	var before rune
	for i, r := range s[start:] {
		if !IsWordPart(r) {
			next, _ := utf8.DecodeRuneInString(s[min(len(s), start+i+utf8.RuneLen(r)):])
			apostrophe := (r == '\'' || r == '’') && unicode.IsLetter(before) && unicode.IsLetter(next)
			inNumber := (r == '.' || r == ',') && unicode.IsDigit(runeAt(s, start)) && unicode.IsDigit(before) && unicode.IsDigit(next)
			if !apostrophe && !inNumber {
				return start + i
			}
		}
		before = r
	}
	return len(s)
}

// Changes returns what turns a into b, in order. At least one unchanged token
// parts any two changes, and each carries its own spaces, so any of them can
// be made without the others.
func Changes(a, b string) []Change {
	var changes []Change
	var done Change // the last pair of equal tokens
	end := Change{Range{len(a), len(a)}, Range{len(b), len(b)}}
	for _, same := range append(commonTokens(a, b), end) {
		c := Change{Range{done.Old.End, same.Old.Start}, Range{done.New.End, same.New.Start}}
		if c.Old.Of(a) != c.New.Of(b) {
			changes = append(changes, withoutSharedSpaces(a, b, c))
		}
		done = same
	}
	return changes
}

func withoutSharedSpaces(a, b string, c Change) Change {
	if strings.HasPrefix(c.Old.Of(a), " ") && strings.HasPrefix(c.New.Of(b), " ") {
		c.Old.Start++
		c.New.Start++
	}
	if strings.HasSuffix(c.Old.Of(a), " ") && strings.HasSuffix(c.New.Of(b), " ") {
		c.Old.End--
		c.New.End--
	}
	return c
}

// commonTokens returns the common subsequence of greatest weight. A word
// weighs more than a mark, and a long word more than a short one.
func commonTokens(a, b string) []Change {
	as, bs := Tokens(a), Tokens(b)
	width := len(bs) + 1
	if (len(as)+1)*width > maxCells {
		return nil
	}
	weight := func(i, j int) int {
		token := as[i].Of(a)
		if token != bs[j].Of(b) {
			return 0
		}
		if !IsWordPart(runeAt(token, 0)) {
			return 1
		}
		return 2 + min(4, len(token))
	}
	best := make([]int, (len(as)+1)*width) // for as[i:] and bs[j:]
	for i := len(as) - 1; i >= 0; i-- {
		for j := len(bs) - 1; j >= 0; j-- {
			at := i*width + j
			best[at] = max(best[at+1], best[at+width], best[at+width+1]+weight(i, j))
		}
	}
	var common []Change
	for i, j := 0, 0; i < len(as) && j < len(bs); {
		switch at, w := i*width+j, weight(i, j); {
		case w > 0 && best[at] == best[at+width+1]+w:
			common = append(common, Change{as[i], bs[j]})
			i, j = i+1, j+1
		case best[at] == best[at+width]:
			i++
		default:
			j++
		}
	}
	return common
}

func runeAt(s string, at int) rune {
	r, _ := utf8.DecodeRuneInString(s[at:])
	return r
}

// Apply returns a with some of the changes from Changes(a, b) made. They must be in order.
func Apply(a, b string, changes []Change) string {
	var out strings.Builder
	at := 0
	for _, c := range changes {
		out.WriteString(a[at:c.Old.Start])
		out.WriteString(c.New.Of(b))
		at = c.Old.End
	}
	out.WriteString(a[at:])
	return out.String()
}
