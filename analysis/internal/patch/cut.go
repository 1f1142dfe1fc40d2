package patch

import (
	"slices"
	"strings"

	"reword/analysis/internal/markup"
	"reword/analysis/internal/sentence"
)

// maxPinned is how many words may be matched by position alone when a change
// that crosses markup also changes the number of words.
const maxPinned = 3

// segment is the part of a change between two markers.
type segment struct {
	end    int // in the change's old text
	words  int
	marked bool
}

// cut divides a change at the markers inside it, and shares out the new words.
func (t Target) cut(c Change, moving units) ([]Change, error) {
	old := t.Block.Text[c.From:c.To]
	segments := []segment{{end: len(old)}}
	for _, p := range t.pieces(c) {
		if !p.Kind.IsMarker() || moving.hold(p) {
			continue
		}
		n := len(segments)
		if n == 1 || segments[n-2].end != p.At-c.From {
			segments[n-1].end = p.At - c.From
			segments = append(segments, segment{end: len(old)})
			n++
		}
		segments[n-2].marked = segments[n-2].marked || p.Kind == markup.Close
		segments[n-1].marked = p.Kind == markup.Open
	}
	if len(segments) == 1 {
		return []Change{c}, nil
	}
	oldWords, newWords := sentence.Words(old), sentence.Words(c.Text)
	for _, w := range oldWords {
		i := slices.IndexFunc(segments, func(s segment) bool { return s.end > w.Start })
		if segments[i].end < w.End {
			return nil, errAmbiguous
		}
		segments[i].words++
	}
	shares, ok := share(segments, len(newWords)-len(oldWords))
	if !ok || len(c.carried) > 0 {
		return nil, errAmbiguous
	}

	var parts []Change
	oldAt, newAt, oldCount, newCount := 0, 0, 0, 0
	for i, s := range segments {
		oldCount, newCount = oldCount+s.words, newCount+shares[i]
		newEnd := len(c.Text)
		if i < len(segments)-1 {
			from, to := gap(old, oldWords, oldCount), gap(c.Text, newWords, newCount)
			newEnd = max(newAt, to.Start+placeInGap(old[from.Start:from.End], s.end-from.Start, c.Text[to.Start:to.End]))
		}
		parts = append(parts, Change{From: c.From + oldAt, To: c.From + s.end, Text: c.Text[newAt:newEnd]})
		oldAt, newAt = s.end, newEnd
	}
	return parts, nil
}

// share gives each segment as many words as it had. The longest one outside
// the markup takes up the difference.
func share(segments []segment, extra int) (shares []int, ok bool) {
	elastic, total := 0, 0
	rank := func(s segment) int {
		if s.marked || s.words == 0 {
			return s.words
		}
		return s.words + 1<<20
	}
	for i, s := range segments {
		shares = append(shares, s.words)
		total += s.words
		if rank(s) > rank(segments[elastic]) {
			elastic = i
		}
	}
	shares[elastic] += extra
	return shares, extra == 0 || shares[elastic] >= 0 && total-segments[elastic].words <= maxPinned
}

// gap returns what lies between the first n words and the rest.
func gap(text string, words []sentence.Range, n int) sentence.Range {
	r := sentence.Range{End: len(text)}
	if n > 0 {
		r.Start = words[n-1].End
	}
	if n < len(words) {
		r.End = words[n].Start
	}
	return r
}

// placeInGap keeps a marker on the same side of the punctuation and the space between two words.
func placeInGap(old string, at int, changed string) int {
	switch {
	case old == changed || at == 0:
		return at
	case at == len(old) || !strings.Contains(changed, " "):
		return len(changed)
	case strings.Contains(old[at:], " "):
		return strings.IndexByte(changed, ' ')
	}
	return strings.LastIndexByte(changed, ' ') + 1
}
