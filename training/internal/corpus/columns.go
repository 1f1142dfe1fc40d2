package corpus

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const addHeader = "name the columns source and target in a first row"

// columns says where a table has each part of a pair. kind is -1 if it has none.
type columns struct {
	source, kind int
	targets      []int
}

type role int

const (
	otherColumn role = iota
	sourceColumn
	targetColumn
	kindColumn
)

var roleNames = map[role]*regexp.Regexp{
	sourceColumn: regexp.MustCompile(`^(source|src|original|orig|input|before|complex|informal)(text|sentence)?$`),
	targetColumn: regexp.MustCompile(`^(target|tgt|dst|rewrite|output|after|simple|simplified|simplification|formal|reference|ref)(text|sentence)?s?\d*$`),
	kindColumn:   regexp.MustCompile(`^kind$`),
}

func roleOf(name string) role {
	name = strings.Join(wordsOfName(tidy(name)), "")
	for role, pattern := range roleNames {
		if pattern.MatchString(name) {
			return role
		}
	}
	return otherColumn
}

// findHeader returns the row that names a source and a target, which may lie under some titles, and the rows after it.
func findHeader(records []record) (header record, body []record, found bool) {
	const mostTitles = 5
	for i, r := range records[:min(len(records), mostTitles+1)] {
		has := func(want role) bool {
			return slices.ContainsFunc(r.cells, func(cell string) bool { return roleOf(cell) == want })
		}
		if has(sourceColumn) && has(targetColumn) {
			return r, records[i+1:], true
		}
		if len(r.cells) > 1 && tidy(strings.Join(r.cells[:len(r.cells)-1], "")) != "" {
			break
		}
	}
	return record{}, records, false
}

func namedColumns(names []string) (columns, error) {
	c := columns{source: -1, kind: -1}
	for i, name := range names {
		switch roleOf(name) {
		case sourceColumn:
			if c.source >= 0 {
				return c, fmt.Errorf("both %q and %q could be the source; rename one", names[c.source], name)
			}
			c.source = i
		case targetColumn:
			c.targets = append(c.targets, i)
		case kindColumn:
			c.kind = i
		}
	}
	if c.source < 0 || c.targets == nil {
		return c, fmt.Errorf("want the names source and target, but found %q", names)
	}
	return c, nil
}

var (
	kindName   = regexp.MustCompile(`^([A-Za-z][\w-]*)?$`)
	columnName = regexp.MustCompile(`^([\w#()-]+ ?){0,2}$`)
	notText    = regexp.MustCompile(`^([[:punct:]\d ]*|[A-Za-z]*[_-]?\d+)$`) // a number, an identifier or nothing
)

// guessColumns reads a table with no header as a source, then its targets or a target and a kind.
func guessColumns(records []record) (columns, error) {
	every := func(column int, pattern *regexp.Regexp) bool {
		return !slices.ContainsFunc(records, func(r record) bool { return !pattern.MatchString(strings.TrimSpace(r.cell(column))) })
	}
	if looksLikeHeader(records) {
		return columns{}, fmt.Errorf("%q looks like a header, but not one that Reword knows; %s", records[0].cells, addHeader)
	}
	width := 0
	for _, r := range records {
		width = max(width, len(r.cells))
	}
	c := columns{kind: -1}
	for column := range width {
		switch {
		case every(column, notText):
			return c, fmt.Errorf("column %d holds no sentences; %s", column+1, addHeader)
		case width == 3 && column == 2 && every(column, kindName):
			c.kind = column
		case column > 0:
			c.targets = append(c.targets, column)
		}
	}
	return c, nil
}

// looksLikeHeader reports whether the first row has only short names, above rows of sentences.
func looksLikeHeader(records []record) bool {
	const sample = 20
	onlyNames := func(r record) bool {
		return !slices.ContainsFunc(r.cells, func(cell string) bool { return !columnName.MatchString(tidy(cell)) })
	}
	return len(records) > 1 && len(records[0].cells) > 1 && onlyNames(records[0]) &&
		!slices.ContainsFunc(records[1:min(len(records), sample)], onlyNames)
}
