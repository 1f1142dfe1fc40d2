package model

import (
	"context"
	"fmt"
	"slices"
)

// Composer runs an adapter that writes from a bag and a shape. One goroutine uses it at a time.
type Composer struct {
	*decoding
	base  *Base
	input *composing
}

// NewComposer compiles the adapter's graphs.
func NewComposer(base *Base, adapter *Adapter) (*Composer, error) {
	if err := adapter.fits(base); err != nil {
		return nil, err
	}
	shape := adapter.Info.Composing
	if shape == nil || max(shape.SemanticBlocks, shape.SyntacticBlocks) > base.config.EncoderLayers ||
		shape.DecoderBlocks < 1 || shape.DecoderBlocks > base.config.DecoderLayers {
		return nil, fmt.Errorf("the %s adapter does not write from a bag and a shape", adapter.Info.Task)
	}
	c := &Composer{base: base, input: newComposing(*shape)}
	var err error
	if c.decoding, err = newDecoding(base, &adapter, c.input.encode, c.input.decode); err != nil {
		return nil, err
	}
	return c, nil
}

// Composed is the likeliest output found that a guide allowed.
type Composed struct {
	// Guide is the last state. It is nil if the output could not be finished.
	Guide Guide
	// LogProb is that of the whole output, and Least that of its least likely token.
	LogProb, Least float64
}

// cueRow is a state that the decoder runs.
type cueRow struct {
	output int
	guide  Guide
	cue    Cue
	path   []int32
	next   []choice
}

// Compose writes the compositions, as many together as fit in a bounded cache. A beam of width 1 follows the guides' drafts.
func (c *Composer) Compose(ctx context.Context, width int, all ...*Composition) (outputs []Composed, _ error) {
	const mostRows = 320
	for len(all) > 0 {
		count := 1
		for rows := all[0].rows(); count < len(all) && rows+all[count].rows() <= mostRows; count++ {
			rows += all[count].rows()
		}
		written, err := c.composeTogether(ctx, all[:count], width)
		if err != nil {
			return nil, err
		}
		outputs, all = append(outputs, written...), all[count:]
	}
	return outputs, nil
}

func (c *Composer) composeTogether(ctx context.Context, all []*Composition, width int) ([]Composed, error) {
	seen, err := c.input.read(c.base.positions, all)
	if err != nil {
		return nil, err
	}
	if err := c.start(ctx); err != nil {
		return nil, err
	}
	if width > 1 {
		return c.searchTogether(ctx, all, seen, width)
	}
	outputs, paths := make([]Composed, len(all)), make([][]int32, len(all))
	for i := range all {
		outputs[i].Guide = all[i].Guide
	}
	// A row may replace another, so it takes up to two to write a token.
	for range 2 * MaxTokens {
		var rows []*cueRow
		for i, output := range outputs {
			rows = append(rows, c.drafted(i, output.Guide, paths[i])...)
		}
		if len(rows) == 0 {
			break
		}
		if err := c.run(ctx, rows, seen); err != nil {
			return nil, err
		}
		spoiled := -1 // the output whose draft has proved wrong
		for _, row := range rows {
			if row.output == spoiled {
				continue
			}
			paths[row.output] = row.path
			if token := outputs[row.output].write(row); token != row.cue.Draft {
				spoiled = row.output
			}
		}
	}
	for i, output := range outputs {
		if output.Guide != nil && !output.Guide.Done() {
			outputs[i].Guide = nil
		}
	}
	return outputs, nil
}

// drafted returns a state's row, and the rows that follow if its drafts prove right.
func (c *Composer) drafted(output int, guide Guide, path []int32) (rows []*cueRow) {
	for guide != nil && !guide.Done() && len(path) < MaxTokens {
		cue := guide.Cue()
		path = cue.extended(path, c.newRow())
		if rows = append(rows, &cueRow{output: output, guide: guide, cue: cue, path: path}); cue.Draft == 0 {
			break
		}
		guide = guide.After(cue.Draft)
	}
	return rows
}

func (c *Composer) run(ctx context.Context, all []*cueRow, seen []views) error {
	kept := max(keptTokens, len(c.input.Symbols))
	for rows := range slices.Chunk(all, maxStepRows) {
		c.input.targets.reset()
		for _, row := range rows {
			c.input.addCue(c.base.positions, row.cue, row.path, seen[row.output])
		}
		if err := c.advance(ctx, kept, func(i int, next []choice) { rows[i].next = next }); err != nil {
			return err
		}
	}
	return nil
}

// write takes the likeliest token that is allowed, and returns it, or -1.
func (out *Composed) write(row *cueRow) int32 {
	for _, next := range row.next {
		if out.Guide = row.guide.After(next.token); out.Guide != nil {
			out.LogProb, out.Least = out.LogProb+float64(next.logProb), min(out.Least, float64(next.logProb))
			return next.token
		}
	}
	return -1
}
