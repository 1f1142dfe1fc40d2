package analysis

import (
	"path/filepath"
	"slices"
	"strings"

	"reword/analysis/internal/markup"
)

// Format names a kind of document.
type Format string

// The formats of prose. FormatOf also gives formats for source code.
const (
	Markdown  Format = "markdown"
	Quarto    Format = "quarto"
	PlainText Format = "text"
	HTML      Format = "html"
	LaTeX     Format = "latex"
)

var formats = []struct {
	format      Format
	syntax      *markup.Syntax
	languageIDs string // as editors send them
	names       string // extensions and whole file names, in lower case
}{
	{Markdown, &markup.Markdown, "markdown pandoc gfm", ".md .markdown .mdown .mkd .mkdn"},
	{Quarto, &markup.Quarto, "quarto rmd", ".qmd .rmd"},
	{PlainText, &markup.PlainText, "plaintext text plain mail", ".txt .text readme"},
	{HTML, &markup.HTML, "html xhtml", ".html .htm .xhtml"},
}

// FormatOf picks a format from an editor's language id, or else from the
// file's name. Either may be empty.
func FormatOf(path, languageID string) (f Format, ok bool) {
	name := strings.ToLower(filepath.Base(path))
	var byID, byName Format
	for _, row := range formats {
		if slices.Contains(strings.Fields(row.languageIDs), strings.ToLower(languageID)) {
			byID = row.format
		}
		if names := strings.Fields(row.names); slices.Contains(names, name) || slices.Contains(names, filepath.Ext(name)) {
			byName = row.format
		}
	}
	// An editor calls a file plain text when it does not know its language.
	if byName != "" && (byID == "" || byID == PlainText) {
		return byName, true
	}
	return byID, byID != ""
}

// IsCode reports whether the format is source code, whose comments are its only prose.
func (f Format) IsCode() bool { return strings.HasPrefix(string(f), "code:") }

func (f Format) syntax() (markup.Syntax, bool) {
	for _, row := range formats {
		if row.format == f {
			return *row.syntax, true
		}
	}
	return markup.Syntax{}, false
}
