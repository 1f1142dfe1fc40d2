package corpus

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// A record is a row of a table that is not blank, without the empty cells at its end.
type record struct {
	line  int
	cells []string
}

func appendRecord(records []record, line int, cells []string) []record {
	if n := lastFilled(cells); n > 0 {
		return append(records, record{line, cells[:n]})
	}
	return records
}

// cell returns "" for a column that the record lacks.
func (r record) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func parseTSV(name string, lines []string) (contents, error) {
	var records []record
	for i, line := range lines {
		records = appendRecord(records, i+1, strings.Split(line, "\t"))
	}
	switch {
	case len(records) == 0:
		return contents{}, nil
	case isNewselaAligned(records[0]):
		return parseNewselaAligned(name, records)
	case isNewselaManual(records[0]):
		return parseNewselaManual(name, records)
	case !slices.ContainsFunc(records, func(r record) bool { return len(r.cells) > 1 }):
		return contents{}, fmt.Errorf("%s:%d: no line has a tab between two texts; %w", name, records[0].line, errUnknownLayout)
	}
	unquote(records)
	return parseRecords(name, "TSV", records)
}

// A spreadsheet wraps a cell in quotes and doubles those inside.
var quotedCell = regexp.MustCompile(`^"([^"]|"")*"$`)

// unquote undoes a spreadsheet's quoting, and leaves the quotation marks of a file that has none.
func unquote(records []record) {
	var quoted []*string
	bareQuote, bareComma, quotedComma, bare := false, false, false, false
	for _, r := range records {
		for i, cell := range r.cells {
			if strings.HasPrefix(cell, `"`) && quotedCell.MatchString(cell) {
				quoted, quotedComma = append(quoted, &r.cells[i]), quotedComma || strings.Contains(cell, ",")
			} else if cell != "" {
				bare, bareQuote, bareComma = true, bareQuote || strings.Contains(cell, `"`), bareComma || strings.Contains(cell, ",")
			}
		}
	}
	saved := !bare || quotedComma && !bareQuote && !bareComma // Excel also quotes each cell with a comma
	for _, cell := range quoted {
		if inside := (*cell)[1 : len(*cell)-1]; saved || strings.Contains(inside, `""`) {
			*cell = strings.ReplaceAll(inside, `""`, `"`)
		}
	}
}

// parseCSV takes the separator that gives a header, or else the one that cuts every row.
func parseCSV(name string, lines []string) (contents, error) {
	if len(lines) > 0 && strings.HasPrefix(lines[0], "sep=") { // Excel's hint
		lines[0] = ""
	}
	text := strings.Join(lines, "\n")
	var fitting [][]record
	for _, separator := range ",;\t" {
		records, err := csvRecords(name, text, separator)
		if _, _, found := findHeader(records); found && err != nil {
			return contents{}, err
		} else if found {
			return parseRecords(name, "CSV", records)
		}
		if err == nil && !slices.ContainsFunc(records, func(r record) bool { return len(r.cells) < 2 }) {
			fitting = append(fitting, records)
		}
	}
	switch {
	case len(fitting) == 0:
		records, err := csvRecords(name, text, ',')
		if err != nil {
			return contents{}, err
		}
		return parseRecords(name, "CSV", records)
	case len(fitting) > 1 && len(fitting[0]) > 0:
		return contents{}, fmt.Errorf("%s: more than one of comma, semicolon and tab could part its columns; %s", name, addHeader)
	}
	return parseRecords(name, "CSV", fitting[0])
}

// csvRecords also returns the records before an error.
func csvRecords(name, text string, separator rune) (records []record, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil {
			return records, fmt.Errorf("%s: %w; in CSV, a text with quotation marks is wrapped in them, and those inside are doubled", name, err)
		}
		line, _ := reader.FieldPos(0)
		records = appendRecord(records, line, cells)
	}
}

func parseRecords(name, layout string, records []record) (contents, error) {
	c := contents{layout: layout}
	if len(records) == 0 {
		return c, nil
	}
	header, body, found := findHeader(records)
	var columns columns
	var err error
	if found {
		if columns, err = namedColumns(header.cells); err != nil {
			return c, fmt.Errorf("%s:%d: %w", name, header.line, err)
		}
	} else if columns, err = guessColumns(body); err != nil {
		return c, fmt.Errorf("%s:%d: %w", name, body[0].line, err)
	}
	for _, r := range body {
		if slices.Equal(r.cells, header.cells) { // files that were joined
			continue
		}
		if len(r.cells) < 2 || found && len(r.cells) > len(header.cells) {
			return c, fmt.Errorf("%s:%d: want a source and a target, but the line has %s", name, r.line, cellCount(r))
		}
		if !found && columns.kind < 0 && len(r.cells) != len(body[0].cells) && c.uneven == nil {
			c.uneven = fmt.Errorf("%s:%d: the line has %s, but line %d has %d", name, r.line, cellCount(r), body[0].line, len(body[0].cells))
		}
		targets := make([]string, len(columns.targets))
		for i, column := range columns.targets {
			targets[i] = r.cell(column)
		}
		if !c.add(unsplit, r.cell(columns.source), targets, r.cell(columns.kind)) {
			return c, fmt.Errorf("%s:%d: the source or the target is empty", name, r.line)
		}
	}
	return c, nil
}

func cellCount(r record) string {
	if len(r.cells) == 1 {
		return "one cell"
	}
	return fmt.Sprintf("%d cells", len(r.cells))
}
