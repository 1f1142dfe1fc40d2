package text

// A Change replaced the bytes from Start to End with Length others.
type Change struct{ Start, End, Length int }

func (c Change) growth() int { return c.Length - (c.End - c.Start) }

// Changes are changes in the order in which they were made.
type Changes []Change

// Follow returns where an offset ends up. One in replaced text goes to that text's start.
func (changes Changes) Follow(offset int) int {
	for _, c := range changes {
		if offset >= c.End {
			offset += c.growth()
		} else {
			offset = min(offset, c.Start)
		}
	}
	return offset
}

// Shift returns how far the bytes from start to end have moved, or false if any of them changed.
func (changes Changes) Shift(start, end int) (shift int, intact bool) {
	for _, c := range changes {
		switch {
		case c.End <= start+shift:
			shift += c.growth()
		case c.Start < end+shift && (c.Start < c.End || c.Length > 0):
			return 0, false
		}
	}
	return shift, true
}
