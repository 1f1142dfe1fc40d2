package main

import (
	"github.com/spf13/cobra"

	"reword/training"
)

func newTablesCommand() *cobra.Command {
	var options training.TableOptions
	cmd := &cobra.Command{
		Use:   "tables --data DIR --labels DIR --out DIR",
		Short: "Rebuild the word tables that ship inside Reword",
		Long: "Rebuild the word tables that ship inside Reword, from the open data that docs/scores.md lists.\n" +
			"To teach Reword your own words, use \"reword train --task\" instead.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return training.BuildShippedTables(options) },
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Data, "data", "", "the `DIR` of corpora")
	flags.StringVar(&options.WordNet, "wordnet", "/usr/share/wordnet", "the `DIR` of WordNet 3.0's database files")
	flags.StringVar(&options.Spelling, "spelling", "/usr/share/dict", "the `DIR` of SCOWL's American and British word lists")
	flags.StringVar(&options.Labels, "labels", "", "the `DIR` of labels that overrule what is learned")
	flags.StringVar(&options.Out, "out", "", "write the tables under `DIR`, laid out as in package analysis")
	for _, name := range []string{"data", "labels", "out"} {
		must(cmd.MarkFlagRequired(name))
	}
	return cmd
}
