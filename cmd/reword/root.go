package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is set by release builds, with -ldflags "-X main.release=v1.2.3".
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "reword",
		Short:         "Find complex and informal words, and rewrite sentences on your own machine",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("reword {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see `%s --help`)", err, cmd.CommandPath())
	})
	root.AddCommand(newCheckCommand())
	for _, t := range tasks {
		root.AddCommand(newRewriteCommand(t))
	}
	root.AddCommand(newScoreCommand())
	root.AddCommand(newLSPCommand())
	root.AddCommand(newEvalCommand())
	root.AddCommand(newParseCommand(), newTemplatesCommand(), newGuardCommand(), newTrainCommand(), newModelCommand())
	return root
}
