package sentence

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	stops     = ".!?…"
	wideStops = "。！？" // need no space after them
	closers   = `"')]”’»」』）`
	openers   = `"'([“‘«„¿¡`
	object    = '\uFFFC'
)

// Split returns the sentences of one paragraph, whose words are one space apart.
func Split(text string) []Range {
	var sentences []Range
	start := skip(text, 0, " ")
	for at := start; at < len(text); {
		n := strings.IndexFunc(text[at:], isStop)
		if n < 0 {
			break
		}
		stop := at + n
		marks := skip(text, stop, stops+wideStops)
		end := skip(text, marks, closers)
		at = end
		if !strings.ContainsAny(text[stop:marks], wideStops) {
			if end == len(text) || text[end] != ' ' {
				continue
			}
			end = skipSmileys(text, end)
			if end == len(text) || !isBoundary(text[start:stop], text[stop:marks], marks < at, text[end+1:]) {
				at = end
				continue
			}
		}
		sentences = append(sentences, Range{start, end})
		start = skip(text, end, " ")
		at = start
	}
	if end := len(strings.TrimRight(text, " ")); start < end {
		sentences = append(sentences, Range{start, end})
	}
	return sentences
}

func isStop(r rune) bool {
	return (r < 'A' || r >= '…') && r != ' ' && strings.ContainsRune(stops+wideStops, r)
}

func skip(text string, at int, set string) int {
	return len(text) - len(strings.TrimLeft(text[at:], set))
}

// skipSmileys keeps emoji and emoticons with the sentence that they follow.
func skipSmileys(text string, at int) int {
	for at < len(text) {
		token, _, _ := strings.Cut(text[at+1:], " ")
		emoticon := len(token) >= 2 && len(token) <= 4 && strings.ContainsRune(":;=", rune(token[0])) && strings.Trim(token[1:], "-()DPp/") == ""
		first, _ := utf8.DecodeRuneInString(token)
		emoji := first != object && first != utf8.RuneError && unicode.Is(unicode.So, first) && !strings.ContainsFunc(token, unicode.IsLetter)
		if !emoticon && !emoji {
			break
		}
		at += 1 + len(token)
	}
	return at
}

// isBoundary decides whether marks end the sentence before them. closed says
// that a quotation mark or a bracket follows them.
func isBoundary(before, marks string, closed bool, rest string) bool {
	next, _, _ := strings.Cut(rest, " ")
	bracketed := strings.HasPrefix(next, "(") || strings.HasPrefix(next, "[")
	next = strings.TrimLeft(next, openers)
	first, _ := utf8.DecodeRuneInString(next)
	space := strings.LastIndexByte(before, ' ')
	word := before[space+1:]
	if i := strings.LastIndexAny(word, openers+"/-–—"); i >= 0 && !strings.HasPrefix(word[i:], "'") && !strings.HasPrefix(word[i:], "’") {
		_, size := utf8.DecodeRuneInString(word[i:])
		word = word[i+size:]
	}

	switch {
	case before == "" || rest == "" || strings.ContainsRune(",;:.!?)", first):
		return false
	case (closed || bracketed) && unicode.IsLower(first): // "Stop!" he said.
		return false
	case strings.ContainsAny(marks, "!?"):
		return word != "Yahoo" && (word != "" || unicode.IsUpper(first))
	case marks != "." || word == "" && strings.HasSuffix(before, ". "): // an ellipsis
		return unicode.IsUpper(first) && (closed || !isPronounI(next))
	case closed:
		return true
	case space < 0 && len(before) <= 8 && strings.Trim(before, "0123456789.*#") == "": // 2. Mix well.
		return false
	}
	return endsAtFullStop(word, next, first)
}

func endsAtFullStop(word, next string, first rune) bool {
	switch abbreviationOf(word) {
	case neverLast:
		return false
	case beforeNumber:
		return !unicode.IsDigit(first) && first != '#'
	case beforeName:
		return isSentenceOpener(next)
	case oftenLast:
		return unicode.IsUpper(first) || first == object
	}
	return true
}

func isPronounI(word string) bool {
	return word == "I" || strings.HasPrefix(word, "I'") || strings.HasPrefix(word, "I’")
}
