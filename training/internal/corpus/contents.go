package corpus

import (
	"cmp"
	"strings"
)

// The tasks that a published corpus may be for.
const (
	simplify  = "simplify"
	formalize = "formalize"
)

type split int

const (
	unsplit split = iota
	train
	dev
	test
)

// splitNamed returns the split that a file's or a folder's name speaks of last.
func splitNamed(name string) (named split) {
	for _, word := range wordsOfName(name) {
		switch word {
		case "train", "training":
			named = train
		case "dev", "valid", "validation", "val", "tune":
			named = dev
		case "test":
			named = test
		}
	}
	return named
}

func wordsOfName(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("._- ", r) })
}

type row struct {
	Item
	kind string
}

// contents are what a reader finds.
type contents struct {
	layout  string
	task    string // if it suits only one
	rows    [test + 1][]row
	skipped int
	// uneven names a row with more or fewer targets than the others. In a test set that is
	// usual; in pairs to train on, it is more likely a stray tab.
	uneven error
}

// add keeps a source with those of its targets that are not empty, or reports false if a side is.
func (c *contents) add(to split, source string, targets []string, kind string) bool {
	r := row{Item{Source: tidy(source)}, tidy(kind)}
	for _, target := range targets {
		if target = tidy(target); target != "" {
			r.References = append(r.References, target)
		}
	}
	if r.Source == "" || r.References == nil {
		return false
	}
	c.rows[to] = append(c.rows[to], r)
	return true
}

func (c *contents) addOrSkip(to split, source string, targets ...string) {
	if !c.add(to, source, targets, "") {
		c.skipped++
	}
}

// merge adds other contents. If they have no splits of their own, they become the given one.
func (c *contents) merge(other contents, as split) {
	for s, rows := range other.rows {
		to := cmp.Or(split(s), as)
		c.rows[to] = append(c.rows[to], rows...)
	}
	c.layout, c.task, c.skipped = cmp.Or(c.layout, other.layout), cmp.Or(c.task, other.task), c.skipped+other.skipped
	if as <= train {
		c.uneven = cmp.Or(c.uneven, other.uneven)
	}
}
