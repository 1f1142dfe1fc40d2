package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"reword/analysis"
	"reword/rewrite"
	"reword/rewrite/syntax"
)

func newTemplatesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "templates",
		Short: "List the names that \"restructure --template\" takes",
		Long: "List the names that \"restructure --template\" takes, with your own from the [templates] table of the settings.\n" +
			"It also takes brackets, such as '" + syntax.ExampleTemplate + "'; \"reword parse\" shows a sentence's own.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			settings, err := analysis.SettingsFor("document.md", nil)
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, template := range rewrite.Templates(settings.Templates) {
				fmt.Fprintf(table, "%s\t%s\n", printable(template.Name), printable(template.Summary))
			}
			if err := table.Flush(); err != nil {
				return err
			}
			return rewrite.CheckTemplates("", settings.Templates)
		},
	}
}
