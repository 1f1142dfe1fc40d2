package align

import (
	"math"
	"strings"
)

const (
	// A sentence of the rewrite comes from its likest source, if they are this alike.
	leastPartLikeness = 0.2
	// A source and all that comes from it are a pair, if they are this alike.
	leastPairLikeness = 0.45
	// driftCost breaks ties in favour of the source at the same place in its text.
	driftCost = 0.1
	// A rewrite this many times as long as its source has taken in something else.
	mostGrowth = 2
)

// Sentences pairs sentences of a text with those of its rewrite, by the cosine of their
// words weighted for rarity. A sentence that was split pairs with its parts, joined.
// One that was dropped, added or changed past recognition is in no pair.
func Sentences(source, rewrite []string) (pairs [][2]string) {
	sources, rewrites := stemCounts(source), stemCounts(rewrite)
	weigh(sources, rewrites)
	origins := originsOf(sources, rewrites)
	for first, end := 0, 0; first < len(rewrite); first = end {
		origin, whole := origins[first], bag{}
		for ; end < len(rewrite) && origins[end] == origin; end++ {
			for stem, weight := range rewrites[end] {
				whole[stem] += weight
			}
		}
		target := strings.Join(rewrite[first:end], " ")
		if origin >= 0 && sources[origin].cosine(whole) >= leastPairLikeness && len(target) <= mostGrowth*len(source[origin]) {
			pairs = append(pairs, [2]string{source[origin], target})
		}
	}
	return pairs
}

// originsOf returns the index of the source of each rewritten sentence, or -1.
func originsOf(sources, rewrites []bag) []int {
	type use struct {
		sentence int
		weight   float64
	}
	uses := map[string][]use{}
	for i, source := range sources {
		length := source.length()
		for stem, weight := range source {
			uses[stem] = append(uses[stem], use{i, weight / length})
		}
	}
	origins, cosines := make([]int, len(rewrites)), make([]float64, len(sources))
	for j, rewrite := range rewrites {
		clear(cosines)
		length := rewrite.length()
		for stem, weight := range rewrite {
			for _, u := range uses[stem] {
				cosines[u.sentence] += u.weight * weight / length
			}
		}
		origins[j] = -1
		best := 0.0
		for i, cosine := range cosines {
			drift := math.Abs(float64(i)/float64(len(sources)) - float64(j)/float64(len(rewrites)))
			// The margin keeps the order in which a map was summed from deciding a tie.
			if score := cosine - driftCost*drift; cosine >= leastPartLikeness && score > best+1e-9 {
				origins[j], best = i, score
			}
		}
	}
	return origins
}

// A bag holds the weight of each of a sentence's stems.
type bag map[string]float64

func stemCounts(sentences []string) []bag {
	const stemLength = 5
	bags := make([]bag, len(sentences))
	for i, sentence := range sentences {
		bags[i] = bag{}
		for _, word := range Folded(sentence) {
			if word != Break {
				bags[i][word[:min(len(word), stemLength)]]++
			}
		}
	}
	return bags
}

// weigh multiplies each count by its stem's inverse frequency among the sentences.
func weigh(texts ...[]bag) {
	holders, sentences := bag{}, 0.0
	for _, text := range texts {
		for _, b := range text {
			sentences++
			for stem := range b {
				holders[stem]++
			}
		}
	}
	for _, text := range texts {
		for _, b := range text {
			for stem := range b {
				b[stem] *= math.Log(1 + sentences/holders[stem])
			}
		}
	}
}

func (b bag) dot(other bag) (sum float64) {
	for stem, weight := range b {
		sum += weight * other[stem]
	}
	return sum
}

func (b bag) length() float64 { return math.Sqrt(b.dot(b)) }

func (b bag) cosine(other bag) float64 { return b.dot(other) / (b.length() * other.length()) }
