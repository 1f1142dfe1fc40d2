package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"reword/training"
)

func newEvalCommand() *cobra.Command {
	var corpus, outputs string
	var seed uint64
	cmd := &cobra.Command{
		Use:     "eval --corpus TSV --outputs FILE",
		Short:   "Score rewrites against references, with SARI and BLEU",
		Example: "  cut -f1 test.tsv | reword simplify --lines > outputs.txt\n  reword eval --corpus test.tsv --outputs outputs.txt",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			evaluation, err := training.ScoreOutputs(corpus, outputs, seed)
			if err != nil {
				return err
			}
			return printEvaluation(cmd.OutOrStdout(), evaluation)
		},
	}
	cmd.Flags().StringVar(&corpus, "corpus", "", "the test set, a `TSV` file: a source, then its references")
	cmd.Flags().StringVar(&outputs, "outputs", "", "a `FILE` with one output a line, in the test set's order")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the seed of the bootstrap intervals")
	must(cmd.MarkFlagRequired("corpus"))
	must(cmd.MarkFlagRequired("outputs"))
	return cmd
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
