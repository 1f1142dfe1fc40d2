package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"reword/rewrite"
	"reword/rewrite/syntax"
)

type parseCommand struct {
	inputFlags
	base, format string

	out    io.Writer
	engine engine
	all    []parsedSentence
}

// A parsedSentence is one element of parse's JSON.
type parsedSentence struct {
	Path     string `json:"path"`
	Offset   int    `json:"offset"`
	Length   int    `json:"length"`
	Source   string `json:"source"`
	Tree     string `json:"tree"`
	Template string `json:"template"`
}

func newParseCommand() *cobra.Command {
	var c parseCommand
	cmd := &cobra.Command{
		Use:     "parse [PATH...|-]",
		Short:   "Print each sentence's template and constituency tree",
		Example: "  echo 'The cat was fed by a neighbor.' | reword parse",
		RunE:    c.run,
	}
	c.register(cmd)
	c.registerLines(cmd)
	baseFlag(cmd, &c.base)
	choiceFlag(cmd, &c.format, "format", "how to print trees", formatText, formatJSON)
	return cmd
}

func (c *parseCommand) run(cmd *cobra.Command, args []string) error {
	reader := newInputReader(cmd, c.inputFlags)
	c.out, c.engine.status = cmd.OutOrStdout(), reader.status
	defer c.engine.close()
	err := reader.each(cmd.Context(), args, func(in *input) error { return c.parseInput(cmd.Context(), in) })
	if err == nil && c.format == formatJSON {
		err = printJSON(c.out, c.all)
	}
	return cmp.Or(err, reader.failure())
}

func (c *parseCommand) parseInput(ctx context.Context, in *input) error {
	at := newCursor(in.text)
	for _, p := range in.parts {
		for _, s := range p.Sentences {
			start, end, tokens := p.offset+s.Start, p.offset+s.End, syntax.Tokens(s.Text)
			if len(tokens) == 0 {
				continue
			}
			tree, err := c.engine.with(cmp.Or(c.base, in.settings.Base), in.settings.Model).Parse(ctx, tokens)
			switch c.engine.status.clear(); {
			case errors.Is(err, rewrite.ErrTooLong):
				c.engine.status.notef("%s:%d: %v", printable(in.path), at.moveTo(start).line, err)
			case err != nil:
				return err
			case c.format == formatJSON:
				c.all = append(c.all, parsedSentence{in.path, start, end - start, in.text[start:end], tree.String(), tree.Template()})
			default:
				fmt.Fprintf(c.out, "%s\t%s\n", printable(tree.Template()), printable(tree.String()))
			}
		}
	}
	return nil
}
