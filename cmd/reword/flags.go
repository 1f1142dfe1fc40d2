package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

const (
	formatText   = "text"
	formatJSON   = "json"
	formatGitHub = "github"
)

// A choice is a flag that takes one of a few words.
type choice struct {
	value *string
	words []string
}

// choiceFlag adds a flag whose default is the first of its words.
func choiceFlag(cmd *cobra.Command, value *string, name, usage string, words ...string) {
	*value = words[0]
	cmd.Flags().Var(choice{value, words}, name, usage)
	must(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

func (c choice) String() string { return *c.value }

func (c choice) Type() string { return strings.Join(c.words, "|") }

func (c choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("choose one of %s", strings.Join(c.words, ", "))
	}
	*c.value = word
	return nil
}

func modelFlag(cmd *cobra.Command, folder *string) {
	cmd.Flags().StringVar(folder, "model", "", "use the adapters and tables that \"reword train\" wrote to `DIR`")
	must(cmd.MarkFlagDirname("model"))
}

func baseFlag(cmd *cobra.Command, folder *string) {
	cmd.Flags().StringVar(folder, "base", "", "use the base model in `DIR`")
	must(cmd.MarkFlagDirname("base"))
}

// must is for cobra's set-up calls, which fail only on a misspelt flag name.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
