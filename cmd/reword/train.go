package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"reword/training"
)

func newTrainCommand() *cobra.Command {
	options := training.Options{Recipe: training.DefaultRecipe()}
	cmd := &cobra.Command{
		Use:   "train --task simplify|formalize|parse --out DIR",
		Short: "Train an adapter and a PMI table on pairs of sentences, or a parser on trees",
		Long: "Train an adapter and a PMI table on lines of source, tab, target. Use the result with --model DIR.\n" +
			"For --task parse, each line is a bracketed tree.\n" +
			"A run that was stopped resumes when you give the same command again.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			status := newStatus(cmd.ErrOrStderr())
			options.OnLoad = status.loading
			options.OnNote = func(note string) { status.notef("%s", note) }
			options.OnStep = stepPrinter(status)
			if err := training.Train(cmd.Context(), options); err != nil {
				return err
			}
			flags := fmt.Sprintf("--model %q", options.Out)
			if options.Base != "" {
				flags += fmt.Sprintf(" --base %q", options.Base)
			}
			status.notef("done; try: reword %s %s FILE", options.Task, flags)
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Task, "task", "", "what to learn: simplify, formalize or parse")
	flags.StringArrayVar(&options.Corpora, "corpus", nil, "a TSV `FILE` of pairs, or \"bundled\" (the default); may be repeated")
	flags.StringVar(&options.Out, "out", "", "write the adapter, the table and checkpoints to `DIR`")
	flags.IntVar(&options.Steps, "steps", 0, "number of batches (default: one pass over the pairs, and at least 40)")
	flags.IntVar(&options.Batch, "batch", options.Batch, "pairs in a batch")
	flags.Float64Var(&options.Rate, "rate", options.Rate, "highest learning rate")
	flags.IntVar(&options.Rank, "rank", options.Rank, "rank of the adapter")
	flags.Uint64Var(&options.Seed, "seed", options.Seed, "seed for the first weights and the order of the pairs")
	flags.Float64Var(&options.Threshold, "threshold", 0.4, "PMI from which rewrites avoid a word")
	flags.StringArrayVar(&options.SourceText, "source-text", nil, "a `FILE` of plain text in the style to leave, for the table; may be repeated")
	flags.StringArrayVar(&options.TargetText, "target-text", nil, "a `FILE` of plain text in the style to reach, for the table; may be repeated")
	baseFlag(cmd, &options.Base)
	must(cmd.MarkFlagRequired("task"))
	must(cmd.MarkFlagRequired("out"))
	cmd.AddCommand(newTablesCommand())
	return cmd
}

// stepPrinter prints the first step, the last, and a line every ten seconds, with the mean loss since the line before.
func stepPrinter(status *status) func(training.Step) {
	var (
		printed     time.Time
		loss, steps float64
	)
	return func(step training.Step) {
		loss, steps = loss+step.Loss, steps+1
		if step.Done < step.Total && time.Since(printed) < logInterval {
			return
		}
		status.notef("step %d/%d  loss %.3f  %.1f examples/s  %s left",
			step.Done, step.Total, loss/steps, step.PerSecond, step.Left.Round(time.Second))
		printed, loss, steps = time.Now(), 0, 0
	}
}
