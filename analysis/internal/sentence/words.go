// Package sentence splits prose, already free of markup, into sentences and words.
package sentence

import (
	"strings"

	"github.com/blevesearch/segment"
)

// Range is a range of bytes in the text.
type Range struct{ Start, End int }

// Words returns the words and numbers of text, by Unicode's word boundaries.
func Words(text string) []Range {
	words := make([]Range, 0, strings.Count(text, " ")+1)
	tokens, kinds := [][]byte{}, []int{} // given nil, the segmenter makes room for a thousand
	for start := 0; start < len(text); {
		end := start
		for end < len(text) && text[end]|0x20 >= 'a' && text[end]|0x20 <= 'z' {
			end++
		}
		// Most words are bare ASCII letters, and the segmenter is far slower than this.
		if rest := text[end:]; end > start && endsWord(rest) {
			words = append(words, Range{start, end})
			start = end + 1
			continue
		}
		for end < len(text) && text[end] != ' ' {
			end++
		}
		if end > start {
			// It fails only on invalid UTF-8, and then gives the words up to there.
			tokens, kinds, _, _ = segment.SegmentWordsDirect([]byte(text[start:end]), tokens[:0], kinds[:0])
			for i, token := range tokens {
				if kinds[i] != segment.None {
					words = append(words, Range{start, start + len(token)})
				}
				start += len(token)
			}
		}
		start = end + 1
	}
	return words
}

func endsWord(rest string) bool {
	return rest == "" || rest == "." || rest[0] == ' ' || strings.HasPrefix(rest, ", ") || strings.HasPrefix(rest, ". ")
}
