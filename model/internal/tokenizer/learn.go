package tokenizer

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"google.golang.org/protobuf/encoding/protowire"
)

// Learn finds up to size pieces by byte-pair encoding (Sennrich et al., 2016), and returns them as a spiece.model file.
// Every printable ASCII character is a piece, whether the texts have it or not.
func Learn(texts []string, size int) []byte {
	const rarest = 3
	counts, uses := map[string]int{}, map[string]int{spaceMark: 1}
	for _, text := range texts {
		for word := range strings.FieldsSeq(text) {
			counts[spaceMark+word]++
		}
	}
	for c := '!'; c <= '~'; c++ {
		uses[string(c)] = 1
	}
	words := map[string][]string{}
	for word, count := range counts {
		words[word] = strings.Split(word, "")
		for _, character := range words[word] {
			uses[character] += count
		}
	}
	for room := size - Unknown - 1 - len(uses); room > 0; room = size - Unknown - 1 - len(uses) {
		merges := commonestPairs(words, counts, min(room, len(uses)/8), rarest)
		if len(merges) == 0 {
			break
		}
		for pair, count := range merges {
			uses[pair[0]+pair[1]] += count
		}
		for word, parts := range words {
			for i := 0; i+1 < len(parts); i++ {
				if merges[[2]string{parts[i], parts[i+1]}] > 0 {
					parts = slices.Replace(parts, i, i+2, parts[i]+parts[i+1])
				}
			}
			words[word] = parts
		}
	}
	// A long piece must beat its parts, so frequency only breaks ties between splits of one length.
	pieces := slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(cmp.Compare(uses[b], uses[a]), cmp.Compare(a, b)) })
	return Write(pieces, func(piece string) float32 { return float32(math.Log(float64(uses[piece]))/100 - 1) })
}

// commonestPairs returns several merges at once, since counting again after each would take hours.
func commonestPairs(words map[string][]string, counts map[string]int, most, rarest int) map[[2]string]int {
	pairs := map[[2]string]int{}
	letters := func(part string) bool {
		return !strings.ContainsFunc(strings.TrimPrefix(part, spaceMark), func(r rune) bool { return !unicode.IsLetter(r) })
	}
	for word, parts := range words {
		for i := 1; i < len(parts); i++ {
			if letters(parts[i-1]) && letters(parts[i]) {
				pairs[[2]string{parts[i-1], parts[i]}] += counts[word]
			}
		}
	}
	maps.DeleteFunc(pairs, func(_ [2]string, count int) bool { return count < rarest })
	ranked := slices.SortedFunc(maps.Keys(pairs), func(a, b [2]string) int {
		return cmp.Or(cmp.Compare(pairs[b], pairs[a]), slices.Compare(a[:], b[:]))
	})
	for _, pair := range ranked[min(most, len(ranked)):] {
		delete(pairs, pair)
	}
	return pairs
}

// Write returns a spiece.model file with the padding, end and unknown pieces, then the given ones. It maps no characters.
func Write(pieces []string, score func(piece string) float32) []byte {
	field := func(message []byte, number protowire.Number, value []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(message, number, protowire.BytesType), value)
	}
	var file []byte
	add := func(text string, score float32, kind uint64) {
		piece := field(nil, pieceText, []byte(text))
		piece = protowire.AppendFixed32(protowire.AppendTag(piece, pieceScore, protowire.Fixed32Type), math.Float32bits(score))
		file = field(file, modelPiece, protowire.AppendVarint(protowire.AppendTag(piece, pieceKind, protowire.VarintType), kind))
	}
	add("<pad>", 0, controlPiece)
	add("</s>", 0, controlPiece)
	add("<unk>", 0, unknownPiece)
	for _, text := range pieces {
		add(text, score(text), normalPiece)
	}
	return field(file, modelNormalizer, nil)
}
