package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"reword/training"
)

// fullRate is lower than an adapter's, since a large step undoes what the base knows.
const fullRate = 2e-4

var commandThatUses = map[string]string{"expand": "restructure", "verify": "guard"}

func newTrainCommand() *cobra.Command {
	options := training.Options{Recipe: training.DefaultRecipe()}
	cmd := &cobra.Command{
		Use:   "train --task TASK --out DIR",
		Short: "Teach the model a style or a task from a corpus",
		Long: "Teach the model from a corpus, and use the result with --model DIR. The tasks, and what each reads:\n\n" +
			"  simplify, formalize  pairs: TSV, CSV, JSON Lines, parallel files, GYAFC or Newsela\n" +
			"  restructure, expand  documents or folders of them, trees (.ptb), or pairs\n" +
			"  parse                a bracketed tree on each line\n" +
			"  verify               lines of ok, weak or bad, then a source and a rewrite, between tabs\n\n" +
			"A run that was stopped resumes when you give the same command again.",
		Example: "  reword train --task simplify --corpus house.tsv --out house\n  reword train --task restructure --corpus docs --out house",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			status := newStatus(cmd.ErrOrStderr())
			options.OnLoad = status.loading
			options.OnNote = func(note string) { status.notef("%s", note) }
			options.OnStep = stepPrinter(status)
			options.TuneThreshold = !cmd.Flags().Changed("threshold")
			if options.Full && options.From != training.FromNothing && !cmd.Flags().Changed("rate") {
				options.Rate = fullRate
			}
			if err := training.Train(cmd.Context(), options); err != nil {
				return err
			}
			flags := fmt.Sprintf("--model %q", options.Out)
			if base := options.BaseFolder(); base != "" {
				flags += fmt.Sprintf(" --base %q", base)
			}
			status.notef("done; try: reword %s %s FILE", cmp.Or(commandThatUses[options.Task], options.Task), flags)
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Task, "task", "", "the `TASK` to learn")
	flags.StringArrayVar(&options.Corpora, "corpus", nil, "the `PATH` of a corpus, or \"bundled\" (the default); may be repeated")
	flags.StringVar(&options.From, "from", "", "`START` from \"shipped\" (the default, where it fits), \"base\", \"nothing\" or an earlier run's folder")
	flags.StringArrayVar(&options.Review, "review", nil, "the `PATH` of a corpus that the start should not forget, or \"none\" (default \"bundled\")")
	flags.StringVar(&options.Glossary, "glossary", "", "a `FILE` of replacements to show the model, or \"bundled\"; it adds to the start's own")
	flags.BoolVar(&options.Full, "full", false, "train every weight of the base, not an adapter")
	flags.Float64Var(&options.Dropout, "dropout", 0, "share of each block's output to drop")
	flags.Float64Var(&options.Smoothing, "label-smoothing", 0, "share of each label to spread over the vocabulary")
	flags.IntVar(&options.Patience, "patience", options.Patience, "stop after this many measures of the held-out loss with no gain; 0 never stops")
	flags.StringVar(&options.Out, "out", "", "write the adapter, the table and checkpoints to `DIR`")
	flags.IntVar(&options.Steps, "steps", 0, "number of batches (default: one pass over the pairs, and at least 40)")
	flags.IntVar(&options.Batch, "batch", options.Batch, "pairs in a batch")
	flags.Float64Var(&options.Rate, "rate", options.Rate, "highest learning rate")
	flags.IntVar(&options.Rank, "rank", options.Rank, "rank of the adapter")
	flags.Uint64Var(&options.Seed, "seed", options.Seed, "seed for the first weights and the order of the pairs")
	flags.Float64Var(&options.Threshold, "threshold", 0.4, "PMI from which rewrites avoid a word; if not given, it is tuned on the held-out pairs")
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
