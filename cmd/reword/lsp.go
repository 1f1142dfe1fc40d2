package main

import (
	"github.com/spf13/cobra"

	"reword/lsp"
)

func newLSPCommand() *cobra.Command {
	var options lsp.Options
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.Version = version()
			return lsp.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), options)
		},
	}
	cmd.Flags().Bool("stdio", true, "accepted because editors pass it")
	modelFlag(cmd, &options.Model)
	baseFlag(cmd, &options.Base)
	return cmd
}
