package splice

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"reword/analysis"
)

// style is how the writer types the marks that have more than one form.
type style struct {
	curlyQuotes      bool
	curlyApostrophes bool
	ellipsis         string
	dash             string // with its spaces; empty if the writer has used none
}

// styleReach is how many sentences on each side show the writer's style.
const styleReach = 50

var dashes = []string{" — ", "—", " – ", " --- ", " -- ", " - ", "---", "--"}

// styleNear takes each mark's form from the nearest sentence that has it.
func styleNear(d *analysis.Document, sentence int) style {
	nearest := func(forms ...string) string {
		for distance := range styleReach + 1 {
			for _, i := range [...]int{sentence - distance, sentence + distance} {
				for _, form := range forms {
					if i >= 0 && i < len(d.Sentences) && strings.Contains(d.Sentences[i].Text, form) {
						return form
					}
				}
			}
		}
		return ""
	}
	quote, apostrophe := nearest("“", `"`), nearest("’", "'")
	return style{
		// In LaTeX a straight double quotation mark always prints as a closing one.
		curlyQuotes:      quote == "“" || quote == "" && apostrophe == "’" || d.Format == analysis.LaTeX,
		curlyApostrophes: apostrophe == "’" || apostrophe == "" && quote == "“" && d.Format != analysis.LaTeX,
		ellipsis:         nearest("…", "..."),
		dash:             nearest(dashes...),
	}
}

// write returns output[from:to] as the writer would type it.
func (s style) write(output string, from, to int) string {
	var out strings.Builder
	for i, r := range output[from:to] {
		before, _ := utf8.DecodeLastRuneInString(output[:from+i])
		opens := from+i == 0 || strings.ContainsRune(" ([—–", before) && from+i+1 < len(output) && output[from+i+1] != ' '
		switch {
		case r == '"' && s.curlyQuotes && opens:
			r = '“'
		case r == '"' && s.curlyQuotes:
			r = '”'
		case r == '\'' && s.curlyApostrophes && opens:
			r = '‘'
		case r == '\'' && s.curlyApostrophes:
			r = '’'
		}
		out.WriteRune(r)
	}
	if s.ellipsis == "" {
		return out.String()
	}
	return strings.ReplaceAll(out.String(), "...", s.ellipsis)
}

// withDashes gives the writer's form to each dash of the output that the source does not have as it stands.
func (s style) withDashes(output, source string) string {
	if s.dash == "" {
		return output
	}
	var pairs []string
	for _, dash := range dashes {
		if strings.Contains(source, dash) {
			pairs = append(pairs, dash, dash)
		} else {
			pairs = append(pairs, dash, s.dash)
		}
	}
	return strings.NewReplacer(pairs...).Replace(output)
}

// isDash reports whether text is a dash or a hyphen, with or without spaces.
func isDash(text string) bool {
	return strings.TrimSpace(text) != "" && strings.Trim(text, " -–—−") == ""
}

// Plain spells the model's answer as Masked.Text is spelled.
func Plain(output string) string {
	var out strings.Builder
	for _, r := range strings.Join(strings.Fields(norm.NFC.String(output)), " ") {
		if plain := plainMarks[r]; plain != "" {
			out.WriteString(plain)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
