package trust

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"reword/analysis"
	"reword/rewrite/internal/diff"
)

// longestSwap is the most words and marks on either side of a swap that is counted.
const longestSwap = 5

// Swaps counts how a corpus's pairs change words and phrases, in any inflection.
type Swaps struct {
	// made is keyed by the old text, a tab and the new; seen counts the old text in sources.
	made, seen map[string]int
}

// Support is what a corpus says of one swap.
type Support struct {
	// Made counts the pairs that make it, and Seen the sources that have the old text.
	Made, Seen int
}

// Taught reports whether the corpus makes the swap often, and nearly every time it can.
func (s Support) Taught() bool { return s.Made >= 3 && 4*s.Made >= 3*s.Seen && s.Seen > 0 }

func stems(text string) (all []string) {
	for _, token := range diff.Tokens(text) {
		word := strings.ToLower(strings.TrimSpace(token.Of(text)))
		if family := analysis.Family(word); len(family) > 0 && len(word) > 3 {
			word = slices.MinFunc(family, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
		}
		if word != "" {
			all = append(all, word)
		}
	}
	return all
}

func key(before, after []string) string {
	return strings.Join(before, " ") + "\t" + strings.Join(after, " ")
}

// CountSwaps reads pairs of a source and its target.
func CountSwaps(pairs iter.Seq2[string, string]) Swaps {
	s := Swaps{map[string]int{}, map[string]int{}}
	for source, target := range pairs {
		for _, change := range diff.Changes(source, target) {
			before, after := stems(change.Old.Of(source)), stems(change.New.Of(target))
			if max(len(before), len(after)) <= longestSwap {
				s.made[key(before, after)]++
			}
			// "utilize numerous" to "use many" is two swaps.
			for i := 0; len(before) == 2 && len(after) == 2 && i < 2; i++ {
				s.made[key(before[i:i+1], after[i:i+1])]++
			}
		}
	}
	for swap := range s.made {
		if before, _, _ := strings.Cut(swap, "\t"); before != "" {
			s.seen[before] = 0
		}
	}
	for source := range pairs {
		words := stems(source)
		for from := range words {
			for to := from + 1; to <= min(from+longestSwap, len(words)); to++ {
				phrase := strings.Join(words[from:to], " ")
				if count, changed := s.seen[phrase]; changed {
					s.seen[phrase] = count + 1
				}
			}
		}
	}
	return s
}

// Of returns the support for changing one text to another. Two words for two have that of the weaker swap, if it is more.
func (s Swaps) Of(old, changed string) Support {
	of := func(before, after []string) Support {
		return Support{s.made[key(before, after)], s.seen[strings.Join(before, " ")]}
	}
	byMade := func(a, b Support) int { return cmp.Compare(a.Made, b.Made) }
	before, after := stems(old), stems(changed)
	whole := of(before, after)
	if len(before) != 2 || len(after) != 2 {
		return whole
	}
	return slices.MaxFunc([]Support{whole, slices.MinFunc([]Support{of(before[:1], after[:1]), of(before[1:], after[1:])}, byMade)}, byMade)
}

// Over returns s, with an older corpus's swaps for the texts that s leaves alone.
func (s Swaps) Over(older Swaps) Swaps {
	merged := Swaps{maps.Clone(s.made), maps.Clone(s.seen)}
	for swap, made := range older.made {
		before, _, _ := strings.Cut(swap, "\t")
		if _, changed := s.seen[before]; !changed {
			merged.made[swap], merged.seen[before] = max(merged.made[swap], made), older.seen[before]
		}
	}
	return merged
}

// String has a line for each swap: the old text, the new, and the two counts, between tabs.
func (s Swaps) String() string {
	var text strings.Builder
	for _, swap := range slices.Sorted(maps.Keys(s.made)) {
		before, _, _ := strings.Cut(swap, "\t")
		fmt.Fprintf(&text, "%s\t%d\t%d\n", swap, s.made[swap], s.seen[before])
	}
	return text.String()
}

// ReadSwaps is the inverse of String. It passes over a line that it cannot read.
func ReadSwaps(text string) Swaps {
	s := Swaps{map[string]int{}, map[string]int{}}
	for line := range strings.Lines(text) {
		if fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t"); len(fields) == 4 {
			s.made[line[:len(fields[0])+1+len(fields[1])]], _ = strconv.Atoi(fields[2])
			s.seen[fields[0]], _ = strconv.Atoi(fields[3])
		}
	}
	return s
}
