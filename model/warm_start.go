package model

import (
	"fmt"
	"math"

	"reword/model/internal/graph"
	"reword/model/internal/kernel"
)

// StartFrom makes a new learner go on from an adapter of the same kind and no greater rank.
func (l *Learner) StartFrom(adapter *Adapter) error {
	if err := adapter.fits(l.base); err != nil {
		return err
	}
	for name, low := range adapter.layers {
		into, learns := l.corrections[name]
		if !learns || low.Down.Out > into.down.Rows {
			return fmt.Errorf("the %s adapter has other layers than this run, or a rank above %d", adapter.Info.Task, l.options.Rank)
		}
		into.set(low, float32(l.options.Scale))
	}
	for name, w := range adapter.added {
		into, saved := l.added[name], w.Floats()
		if into.Param == nil || into.Rows != saved.Rows || into.Cols != saved.Cols {
			return fmt.Errorf("the %s adapter's %s does not fit this run", adapter.Info.Task, name)
		}
		kernel.Scale(saved.Data, 1/into.gain)
		copy(into.Data, saved.Data)
	}
	return nil
}

// set splits a saved correction between down and up. The file keeps only their product, so down gets about the
// length that training leaves it with.
func (c correction) set(low *graph.LowRank, scale float32) {
	const downLength = 0.7
	down, up := graph.Int8(low.Down).Floats(), graph.Int8(low.Up).Floats()
	for r := range down.Rows {
		length := float32(math.Sqrt(float64(kernel.Dot(down.Row(r), down.Row(r)))))
		if length == 0 {
			continue
		}
		copy(c.down.Row(r), down.Row(r))
		kernel.Scale(c.down.Row(r), downLength/length)
		for i := range up.Rows {
			c.up.Row(r)[i] = up.Row(i)[r] * length / downLength / scale
		}
	}
}
