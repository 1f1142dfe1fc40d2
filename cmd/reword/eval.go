package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"reword/rewrite"
	"reword/training"
)

const parseTask = "parse"

type evalCommand struct {
	training.EvalOptions
	outputs, save string

	out    io.Writer
	status *status
}

func newEvalCommand() *cobra.Command {
	var c evalCommand
	cmd := &cobra.Command{
		Use:   "eval --corpus PATH (--task TASK | --outputs FILE)",
		Short: "Measure a model as the papers do, or score any file of outputs",
		Example: "  reword eval --task formalize --corpus GYAFC_Corpus\n  reword eval --task restructure --corpus pairs.tsv --limit 500\n" +
			"  cut -f1 test.tsv | reword simplify --lines > outputs.txt\n  reword eval --corpus test.tsv --outputs outputs.txt",
		Args: cobra.NoArgs,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.Corpus, "corpus", "", "the `PATH` of a test set: a corpus, lines of a source and its references, or trees")
	flags.StringVar(&c.outputs, "outputs", "", "score a `FILE` with one output a line, in the test set's order")
	flags.StringVar(&c.Task, "task", "", "run the model for a `TASK`: simplify, formalize, restructure or parse")
	flags.IntVar(&c.Limit, "limit", 0, "rewrite only a sample of this many sentences")
	flags.StringVar(&c.save, "save", "", "with --task restructure, write the references and each row's outputs to `DIR`")
	flags.Uint64Var(&c.Seed, "seed", 1, "the seed of the sample and of the bootstrap intervals")
	modelFlag(cmd, &c.Model)
	baseFlag(cmd, &c.Base)
	must(cmd.MarkFlagRequired("corpus"))
	return cmd
}

func (c *evalCommand) run(cmd *cobra.Command, _ []string) error {
	c.out, c.status = cmd.OutOrStdout(), newStatus(cmd.ErrOrStderr())
	c.OnLoad, c.OnSentence = c.status.loading, func(done, total int) { c.status.progressf("sentence %d of %d", done, total) }
	switch restructure := c.Task == string(rewrite.Restructure); {
	case c.outputs == "" && c.Task == "" || c.outputs != "" && c.Task == parseTask:
		return errors.New("give either --outputs FILE or --task TASK")
	case c.Limit != 0 && (c.outputs != "" || c.Task == parseTask) || c.Limit < 0:
		return errors.New("--limit takes a positive number, and goes with --task simplify, formalize or restructure")
	case c.save != "" && (!restructure || c.outputs != ""):
		return errors.New("--save goes with --task restructure")
	case c.outputs != "":
		return c.scoreOutputs()
	case c.Task == parseTask:
		return c.scoreParser(cmd)
	case restructure:
		return c.scoreShapes(cmd)
	}
	return c.scoreConstraints(cmd)
}

// table ends the progress line, and starts a table.
func (c *evalCommand) table(header string) *tabwriter.Writer {
	c.status.clear()
	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, header)
	return table
}

const systemHeader = "system\tSARI (95%)\tadd\tkeep\tdelete\tBLEU (95%)\tunchanged"

func systemRow(table io.Writer, name string, s training.SystemScores, sentences int) {
	fmt.Fprintf(table, "%s\t%.2f (%.1f-%.1f)\t%.2f\t%.2f\t%.2f\t%.2f (%.1f-%.1f)\t%d of %d\n", name,
		s.SARI.Value, s.SARI.Low, s.SARI.High, s.SARI.Add, s.SARI.Keep, s.SARI.Delete, s.BLEU.Value, s.BLEU.Low, s.BLEU.High, s.Unchanged, sentences)
}

func signatures(table *tabwriter.Writer, s training.SystemScores) error {
	fmt.Fprintf(table, "\nSARI %s\nBLEU %s\n", s.SARI.Signature, s.BLEU.Signature)
	return table.Flush()
}

func (c *evalCommand) scoreOutputs() error {
	e, err := training.ScoreOutputs(c.Corpus, c.outputs, c.Seed)
	if err != nil {
		return err
	}
	table := c.table(systemHeader)
	systemRow(table, "outputs", e.Outputs, e.Sentences)
	systemRow(table, "copy", e.Copy, e.Sentences)
	return signatures(table, e.Outputs)
}

func (c *evalCommand) scoreConstraints(cmd *cobra.Command) error {
	e, err := training.ScoreConstraints(cmd.Context(), c.EvalOptions)
	if err != nil {
		return err
	}
	table := c.table(systemHeader)
	systemRow(table, "Source", e.Source, e.Sentences)
	systemRow(table, "Base", e.Base, e.Sentences)
	systemRow(table, fmt.Sprintf("PMI %g", e.PMI.Threshold), e.PMI.SystemScores, e.Sentences)
	systemRow(table, "Oracle", e.Oracle, e.Sentences)
	fmt.Fprintln(table, "\n"+strings.Replace(systemHeader, "system", "threshold", 1))
	for _, point := range e.Curve {
		systemRow(table, fmt.Sprintf("%.1f", point.Threshold), point.SystemScores, e.Sentences)
	}
	return signatures(table, e.Base)
}

func (c *evalCommand) scoreShapes(cmd *cobra.Command) error {
	e, err := training.ScoreShapes(cmd.Context(), c.EvalOptions)
	if err != nil {
		return err
	}
	table := c.table("system\ttemplate match\tBLEU (95%)")
	for _, row := range e.Rows {
		fmt.Fprintf(table, "%s\t%.1f\t%.1f (%.1f-%.1f)\n", row.Name, row.TemplateMatch, row.BLEU.Value, row.BLEU.Low, row.BLEU.High)
		err = cmp.Or(err, c.saveLines(row.Name, row.Outputs))
	}
	fmt.Fprintf(table, "\n%d pairs; %.1f%% of generated parses match their template\nBLEU %s\n", e.Pairs, e.ParsesMatching, e.Rows[0].BLEU.Signature)
	return cmp.Or(table.Flush(), err, c.saveLines("references", e.References))
}

func (c *evalCommand) saveLines(name string, lines []string) error {
	if c.save == "" {
		return nil
	}
	if err := os.MkdirAll(c.save, 0o755); err != nil {
		return err
	}
	name = strings.NewReplacer(", ", "-", " ", "-").Replace(name) + ".txt"
	return os.WriteFile(filepath.Join(c.save, name), []byte(strings.Join(lines, "\n")+"\n"), 0o644)
}

func (c *evalCommand) scoreParser(cmd *cobra.Command) error {
	engine := engine{status: c.status}
	defer engine.close()
	e, err := training.ScoreParser(cmd.Context(), c.Corpus, engine.with(c.Base, c.Model).Parse)
	if err != nil {
		return err
	}
	table := c.table("trees\tF1\tprecision\trecall\ttags\ttemplates\ttrees a second")
	fmt.Fprintf(table, "%d\t%.1f\t%.1f\t%.1f\t%.1f\t%.1f\t%.1f\n", e.Trees, e.F1, e.Precision, e.Recall, e.Tags, e.Templates, e.PerSecond)
	fmt.Fprintf(table, "\nF1 %s\n", e.Signature)
	return table.Flush()
}
