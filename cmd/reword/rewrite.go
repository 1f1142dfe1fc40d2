package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"reword/analysis"
	"reword/rewrite"
)

// A task is a command that rewrites the sentences that its rules flag.
type task struct {
	name    rewrite.Task
	summary string
	rules   []string
}

var tasks = []task{
	{rewrite.Simplify, "Rewrite sentences that have complex words", []string{analysis.RuleComplexWord, analysis.RuleHardSentence}},
	{rewrite.Formalize, "Rewrite sentences that have informal words", []string{analysis.RuleInformalWord}},
	{rewrite.Restructure, "Give a better shape to sentences that are hard, passive or roundabout", []string{analysis.RuleHardSentence}},
}

const maxCount = 16

type rewriteCommand struct {
	task
	inputFlags
	base, format, color string
	avoid               []string
	diff, write         bool
	unconstrained       bool
	template, strength  string
	count               int

	out    io.Writer
	status *status
	engine engine
	review *review // with --interactive
	all    []rewrittenSentence
}

func newRewriteCommand(t task) *cobra.Command {
	c := rewriteCommand{task: t}
	cmd := &cobra.Command{
		Use:   string(t.name) + " [PATH...|-]",
		Short: t.summary,
		Long: t.summary + ", and print the document with the best suggestion for each.\n" +
			"The first run downloads the base model (about 1 GB). Your text stays on this machine.",
		Example: fmt.Sprintf("  reword %[1]s --diff draft.md\n  reword %[1]s --lines < sentences.txt", t.name),
		RunE:    c.run,
	}
	c.register(cmd)
	c.registerLines(cmd)
	baseFlag(cmd, &c.base)
	colorFlag(cmd, &c.color)
	choiceFlag(cmd, &c.format, "format", "print the document, or every suggestion", formatText, formatJSON)
	cmd.Flags().BoolVar(&c.diff, "diff", false, "print the changes, not the document")
	cmd.Flags().BoolVar(&c.write, "write", false, "change the files in place")
	c.interactiveFlag(cmd)
	cmd.Flags().StringSliceVar(&c.avoid, "avoid", nil, "more `WORDS` to avoid, between commas")
	cmd.Flags().IntVar(&c.count, "count", 3, "the most suggestions for a sentence, with --format json or --interactive")
	if t.name == rewrite.Restructure {
		cmd.Flags().StringVar(&c.template, "template", "", "the `SHAPE` for every sentence: brackets, or a name from \"reword templates\"")
		return cmd
	}
	choiceFlag(cmd, &c.strength, "strength", "how far to go (default: the setting, else careful)",
		string(analysis.StrengthCareful), string(analysis.StrengthBalanced), string(analysis.StrengthBold))
	c.strength, cmd.Flags().Lookup("strength").DefValue = "", ""
	cmd.Flags().BoolVar(&c.unconstrained, "no-constraints", false, "do not steer away from flagged words, to measure what that is worth")
	return cmd
}

func (c *rewriteCommand) run(cmd *cobra.Command, args []string) error {
	if c.diff && c.format == formatJSON {
		return errors.New("choose --diff or --format json, not both")
	}
	if c.write && (len(args) == 0 || slices.Contains(args, stdinPath)) {
		return errors.New("--write needs files; it cannot change standard input")
	}
	if c.count < 1 || c.count > maxCount {
		return fmt.Errorf("--count must be from 1 to %d", maxCount)
	}
	reader := newInputReader(cmd, c.inputFlags)
	c.out, c.status, c.avoid = cmd.OutOrStdout(), reader.status, normalEntries(c.avoid)
	c.engine.status = c.status
	defer c.engine.close()
	err := reader.each(cmd.Context(), args, func(in *input) error { return c.rewriteInput(cmd.Context(), in) })
	if err == nil && c.format == formatJSON {
		err = printJSON(c.out, c.all)
	}
	return cmp.Or(err, reader.failure())
}

func (c *rewriteCommand) rewriteInput(ctx context.Context, in *input) error {
	if c.write && in.unknownFormat {
		return badInput(in.path, errors.New("not written, since a rewrite could damage its markup"))
	}
	if c.name == rewrite.Restructure {
		if err := rewrite.CheckTemplates(c.template, in.settings.Templates); err != nil {
			return err
		}
	}
	if c.review != nil {
		return c.reviewInput(ctx, in)
	}
	jobs := c.jobsFor(in)
	var edits []analysis.Edit
	changed, at := 0, newCursor(in.text)
	for i, job := range jobs {
		c.status.progressf("sentence %d of %d", i+1, len(jobs))
		result, err := c.engine.with(cmp.Or(c.base, in.settings.Base), in.settings.Model).Rewrite(ctx, job.Request)
		if errors.Is(err, rewrite.ErrTooLong) {
			c.status.notef("%s:%d: %v; left as it is", printable(in.path), at.moveTo(job.span().Start).line, err)
		} else if err != nil {
			return err
		}
		if len(result.Suggestions) > 0 {
			edits = append(edits, job.shifted(result.Suggestions[0].Edits)...)
			changed++
		} else if result.Reason != "" && c.format != formatJSON && (c.lines || c.template != "" || len(jobs) == 1) {
			c.status.notef("%s:%d: no suggestion: %s", printable(in.path), at.moveTo(job.span().Start).line, result.Reason)
		}
		if c.format == formatJSON {
			c.all = append(c.all, newRewrittenSentence(in, job, result))
		}
	}
	c.status.clear()
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := c.deliver(in, analysis.Apply(in.text, edits)); err != nil {
		return err
	}
	if len(jobs) > 0 && !c.lines && c.format != formatJSON {
		c.status.notef("%s: rewrote %d of %s", printable(in.path), changed, counted(len(jobs), c.unit()))
	}
	return nil
}

// unit names what the command takes up. No rule flags a passive, so restructure looks at every sentence.
func (c *rewriteCommand) unit() string {
	if c.name == rewrite.Restructure {
		return "sentence"
	}
	return "flagged sentence"
}

func (c *rewriteCommand) deliver(in *input, after string) error {
	if c.write && after != in.text {
		if err := replaceFile(in.path, in.text, after); err != nil {
			return badInput(in.path, fmt.Errorf("not written: %w", err))
		}
	}
	switch {
	case c.diff:
		return printDiff(c.out, newPainter(c.color, c.out), in.path, in.text, after)
	case c.write || c.format == formatJSON:
		return nil
	case c.lines && after != "" && !strings.HasSuffix(after, "\n") && !strings.HasSuffix(after, "\r"):
		after += "\n"
	}
	_, err := io.WriteString(c.out, after)
	return err
}
