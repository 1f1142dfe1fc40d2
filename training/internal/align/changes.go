package align

// change is a stretch of the source, and what stands for it in the target.
type change struct{ from, fromEnd, to, toEnd int }

// longestAligned bounds the table that changes fills.
const longestAligned = 500

// changes returns what lies between the words of a longest common subsequence.
func changes(source, target []string) []change {
	if max(len(source), len(target)) > longestAligned {
		return nil
	}
	width := len(target) + 1
	common := make([]int, (len(source)+1)*width)
	for i := len(source) - 1; i >= 0; i-- {
		for j := len(target) - 1; j >= 0; j-- {
			common[i*width+j] = max(common[(i+1)*width+j], common[i*width+j+1])
			if source[i] == target[j] {
				common[i*width+j] = common[(i+1)*width+j+1] + 1
			}
		}
	}
	var found []change
	var c change
	for i, j := 0, 0; ; {
		done := i == len(source) && j == len(target)
		switch {
		case done || i < len(source) && j < len(target) && source[i] == target[j]:
			if c.fromEnd, c.toEnd = i, j; c.from < i {
				found = append(found, c)
			}
			if done {
				return found
			}
			i, j = i+1, j+1
			c = change{from: i, to: j}
		case j == len(target) || i < len(source) && common[(i+1)*width+j] >= common[i*width+j+1]:
			i++
		default:
			j++
		}
	}
}

// addSwaps counts each change as a swap: as it is, word by word, and with a kept neighbour.
func (f Fates) addSwaps(p Pair) {
	const wordByWord = 0.5 // "utilize numerous" to "use many" is less sure than one word for one
	for _, c := range changes(p.Source, p.Target) {
		from, to := p.Source[c.from:c.fromEnd], p.Target[c.to:c.toEnd]
		if len(to) > 0 {
			f.swap(from, to, 1)
		}
		if len(from) == len(to) && len(from) > 1 && len(from) <= 3 {
			for i := range from {
				f.swap(from[i:i+1], to[i:i+1], wordByWord)
			}
		}
		// "in order to" becomes "to" by the loss of "in order".
		if len(to) == 0 && c.fromEnd < len(p.Source) {
			f.swap(p.Source[c.from:c.fromEnd+1], p.Target[c.to:c.toEnd+1], 1)
		}
	}
}
