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
}

type rewriteCommand struct {
	task
	inputFlags
	base, format, color string
	avoid               []string
	diff, write         bool
	unconstrained       bool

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
		c.status.notef("%s: rewrote %d of %s", printable(in.path), changed, counted(len(jobs), "flagged sentence"))
	}
	return nil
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
