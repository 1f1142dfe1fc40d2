package model

import (
	"context"
	"encoding/binary"
	"math"
)

// A rewrite is mostly its source, and once it has rejoined the source, what comes next hardly depends on the edits
// before. So the decoder reads the source once as a draft, and a prefix that has not run borrows the row of one that
// stands at the same place in the draft. Only the detours, and the outputs that matter, cost rows of their own.

// place is where a prefix stands: past so many pieces of the draft, and then some that are not the draft's.
type place struct {
	matched int
	detour  string
}

const (
	bytesPerPiece = 4
	// longestSkip is how many more of the draft's pieces a detour may pass over than it has itself.
	longestSkip = 6
	// longestScouted bounds the steps spent on detours that the search may not want.
	longestScouted = 6
)

// draft holds the draft's pieces, and the prefix that has run for each place.
type draft struct {
	tokens   []int32
	standIns map[place]*prefix
}

// after returns the place of p's child. Two of the draft's pieces in a row end a detour.
func (d draft) after(p *prefix, token int32) place {
	at := p.place
	if at.detour == "" && at.matched < len(d.tokens) && d.tokens[at.matched] == token {
		return place{matched: at.matched + 1}
	}
	reach := min(len(d.tokens), at.matched+len(at.detour)/bytesPerPiece+longestSkip)
	for i := at.matched + 1; at.detour != "" && i < reach; i++ {
		if d.tokens[i] == token && d.tokens[i-1] == p.token {
			return place{matched: i + 1}
		}
	}
	return place{at.matched, string(binary.LittleEndian.AppendUint32([]byte(at.detour), uint32(token)))}
}

// worth is a choice's log probability, with the beam's reward if it leaves the draft.
func (d draft) worth(p *prefix, c choice, beam Beam) float64 {
	if p.place.detour == "" && p.place.matched < len(d.tokens) && d.tokens[p.place.matched] != c.token {
		return float64(c.logProb) + beam.ChangeReward
	}
	return float64(c.logProb)
}

// standIn returns the prefix whose row serves for p, or nil if none has run.
func (d draft) standIn(p *prefix) *prefix {
	if p.path != nil {
		return p
	}
	return d.standIns[p.place]
}

// Draft tells the generator that its outputs will be close to a text. Call it straight after Read. Searches and
// estimates then cost a fraction of what they would.
func (gen *Generator) Draft(ctx context.Context, text string, beam Beam) error {
	tokens, err := gen.base.Tokens(text)
	if err != nil {
		return err
	}
	if gen.root == nil {
		return errNoSource
	}
	gen.root, gen.draft = &prefix{token: gen.root.token}, draft{tokens, map[place]*prefix{}}
	spine := gen.prefixes(tokens)[:len(tokens)]
	if err := gen.run(ctx, spine, true); err != nil {
		return err
	}
	return gen.scout(ctx, spine, beam.withDefaults())
}

// detour is a prefix that has left the draft.
type detour struct {
	*prefix
	length int
	// logProb is that of the whole prefix, and lag is how far it trails the likeliest choices since it left.
	logProb, lag float64
}

// scout follows the likely detours from every point of the draft at once, which takes few steps of many rows.
func (gen *Generator) scout(ctx context.Context, spine []*prefix, beam Beam) error {
	copying, from := make([]float64, len(spine)+1), make([]detour, len(spine))
	for i, p := range spine {
		from[i], copying[i+1] = detour{p, i, copying[i], 0}, copying[i]+p.logProb(gen.draft.tokens[i])
	}
	for range longestScouted {
		var (
			longer []detour
			rows   []*prefix
		)
		for _, d := range from {
			next := gen.draft.standIn(d.prefix).next
			next = next[:min(beam.Width, len(next))]
			most := math.Inf(-1)
			for _, c := range next {
				most = max(most, gen.draft.worth(d.prefix, c, beam))
			}
			for _, c := range next {
				worth := gen.draft.worth(d.prefix, c, beam)
				e := detour{nil, d.length + 1, d.logProb + worth, d.lag + most - worth}
				if max(e.lag, copying[min(e.length, len(spine))]-e.logProb) > beam.Margin || c.token == End || !gen.writes(c.token) {
					continue
				}
				// On a sentence that puzzles the model, the detours would multiply.
				if e.prefix = gen.child(d.prefix, c.token); e.place.detour != "" && len(rows) < len(spine) {
					longer, rows = append(longer, e), append(rows, e.prefix)
				}
			}
		}
		if err := gen.run(ctx, rows, false); err != nil {
			return err
		}
		from = longer
	}
	return nil
}
