package training

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// history is a run's losses so far. A checkpoint holds it.
type history struct {
	Losses  []point `json:"losses,omitempty"`
	HeldOut []point `json:"heldOut,omitempty"`
}

type point struct {
	Step int     `json:"step"`
	Loss float32 `json:"loss"`
}

// best is the index of the lowest held-out loss, or -1.
func (h history) best() int {
	best := -1
	for i, p := range h.HeldOut {
		if best < 0 || p.Loss < h.HeldOut[best].Loss {
			best = i
		}
	}
	return best
}

func (h history) stalled(patience int) bool {
	return patience > 0 && len(h.HeldOut)-1-h.best() >= patience
}

// draw writes the loss curve as SVG.
func (h history) draw(w io.Writer) error {
	const left, top, width, height, ticks, mostPoints = 60, 30, 560, 300, 4, 200
	var means []point
	for group := range slices.Chunk(h.Losses, len(h.Losses)/mostPoints+1) {
		mean := point{Step: group[len(group)-1].Step}
		for _, p := range group {
			mean.Loss += p.Loss / float32(len(group))
		}
		means = append(means, mean)
	}
	steps, highest := float32(1), float32(1e-6)
	for _, p := range slices.Concat(means, h.HeldOut) {
		steps, highest = max(steps, float32(p.Step)), max(highest, p.Loss)
	}
	place := func(p point) (x, y float32) {
		return left + width*float32(p.Step)/steps, top + height*(1-p.Loss/highest)
	}

	var svg strings.Builder
	svg.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 650 380" font-family="sans-serif" font-size="12">` + "\n" +
		`<title>Loss by step</title><rect width="650" height="380" fill="white"/><text x="330" y="372">step</text>` + "\n" +
		`<text x="60" y="18" fill="#0969da">training loss</text><text x="160" y="18" fill="#bc4c00">held-out loss</text>` + "\n")
	for i := range ticks + 1 {
		share := float32(i) / ticks
		fmt.Fprintf(&svg, `<path d="M%d %.0fh%d" stroke="#ddd"/><text x="%d" y="%.0f" text-anchor="end">%.2f</text>`,
			left, top+height*(1-share), width, left-6, top+height*(1-share)+4, highest*share)
		fmt.Fprintf(&svg, `<text x="%.0f" y="%d" text-anchor="middle">%.0f</text>`+"\n", left+width*share, top+height+18, steps*share)
	}
	svg.WriteString(`<polyline fill="none" stroke="#0969da" points="`)
	for _, p := range means {
		x, y := place(p)
		fmt.Fprintf(&svg, "%.1f,%.1f ", x, y)
	}
	svg.WriteString(`"/>` + "\n")
	for _, p := range h.HeldOut {
		x, y := place(p)
		fmt.Fprintf(&svg, `<circle cx="%.1f" cy="%.1f" r="4" fill="#bc4c00"/>`+"\n", x, y)
	}
	_, err := io.WriteString(w, svg.String()+"</svg>\n")
	return err
}
