package rewrite

import (
	"slices"

	"reword/model"
	"reword/rewrite/internal/splice"
)

const (
	maxSuggestions = 3
	// alternativeMargin is how far below the best score another suggestion may be.
	alternativeMargin = 1.5
)

// offer turns the candidates into edits. Those after the first lose every target that it loses.
func (p *plan) offer(candidates []candidate, masked *splice.Masked) Result {
	var result Result
	lost, hidden := p.targets, masked.Hidden()
	if !(model.Constraint{Avoid: p.banned.Avoid}).Allows(hidden) {
		candidates = nil // a banned word lies in a placeholder, beyond the model's reach
	}
	for _, c := range candidates {
		holds := func(t target) bool { return !t.forms.Allows(c.text) || !t.forms.Allows(hidden) }
		first := len(result.Suggestions) == 0
		if !first && slices.ContainsFunc(lost, holds) {
			continue
		}
		spliced, err := masked.Splice(c.text)
		if err != nil || len(spliced.Edits) == 0 || slices.ContainsFunc(result.Suggestions, func(s Suggestion) bool { return s.Text == spliced.Text }) {
			continue
		}
		if first {
			lost = slices.DeleteFunc(slices.Clone(lost), holds)
		}
		result.Suggestions = append(result.Suggestions, Suggestion{spliced.Text, spliced.Plain, c.score, p.label, spliced.Edits})
	}
	result.Avoided = slices.Clone(p.avoid)
	for _, t := range lost {
		if !slices.Contains(result.Avoided, t.text) {
			result.Avoided = append(result.Avoided, t.text)
		}
	}
	return result
}
