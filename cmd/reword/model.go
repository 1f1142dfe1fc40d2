package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"reword/model"
)

func newModelCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "model", Short: "Fetch or list base models", Args: cobra.NoArgs}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	cmd.AddCommand(newModelPullCommand(), newModelListCommand())
	return cmd
}

func newModelPullCommand() *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "pull",
		Short: "Download and convert the base model now, so that rewrites work offline",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			status := newStatus(cmd.ErrOrStderr())
			base, err := model.OpenBase(cmd.Context(), name, status.loading)
			if status.clear(); err != nil {
				return err
			}
			defer func() { _ = base.Close() }()
			_, err = fmt.Fprintln(cmd.OutOrStdout(), base.ID(), "is ready")
			return err
		},
	}
	baseFlag(cmd, &name)
	return cmd
}

func newModelListCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "Show which base models are on this machine, and where",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, base := range model.Bases() {
				state := "not downloaded"
				if base.Converted {
					state = "ready\t" + base.Path
				} else if base.Path != "" {
					state = "downloaded\t" + base.Path
				}
				_, _ = fmt.Fprintf(table, "%s\t%s\n", base.Name, state)
			}
			return table.Flush()
		},
	}
}
