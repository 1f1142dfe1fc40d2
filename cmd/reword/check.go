package main

import (
	"bufio"
	"cmp"
	"math"

	"github.com/spf13/cobra"

	"reword/analysis"
)

const failNever = "never"

type checkCommand struct {
	inputFlags
	format, failOn, color string
}

// A finding is one element of check's JSON.
type finding struct {
	Path         string   `json:"path"`
	Rule         string   `json:"rule"`
	Offset       int      `json:"offset"`
	Length       int      `json:"length"`
	Line         int      `json:"line"`
	Column       int      `json:"column"`
	Text         string   `json:"text"`
	Score        float64  `json:"score"`
	Message      string   `json:"message"`
	Replacements []string `json:"replacements"`
	// Edits[i] makes Replacements[i], keeping the markup and mending an "a" or "an" before it.
	Edits [][]jsonEdit `json:"edits,omitempty"`

	end      position // just past the text
	severity analysis.Severity
}

func newCheckCommand() *cobra.Command {
	var c checkCommand
	cmd := &cobra.Command{
		Use:     "check [PATH...|-]",
		Short:   "Report complex words, informal words and hard sentences",
		Example: "  reword check README.md docs\n  reword check --format github --fail-on warning .",
		RunE:    c.run,
	}
	c.register(cmd)
	choiceFlag(cmd, &c.format, "format", "how to print findings", formatText, formatJSON, formatGitHub)
	choiceFlag(cmd, &c.failOn, "fail-on", "the least severity that gives exit status 1", "hint", "info", "warning", "error", failNever)
	colorFlag(cmd, &c.color)
	return cmd
}

func (c *checkCommand) run(cmd *cobra.Command, args []string) error {
	collectLateThenOften()
	out, colors := bufio.NewWriter(cmd.OutOrStdout()), newPainter(c.color, cmd.OutOrStdout())
	reader := newInputReader(cmd, c.inputFlags)
	var all []finding
	worst := analysis.SeverityOff
	err := reader.each(cmd.Context(), args, func(in *input) error {
		for _, f := range findingsOf(in) {
			worst = max(worst, f.severity)
			switch c.format {
			case formatJSON:
				all = append(all, f)
			case formatGitHub:
				printAnnotation(out, f)
			default:
				printFinding(out, colors, f)
			}
		}
		return out.Flush()
	})
	if err == nil && c.format == formatJSON {
		err = printJSON(cmd.OutOrStdout(), all)
	}
	return cmp.Or(err, reader.failure(), c.verdict(worst))
}

func (c *checkCommand) verdict(worst analysis.Severity) error {
	if c.failOn == failNever {
		return nil
	}
	threshold, err := analysis.ParseSeverity(c.failOn)
	if err == nil && worst >= threshold {
		return errFindings
	}
	return err
}

func findingsOf(in *input) []finding {
	var findings []finding
	at := newCursor(in.text)
	for _, p := range in.parts {
		for _, f := range in.checker.Check(p.Document, in.settings) {
			start := at.moveTo(p.offset + f.Start)
			var edits [][]jsonEdit
			for _, fix := range f.Edits {
				edits = append(edits, jsonEdits(fix, p.offset))
			}
			findings = append(findings, finding{
				Path: in.path, Rule: f.Rule, Offset: p.offset + f.Start, Length: f.End - f.Start, Line: start.line, Column: start.column,
				Text: f.Text, Score: rounded(f.Score), Message: f.Message, Replacements: orEmpty(f.Replacements), Edits: edits,
				end: at.peek(p.offset + f.End), severity: in.settings.Severity(f.Rule),
			})
		}
	}
	return findings
}

// rounded drops the digits that differ between processors and mean nothing.
func rounded(score float64) float64 { return math.Round(score*1e4) / 1e4 }
