package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"reword/analysis"
)

type scoreCommand struct {
	inputFlags
	format string
	html   bool
}

// A scoredDocument is one element of score's JSON.
type scoredDocument struct {
	Path      string           `json:"path"`
	Words     int              `json:"words"`
	Formality float64          `json:"formality"`
	Grade     float64          `json:"grade"`
	Sentences []scoredSentence `json:"sentences"`
}

type scoredSentence struct {
	Offset int `json:"offset"`
	Length int `json:"length"`
	Line   int `json:"line"`
	sentenceScores

	sentence *analysis.Sentence
}

// sentenceScores is one element of score's JSON with --lines.
type sentenceScores struct {
	Source    string  `json:"source"`
	Formality float64 `json:"formality"`
	Grade     float64 `json:"grade"`
}

func newScoreCommand() *cobra.Command {
	var c scoreCommand
	cmd := &cobra.Command{
		Use:     "score [PATH...|-]",
		Short:   "Show reading grade and formality, by sentence and by document",
		Example: "  reword score draft.md\n  reword score --html docs > report.html",
		RunE:    c.run,
	}
	c.register(cmd)
	c.registerLines(cmd)
	choiceFlag(cmd, &c.format, "format", "how to print scores", formatText, formatJSON)
	cmd.Flags().BoolVar(&c.html, "html", false, "print a web page with the text colored by difficulty")
	cmd.MarkFlagsMutuallyExclusive("html", "format")
	return cmd
}

func (c *scoreCommand) run(cmd *cobra.Command, args []string) error {
	reader := newInputReader(cmd, c.inputFlags)
	var documents []scoredDocument
	err := reader.each(cmd.Context(), args, func(in *input) error {
		documents = append(documents, scoreInput(in))
		return nil
	})
	if err != nil {
		return err
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	switch {
	case c.html:
		err = printScorePage(out, documents, c.lines)
	case c.format == formatText:
		printScores(out, documents)
	case c.lines:
		err = printJSON(out, lineScores(documents))
	default:
		err = printJSON(out, documents)
	}
	return cmp.Or(err, out.Flush(), reader.failure())
}

func scoreInput(in *input) scoredDocument {
	var joined analysis.Document
	var offsets []int
	for _, p := range in.parts {
		joined.Sentences = append(joined.Sentences, p.Sentences...)
		for _, s := range p.Sentences {
			offsets = append(offsets, p.offset+s.Start)
		}
	}
	whole, scores := in.checker.Score(&joined)
	document := scoredDocument{
		Path: in.path, Words: whole.Words, Formality: rounded(whole.Formality), Grade: rounded(whole.Grade),
		Sentences: make([]scoredSentence, len(scores)),
	}
	at := newCursor(in.text)
	for i, offset := range offsets {
		s := &joined.Sentences[i]
		length := s.End - s.Start
		document.Sentences[i] = scoredSentence{
			Offset: offset, Length: length, Line: at.moveTo(offset).line, sentence: s,
			sentenceScores: sentenceScores{in.text[offset : offset+length], rounded(scores[i].Formality), rounded(scores[i].Grade)},
		}
	}
	return document
}

func lineScores(documents []scoredDocument) []sentenceScores {
	var lines []sentenceScores
	for _, document := range documents {
		for _, s := range document.Sentences {
			lines = append(lines, s.sentenceScores)
		}
	}
	return lines
}

func printScores(out io.Writer, documents []scoredDocument) {
	for i, d := range documents {
		if i > 0 {
			fmt.Fprintln(out)
		}
		if len(d.Sentences) == 0 {
			fmt.Fprintf(out, "%s: no prose\n", printable(d.Path))
			continue
		}
		fmt.Fprintf(out, "%s: grade %.1f, formality %+.1f, %s\n", printable(d.Path), d.Grade, d.Formality, counted(d.Words, "word"))
		fmt.Fprintln(out, " line  grade  formality")
		for _, s := range d.Sentences {
			fmt.Fprintf(out, "%5d  %5.1f  %+9.1f  %s\n", s.Line, s.Grade, s.Formality, printable(withoutObjects(s.sentence.Text)))
		}
	}
}

// withoutObjects shows where code, math or an address stood.
func withoutObjects(text string) string {
	return strings.ReplaceAll(text, string(analysis.Object), "[…]")
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
