package diff

import (
	"strings"
	"unicode/utf8"
)

// IsPlaceholder reports whether a word looks like X1, which stands for code or a link. It takes x1 too, which the model may capitalise.
func IsPlaceholder(word string) bool {
	return len(word) > 1 && (word[0] == 'X' || word[0] == 'x') && strings.Trim(word[1:], "0123456789") == ""
}

// Placeholders returns the words of text that look like placeholders.
func Placeholders(text string) (found []Range) {
	for at := 0; at < len(text); {
		end := len(text) - len(strings.TrimLeftFunc(text[at:], IsWordPart))
		if IsPlaceholder(text[at:end]) {
			found = append(found, Range{at, end})
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		at = max(end, at+size)
	}
	return found
}
