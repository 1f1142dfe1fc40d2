package main

import (
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"reword/training"
)

const parseTask = "parse"

type evalCommand struct {
	task, corpus, outputs, base, model string
	seed                               uint64
}

func newEvalCommand() *cobra.Command {
	var c evalCommand
	cmd := &cobra.Command{
		Use:   "eval --corpus FILE (--outputs FILE | --task parse)",
		Short: "Score rewrites against references, or the parser against a treebank",
		Example: "  cut -f1 test.tsv | reword simplify --lines > outputs.txt\n  reword eval --corpus test.tsv --outputs outputs.txt\n" +
			"  reword eval --task parse --corpus test.ptb",
		Args: cobra.NoArgs,
		RunE: c.run,
	}
	cmd.Flags().StringVar(&c.corpus, "corpus", "", "the test set, a `FILE` whose lines hold a source and its references between tabs, or a tree")
	cmd.Flags().StringVar(&c.outputs, "outputs", "", "a `FILE` with one output a line, in the test set's order")
	cmd.Flags().StringVar(&c.task, "task", "", "`parse` scores the parser")
	cmd.Flags().Uint64Var(&c.seed, "seed", 1, "the seed of the bootstrap intervals")
	modelFlag(cmd, &c.model)
	baseFlag(cmd, &c.base)
	must(cmd.MarkFlagRequired("corpus"))
	return cmd
}

func (c *evalCommand) run(cmd *cobra.Command, _ []string) error {
	if c.task == parseTask && c.outputs == "" {
		return c.scoreParser(cmd)
	}
	if c.outputs == "" || c.task == parseTask {
		return errors.New("give either --outputs FILE or --task parse")
	}
	evaluation, err := training.ScoreOutputs(c.corpus, c.outputs, c.seed)
	if err != nil {
		return err
	}
	return printEvaluation(cmd.OutOrStdout(), evaluation)
}

func (c *evalCommand) scoreParser(cmd *cobra.Command) error {
	engine := engine{status: newStatus(cmd.ErrOrStderr())}
	defer engine.close()
	e, err := training.ScoreParser(cmd.Context(), c.corpus, engine.with(c.base, c.model).Parse)
	if engine.status.clear(); err != nil {
		return err
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "trees\tF1\tprecision\trecall\ttags\ttemplates\ttrees a second")
	fmt.Fprintf(table, "%d\t%.1f\t%.1f\t%.1f\t%.1f\t%.1f\t%.1f\n", e.Trees, e.F1, e.Precision, e.Recall, e.Tags, e.Templates, e.PerSecond)
	fmt.Fprintf(table, "\nF1 %s\n", e.Signature)
	return table.Flush()
}

func printEvaluation(out io.Writer, e training.Evaluation) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(name string, s training.SystemScores) {
		fmt.Fprintf(table, "%s\t%.2f (%.1f-%.1f)\t%.2f\t%.2f\t%.2f\t%.2f (%.1f-%.1f)\t%d of %d\n", name,
			s.SARI.Value, s.SARI.Low, s.SARI.High, s.SARI.Add, s.SARI.Keep, s.SARI.Delete,
			s.BLEU.Value, s.BLEU.Low, s.BLEU.High, s.Unchanged, e.Sentences)
	}
	fmt.Fprintln(table, "system\tSARI (95%)\tadd\tkeep\tdelete\tBLEU (95%)\tunchanged")
	row("outputs", e.Outputs)
	row("copy", e.Copy)
	fmt.Fprintf(table, "\nSARI %s\nBLEU %s\n", e.Outputs.SARI.Signature, e.Outputs.BLEU.Signature)
	return table.Flush()
}
