package analysis

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/natefinch/atomic"

	"reword/analysis/internal/lexicon"
	"reword/analysis/internal/rows"
)

// Style is a way of writing that a task rewrites away from.
type Style int

// The styles that have a table.
const (
	Complex Style = iota
	Informal
)

// String returns the style's name as a table's header gives it.
func (s Style) String() string {
	if s == Informal {
		return "informal"
	}
	return "complex"
}

// FileName returns the name of the style's table in a model folder.
func (s Style) FileName() string {
	if s == Informal {
		return "formalize.pmi"
	}
	return "simplify.pmi"
}

const (
	tableMagic   = "reword-pmi"
	tableVersion = 1
	tableHeader  = tableMagic + "\t%d\t%s\trows=%d\twords=%d\tsource=%d\ttarget=%d"
)

// Table holds what a corpus taught about one style. It never changes.
type Table struct {
	style Style
	// words counts the distinct counted words; source and target count their uses.
	words, source, target int
	rows                  rows.Sorted
}

// NewTable makes a table of entries, whose texts must be distinct.
func NewTable(style Style, entries []Entry) (*Table, error) {
	t := &Table{style: style}
	lines := make([]string, len(entries))
	for i, e := range entries {
		if e.Text == "" || strings.ContainsFunc(e.Text, unicode.IsControl) {
			return nil, fmt.Errorf("a table cannot hold the word %q", e.Text)
		}
		lines[i] = e.row()
		if e.Source+e.Target > 0 {
			t.words++
			t.source += e.Source
			t.target += e.Target
		}
	}
	slices.Sort(lines)
	t.rows = rows.New(strings.Join(lines, ""))
	return t, t.validate()
}

// PMI returns log p(word | source style) / p(word), with add-one smoothing. It
// lies below about 0.69, and is 0 for a word that the corpus lacks.
func (t *Table) PMI(word string) float64 {
	e, _ := t.entry(lexicon.Fold(word))
	if e.Source+e.Target == 0 {
		return 0
	}
	inStyle := float64(e.Source+1) / float64(t.source+t.words)
	overall := float64(e.Source+e.Target+2) / float64(t.source+t.target+2*t.words)
	return math.Log(inStyle / overall)
}

func (t *Table) entry(key string) (Entry, bool) {
	fields, ok := t.rows.Find(key)
	if !ok {
		return Entry{}, false
	}
	e, err := parseEntry(key, fields)
	return e, err == nil
}

// Save replaces the file at path with the table, atomically.
func (t *Table) Save(path string) error {
	count := strings.Count(t.rows.String(), "\n")
	header := fmt.Sprintf(tableHeader+"\n", tableVersion, t.style, count, t.words, t.source, t.target)
	if err := atomic.WriteFile(path, strings.NewReader(header+t.rows.String())); err != nil {
		return err
	}
	return os.Chmod(path, 0o644) // a new file would be its owner's alone
}

func loadTable(path string, style Style) (*Table, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t, err := parseTable(string(data), style)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// parseTable reads a table from outside, which git or an editor may have
// re-saved, and checks all of it.
func parseTable(text string, style Style) (*Table, error) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	t, count, err := openTable(strings.TrimRight(text, "\n")+"\n", style)
	if err != nil {
		return nil, err
	}
	if got := strings.Count(t.rows.String(), "\n"); got != count {
		return nil, fmt.Errorf("the table has %d rows but its header says %d: train it again", got, count)
	}
	return t, t.validate()
}

// openTable reads the header alone, and returns the row count that it states.
func openTable(text string, style Style) (*Table, int, error) {
	header, body, _ := strings.Cut(text, "\n")
	var start [2]string
	rows.Split(header, start[:])
	version, err := strconv.Atoi(start[1])
	if start[0] != tableMagic || err != nil {
		return nil, 0, errors.New("not a Reword PMI table")
	}
	if version != tableVersion {
		return nil, 0, fmt.Errorf("the table has format version %d and this release reads %d: update Reword", version, tableVersion)
	}
	t := &Table{style: style, rows: rows.New(body)}
	var name string
	var count int
	_, err = fmt.Sscanf(header, tableHeader, &version, &name, &count, &t.words, &t.source, &t.target)
	if err != nil || min(t.words, t.source, t.target) < 0 || max(t.words, t.source, t.target) > math.MaxInt/8 {
		return nil, 0, errors.New("line 1: the table's header is damaged")
	}
	if name != style.String() {
		return nil, 0, fmt.Errorf("the table is for %q words, not %q words", name, style)
	}
	return t, count, nil
}

func (t *Table) validate() error {
	line, previous := 1, ""
	for key, fields := range t.rows.Prefixed("") {
		line++
		if key <= previous {
			return fmt.Errorf("line %d: %q is repeated or out of order", line, key)
		}
		e, err := parseEntry(key, fields)
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		if e.Source > t.source || e.Target > t.target || e.Source+e.Target > 0 && t.words == 0 {
			return fmt.Errorf("line %d: a count exceeds the header's total", line)
		}
		previous = key
	}
	return nil
}
