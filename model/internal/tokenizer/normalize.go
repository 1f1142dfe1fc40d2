package tokenizer

import (
	"encoding/binary"
	"errors"
	"strings"
	"unicode/utf8"
)

// A normalizer applies a model's precompiled_charsmap: a double-array trie (in
// the darts-clone layout) from byte sequences to their replacements.
type normalizer struct {
	trie         []uint32
	replacements string // each ends with a zero byte
}

func newNormalizer(charsmap []byte) (normalizer, error) {
	if len(charsmap) == 0 {
		return normalizer{}, nil
	}
	if len(charsmap) < 4 || uint64(binary.LittleEndian.Uint32(charsmap)) > uint64(len(charsmap)-4) {
		return normalizer{}, errors.New("its character map is cut short")
	}
	size, body := binary.LittleEndian.Uint32(charsmap), charsmap[4:]
	n := normalizer{trie: make([]uint32, size/4), replacements: string(body[size:])}
	for i := range n.trie {
		n.trie[i] = binary.LittleEndian.Uint32(body[4*i:])
	}
	return n, nil
}

// normalize maps characters, trims and collapses spaces, and starts each word with the space mark.
func (n normalizer) normalize(text string) string {
	var out strings.Builder
	out.Grow(2 * len(text))
	wordStart := true
	for text != "" {
		replacement, size := n.longestRule(text)
		if size == 0 {
			_, size = utf8.DecodeRuneInString(text)
			replacement = text[:size]
		}
		text = text[size:]
		for _, r := range replacement {
			if r == ' ' {
				wordStart = true
				continue
			}
			if wordStart {
				out.WriteString(spaceMark)
				wordStart = false
			}
			out.WriteRune(r)
		}
	}
	return out.String()
}

// longestRule returns the replacement for the longest mapped prefix of text, and that prefix's size.
func (n normalizer) longestRule(text string) (replacement string, size int) {
	const valueFlag, leafFlag = 1 << 31, 1 << 8
	node := childOffset(n.unit(0))
	for i := 0; i < len(text) && text[i] != 0; i++ {
		node ^= uint32(text[i])
		unit := n.unit(node)
		if unit&(valueFlag|0xff) != uint32(text[i]) {
			break
		}
		node ^= childOffset(unit)
		if at := int(n.unit(node) &^ valueFlag); unit&leafFlag != 0 && at < len(n.replacements) {
			replacement, _, _ = strings.Cut(n.replacements[at:], "\x00")
			size = i + 1
		}
	}
	return replacement, size
}

// unit is zero, which matches no byte, outside the trie.
func (n normalizer) unit(node uint32) uint32 {
	if uint64(node) >= uint64(len(n.trie)) {
		return 0
	}
	return n.trie[node]
}

func childOffset(unit uint32) uint32 {
	const shiftFlag = 1 << 9
	if unit&shiftFlag != 0 {
		return unit >> 10 << 8
	}
	return unit >> 10
}
