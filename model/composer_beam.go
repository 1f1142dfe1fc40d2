package model

import (
	"cmp"
	"context"
	"slices"
)

// beamMargin drops an unfinished output whose log probability is this far below the best.
const beamMargin = 5

// begun is an output in a beam, with the rows that it looks back on.
type begun struct {
	Composed
	path []int32
}

// searchTogether keeps a few outputs for each composition, since the likeliest token often uses up a word that a
// later place needs.
func (c *Composer) searchTogether(ctx context.Context, all []*Composition, seen []views, width int) ([]Composed, error) {
	best, beams := make([]Composed, len(all)), make([][]begun, len(all))
	for i := range all {
		beams[i] = []begun{{Composed: Composed{Guide: all[i].Guide}}}
	}
	for range 2 * MaxTokens {
		var rows []*cueRow
		for i, beam := range beams {
			for _, b := range beam {
				cue := b.Guide.Cue()
				rows = append(rows, &cueRow{output: i, guide: b.Guide, cue: cue, path: cue.extended(b.path, c.newRow())})
			}
		}
		if err := c.run(ctx, rows, seen); err != nil {
			return nil, err
		}
		for i, beam := range beams {
			beams[i], rows = extend(beam, rows, width, &best[i]), rows[len(beam):]
		}
	}
	return best, nil
}

// extend returns the next beam, given a row for each output of this one. best holds the best finished output.
func extend(beam []begun, rows []*cueRow, width int, best *Composed) (next []begun) {
	type extension struct {
		choice
		from  int
		total float64
	}
	var all []extension
	for i, b := range beam {
		for _, c := range rows[i].next {
			all = append(all, extension{c, i, b.LogProb + float64(c.logProb)})
		}
	}
	slices.SortStableFunc(all, func(a, b extension) int { return cmp.Compare(b.total, a.total) })
	for _, e := range all {
		if len(next) == width || best.Guide != nil && e.total <= best.LogProb || len(next) > 0 && e.total < next[0].LogProb-beamMargin {
			break
		}
		row := rows[e.from]
		switch out := (Composed{row.guide.After(e.token), e.total, min(beam[e.from].Least, float64(e.logProb))}); {
		case out.Guide == nil:
		case out.Guide.Done():
			*best = out
		case len(row.path) < MaxTokens:
			next = append(next, begun{out, row.path})
		}
	}
	return next
}
