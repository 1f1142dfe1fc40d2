package model

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
)

// Beam sizes a search.
type Beam struct {
	Width int
	// Margin, if positive, drops hypotheses whose log probability is this far below the best.
	Margin float64
	// ChangeReward, after Draft, is added to a hypothesis's log probability each time that it leaves the draft.
	ChangeReward float64
}

func (b Beam) withDefaults() Beam {
	if b.Margin <= 0 {
		b.Margin = math.Inf(1)
	}
	return b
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
	gen        *Generator
	constraint Constraint
	// reach is how many of a text's last words can break the constraint anew.
	reach           int
	alive, finished []scored // finished is best first
}

// Search returns up to beam.Width outputs for each constraint, best first; none if nothing likely meets it.
// The searches advance together, and a hypothesis that several hold is computed once.
// After Draft, it goes by estimates, so it may find better outputs once Score has read its best.
func (gen *Generator) Search(ctx context.Context, beam Beam, constraints ...Constraint) ([][]Hypothesis, error) {
	if gen.root == nil {
		return nil, errNoSource
	}
	searches := make([]*search, len(constraints))
	for i, constraint := range constraints {
		folded := constraint.folded()
		searches[i] = &search{Beam: beam.withDefaults(), gen: gen, constraint: folded, reach: folded.longest() + 1, alive: []scored{{gen.root, 0}}}
	}
	// A rewrite is about as long as its source; far beyond that the model is looping.
	for range min(MaxTokens, len(gen.sourceRows)*3/2+12) {
		var rows []*prefix
		for _, s := range searches {
			for _, h := range s.alive {
				rows = append(rows, h.prefix)
			}
		}
		if err := gen.run(ctx, rows, false); err != nil {
			return nil, err
		}
		for _, s := range searches {
			s.advance()
		}
	}
	results := make([][]Hypothesis, len(searches))
	for i, s := range searches {
		for _, h := range s.finished {
			results[i] = append(results[i], Hypothesis{h.spelling(), h.logProb})
		}
	}
	return results, nil
}

func (p *prefix) spelling() string { return strings.Join(strings.Fields(p.text), " ") }

func (s *search) advance() {
	type extension struct {
		from    *prefix
		token   int32
		logProb float64
	}
	var extensions []extension
	for _, h := range s.alive {
		for _, next := range s.gen.draft.standIn(h.prefix).next {
			if s.gen.writes(next.token) {
				extensions = append(extensions, extension{h.prefix, next.token, h.logProb + s.gen.draft.worth(h.prefix, next, s.Beam)})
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
		child, ended := s.gen.child(e.from, e.token), e.token == End
		verdict := s.constraint.judge(lastWords(child.text, s.reach), ended)
		if places[verdict] == 0 {
			continue
		}
		if places[verdict]--; verdict == clean {
			floor = max(floor, e.logProb-s.Margin)
		}
		if ended {
			s.finish(scored{child, e.logProb})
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
		return max(s.finished[s.Width-1].logProb, s.finished[0].logProb-s.Margin)
	}
	return s.finished[0].logProb - s.Margin
}

func (s *search) finish(h scored) {
	s.finished = append(s.finished, h)
	slices.SortStableFunc(s.finished, func(a, b scored) int { return cmp.Compare(b.logProb, a.logProb) })
	// Two splits into pieces can spell one text.
	seen := map[string]bool{"": true}
	s.finished = slices.DeleteFunc(s.finished, func(h scored) bool {
		repeated := seen[h.spelling()]
		seen[h.spelling()] = true
		return repeated
	})
	s.finished = s.finished[:min(len(s.finished), s.Width)]
}
