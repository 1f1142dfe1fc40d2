package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"reword/rewrite"
)

type guardCommand struct {
	inputFlags
	base   string
	out    io.Writer
	engine engine
}

func newGuardCommand() *cobra.Command {
	c := guardCommand{inputFlags: inputFlags{lines: true}}
	cmd := &cobra.Command{
		Use:     "guard [PATH|-]",
		Short:   "Say whether rewrites from anywhere keep their meaning",
		Long:    "Read lines of a source, a tab and its rewrite. For each, print ok, or bad, a tab and the reason.",
		Example: `  printf 'You must sign it.\tYou may sign it.\n' | reword guard`,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			reader := newInputReader(cmd, c.inputFlags)
			c.out, c.engine.status = cmd.OutOrStdout(), reader.status
			defer c.engine.close()
			err := reader.each(cmd.Context(), args, func(in *input) error { return c.guardInput(cmd.Context(), in) })
			return cmp.Or(err, reader.failure())
		},
	}
	modelFlag(cmd, &c.model)
	baseFlag(cmd, &c.base)
	return cmd
}

var lineEnd = regexp.MustCompile("\r\n?|\n")

// readPairs reads every line first, so that a mistake shows before any verdict. A blank line gives nil.
func readPairs(text string) (pairs [][]string, err error) {
	text = strings.TrimRight(strings.TrimPrefix(text, byteOrderMark), " \t\r\n")
	for i, line := range lineEnd.Split(text, -1) {
		cells := strings.Split(strings.TrimRight(line, " \t"), "\t")
		switch {
		case text == "":
			return nil, nil
		case strings.TrimSpace(line) == "":
			cells = nil
		case len(cells) != 2 || strings.TrimSpace(cells[0]) == "":
			return nil, fmt.Errorf("line %d: want a source, one tab and a rewrite", i+1)
		}
		pairs = append(pairs, cells)
	}
	return pairs, nil
}

func (c *guardCommand) guardInput(ctx context.Context, in *input) error {
	pairs, err := readPairs(in.text)
	if err != nil {
		return badInput(in.path, err)
	}
	for _, pair := range pairs {
		verdict := ""
		if pair != nil {
			reason, err := c.engine.with(cmp.Or(c.base, in.settings.Base), in.settings.Model).Guard(ctx, pair[0], pair[1])
			if errors.Is(err, rewrite.ErrTooLong) {
				reason = "not judged: " + err.Error()
			} else if err != nil {
				return err
			}
			if verdict = "ok"; reason != "" {
				verdict = "bad\t" + printable(reason)
			}
		}
		c.engine.status.clear()
		if _, err := fmt.Fprintln(c.out, verdict); err != nil {
			return err
		}
	}
	return nil
}
