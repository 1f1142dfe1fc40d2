package model

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"reword/model/internal/tokenizer"
)

// Beam sizes a search.
type Beam struct {
	Width int
	// Margin, if positive, drops hypotheses whose log probability is this far below the best.
	Margin float64
}

// Hypothesis is a finished output.
type Hypothesis struct {
	Text    string
	LogProb float64
}

type scored struct {
	*prefix
	logProb float64
}

// search is the beam for one constraint.
type search struct {
	Beam
	constraint Constraint
	pieces     *tokenizer.Tokenizer
	alive      []scored
	finished   []Hypothesis // best first
}

// Search returns up to beam.Width outputs for each constraint, best first; none if nothing likely meets it.
// The searches advance together, and a hypothesis that several hold is computed once.
func (gen *Generator) Search(ctx context.Context, beam Beam, constraints ...Constraint) ([][]Hypothesis, error) {
	if gen.root == nil {
		return nil, errNoSource
	}
	if beam.Margin <= 0 {
		beam.Margin = math.Inf(1)
	}
	searches := make([]*search, len(constraints))
	for i, constraint := range constraints {
		searches[i] = &search{Beam: beam, constraint: constraint.folded(), pieces: gen.base.tokenizer, alive: []scored{{gen.root, 0}}}
	}
	// A rewrite is about as long as its source; far beyond that the model is looping.
	for range min(MaxTokens, len(gen.sourceRows)*3/2+12) {
		var rows []*prefix
		for _, s := range searches {
			for _, h := range s.alive {
				rows = append(rows, h.prefix)
			}
		}
		if err := gen.run(ctx, rows); err != nil {
			return nil, err
		}
		for _, s := range searches {
			s.advance()
		}
	}
	results := make([][]Hypothesis, len(searches))
	for i, s := range searches {
		results[i] = s.finished
	}
	return results, nil
}

func (s *search) advance() {
	type extension struct {
		from    *prefix
		token   int32
		logProb float64
	}
	var extensions []extension
	for _, h := range s.alive {
		for _, next := range h.next {
			if next.token != tokenizer.Pad && next.token != tokenizer.Unknown && int(next.token) < s.pieces.Size() {
				extensions = append(extensions, extension{h.prefix, next.token, h.logProb + float64(next.logProb)})
			}
		}
	}
	slices.SortStableFunc(extensions, func(a, b extension) int { return cmp.Compare(b.logProb, a.logProb) })

	// Hypotheses at risk get places of their own: most lead only to the banned word, and would crowd out the rest.
	places := map[verdict]int{clean: s.Width, atRisk: max(s.Width/2, 1)}
	s.alive = nil
	floor := math.Inf(-1)
	for _, e := range extensions {
		if places[clean] == 0 || e.logProb < max(floor, s.finishedFloor()) {
			break
		}
		child, ended := e.from.child(e.token, s.pieces), e.token == tokenizer.EOS
		verdict := s.constraint.judge(child.text, ended)
		if places[verdict] == 0 {
			continue
		}
		if places[verdict]--; verdict == clean {
			floor = max(floor, e.logProb-s.Margin)
		}
		if ended {
			s.finish(Hypothesis{strings.Join(strings.Fields(child.text), " "), e.logProb})
		} else {
			s.alive = append(s.alive, scored{child, e.logProb})
		}
	}
}

// finishedFloor is the log probability below which a hypothesis cannot be among the results, since it only falls.
func (s *search) finishedFloor() float64 {
	switch len(s.finished) {
	case 0:
		return math.Inf(-1)
	case s.Width:
		return max(s.finished[s.Width-1].LogProb, s.finished[0].LogProb-s.Margin)
	}
	return s.finished[0].LogProb - s.Margin
}

func (s *search) finish(h Hypothesis) {
	s.finished = append(s.finished, h)
	slices.SortStableFunc(s.finished, func(a, b Hypothesis) int { return cmp.Compare(b.LogProb, a.LogProb) })
	// Two splits into pieces can spell one text.
	seen := map[string]bool{"": true}
	s.finished = slices.DeleteFunc(s.finished, func(h Hypothesis) bool {
		repeated := seen[h.Text]
		seen[h.Text] = true
		return repeated
	})
	s.finished = s.finished[:min(len(s.finished), s.Width)]
}
