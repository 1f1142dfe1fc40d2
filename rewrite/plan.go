package rewrite

import (
	"slices"
	"strings"
	"unicode"

	"reword/analysis"
	"reword/model"
	"reword/rewrite/internal/diff"
	"reword/rewrite/internal/guard"
	"reword/rewrite/trust"
)

// A reward is the log probability that a rewrite may give up to lose a word. A ban alone would force a guess
// wherever the model knows no replacement. These were chosen on held-out pairs.
const (
	flaggedReward = 4.0
	pmiReward     = 2.0
	// changeReward, for each edit, offsets the model's habit of copying.
	changeReward = 0.5
)

// target is a word or phrase of the source that a rewrite should lose.
type target struct {
	text    string
	forms   model.Constraint
	flagged bool
}

func (t target) reward() float64 {
	if t.flagged {
		return flaggedReward
	}
	return pmiReward
}

// plan holds what the search for one sentence must avoid, should avoid and must keep.
type plan struct {
	strength
	style
	count        int
	support      supportOf
	hints        trust.Hints
	guardOptions guard.Options
	source       string
	avoid        []string
	banned       model.Constraint   // the writer's own bans, and non-words
	kept         []model.Constraint // each the forms of an allowed word in the source
	targets      []target
	guard        *guard.Source
}

func newPlan(source string, request Request, table *analysis.Table, threshold float64, known knowledge) *plan {
	p := &plan{source: source, avoid: request.Avoid, banned: bans(request.Avoid), style: styles[request.Task]}
	p.strength, p.count, p.support, p.hints = request.strength(), request.count(), known.swaps.Of, known.glossary.In(source)
	for _, text := range request.Keep {
		if kept := (model.Constraint{Avoid: forms(text)}); !kept.Allows(source) && p.banned.Allows(text) {
			p.kept = append(p.kept, kept)
		}
	}
	for _, text := range request.Flagged {
		p.addTarget(text, true)
	}
	var typical []string
	fixed := guard.Fixed(source)
	for _, word := range analysis.Words(source) {
		lower := strings.ToLower(word.Text)
		if pmi := table.PMI(lower); pmi > 0 && pmi >= threshold && !word.Quoted && strings.ContainsFunc(lower, unicode.IsLetter) &&
			!slices.Contains(fixed, lower) && !slices.ContainsFunc(p.kept, func(kept model.Constraint) bool { return !kept.Allows(lower) }) {
			p.addTarget(lower, false)
			typical = append(typical, lower)
		}
	}
	if request.Unconstrained {
		p.targets = nil
	}
	p.guardOptions = guard.Options{
		Cuts:    p.cuts,
		Flagged: slices.Concat(request.Avoid, request.Flagged),
		Typical: typical,
		Wordy:   p.hints.Shrinking(),
		Casual:  request.Task == Formalize,
		Taught:  func(word string) bool { return table.PMI(word) < 0 },
	}
	p.guard = guard.New(source, p.guardOptions)
	p.banned.IsWord = p.guard.IsWord
	return p
}

func (p *plan) addTarget(text string, flagged bool) {
	text = strings.ToLower(text)
	t := target{text, model.Constraint{Avoid: forms(text)}, flagged}
	covered := slices.ContainsFunc(p.targets, func(earlier target) bool { return !t.forms.Allows(earlier.text) })
	if !covered && !t.forms.Allows(p.source) {
		p.targets = append(p.targets, t)
	}
}

func bans(phrases []string) (c model.Constraint) {
	for _, text := range phrases {
		c.Avoid = append(c.Avoid, forms(text)...)
	}
	return c
}

// forms returns the inflections and spellings of a word or phrase, since a model dodges a ban on "utilize" with "utilise".
func forms(text string) []string {
	const enough = 200
	all := []string{""}
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		family := analysis.Family(word)
		if len(all)*len(family) > enough {
			family = []string{word}
		}
		var longer []string
		for _, start := range all {
			for _, form := range family {
				longer = append(longer, strings.TrimSpace(start+" "+form))
			}
		}
		all = longer
	}
	return append(all, text)
}

// constraints returns the searches to run: avoiding no target, the flagged ones, and all.
func (p *plan) constraints() []model.Constraint {
	all := []model.Constraint{p.banned}
	for _, flagged := range []bool{true, false} {
		last := all[len(all)-1]
		next := last
		for _, t := range p.targets {
			if t.flagged == flagged {
				next.Avoid = slices.Concat(next.Avoid, t.forms.Avoid)
			}
		}
		if len(next.Avoid) > len(last.Avoid) {
			all = append(all, next)
		}
	}
	return all
}

func (p *plan) reward(text string) float64 {
	sum := changeReward * float64(len(diff.Changes(p.source, text)))
	for _, t := range p.targets {
		if t.forms.Allows(text) {
			sum += t.reward()
		}
	}
	return sum
}

// faithful reports whether a rewrite keeps the allowed words and passes the guards, which take no notice of the swaps
// that the training pairs teach.
func (p *plan) faithful(text string) bool {
	if slices.ContainsFunc(p.kept, func(kept model.Constraint) bool { return kept.Allows(text) }) {
		return false
	}
	if p.guard.Check(text) == nil {
		return true
	}
	taught := withTaught(p.source, text, p.support)
	return taught != p.source && p.guard.CheckForm(text) == nil && guard.New(taught, p.guardOptions).Check(text) == nil
}

func (p *plan) allows(text string) bool { return p.banned.Allows(text) && p.faithful(text) }

// isTrivial reports whether a text is the source or, where marks and capitals are not the point, differs only in them.
func (p *plan) isTrivial(text string) bool {
	return text == p.source || !p.guardOptions.Casual && strings.Count(text, ". ") == strings.Count(p.source, ". ") && sameWords(text, p.source)
}
