package analysis

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"reword/analysis/internal/markup"
)

// Format names a kind of document.
type Format string

// The formats of prose. FormatOf also gives formats for source code.
const (
	Markdown         Format = "markdown"
	MDX              Format = "mdx"
	Quarto           Format = "quarto"
	PlainText        Format = "text"
	GitCommit        Format = "git-commit"
	HTML             Format = "html"
	LaTeX            Format = "latex"
	ReStructuredText Format = "rst"
	AsciiDoc         Format = "asciidoc"
	Typst            Format = "typst"
	Org              Format = "org"
)

const codePrefix = "code:"

type formatRow struct {
	format      Format
	syntax      markup.Syntax
	languageIDs string // as editors send them
	fileNames   string // extensions and whole names, in lower case
}

var formatRows = sync.OnceValue(func() []formatRow {
	rows := []formatRow{
		{Markdown, markup.Markdown, "markdown pandoc gfm", ".md .markdown .mdown .mkd .mkdn"},
		{MDX, markup.MDX, "mdx markdown.mdx", ".mdx"},
		{Quarto, markup.Quarto, "quarto rmd", ".qmd .rmd"},
		{PlainText, markup.PlainText, "plaintext text plain mail", ".txt .text readme"},
		{GitCommit, markup.GitCommit, "gitcommit git-commit scminput", "commit_editmsg merge_msg squash_msg tag_editmsg"},
		{HTML, markup.HTML, "html xhtml", ".html .htm .xhtml"},
		{LaTeX, markup.LaTeX, "latex tex plaintex", ".tex .ltx .latex"},
		{ReStructuredText, markup.ReStructuredText, "restructuredtext rst", ".rst .rest"},
		{AsciiDoc, markup.AsciiDoc, "asciidoc asciidoctor", ".adoc .asciidoc"},
		{Typst, markup.Typst, "typst", ".typ"},
		{Org, markup.Org, "org", ".org"},
	}
	for _, l := range markup.Languages {
		rows = append(rows, formatRow{Format(codePrefix + l.Name), l.Syntax(), l.LanguageIDs, l.FileNames})
	}
	return rows
})

// FormatOf picks a format from an editor's language id, or else from the
// file's name. Either may be empty.
func FormatOf(path, languageID string) (f Format, ok bool) {
	name := strings.ToLower(filepath.Base(path))
	fileNames := func(row formatRow) string { return row.fileNames }
	byName := cmp.Or(findFormat(name, fileNames), findFormat(filepath.Ext(name), fileNames))
	byID := findFormat(strings.ToLower(languageID), func(row formatRow) string { return row.languageIDs })
	// An editor that does not know a language calls it plain text, or its nearest kin.
	if byName != "" && (byID == "" || byID == PlainText) || byID == Markdown && (byName == MDX || byName == Quarto) {
		return byName, true
	}
	return byID, byID != ""
}

func findFormat(key string, keys func(formatRow) string) Format {
	for _, row := range formatRows() {
		if slices.Contains(strings.Fields(keys(row)), key) {
			return row.format
		}
	}
	return ""
}

// IsCode reports whether the format is source code, whose comments are its only prose.
func (f Format) IsCode() bool { return strings.HasPrefix(string(f), codePrefix) }

func (f Format) syntax() (markup.Syntax, bool) {
	for _, row := range formatRows() {
		if row.format == f {
			return row.syntax, true
		}
	}
	return markup.Syntax{}, false
}
