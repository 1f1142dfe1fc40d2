package main

import (
	"encoding/json"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// Codes for ANSI's Select Graphic Rendition.
const (
	bold   = "1"
	faint  = "2"
	red    = "31"
	green  = "32"
	yellow = "33"
	cyan   = "36"
)

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func takesEscapes(out io.Writer) bool { return isTerminal(out) && os.Getenv("TERM") != "dumb" }

func colorFlag(cmd *cobra.Command, when *string) {
	choiceFlag(cmd, when, "color", "when to color the output", "auto", "always", "never")
}

// A painter colours text, or leaves it be.
type painter bool

func newPainter(when string, out io.Writer) painter {
	return painter(when == "always" || when == "auto" && takesEscapes(out) && os.Getenv("NO_COLOR") == "")
}

func (p painter) paint(code, text string) string {
	if !p || code == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// printable keeps a file's name or text on one line, and from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// printJSON prints an array, even of nothing.
func printJSON[T any](out io.Writer, items []T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(orEmpty(items))
}

// orEmpty makes JSON show [] rather than null.
func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
