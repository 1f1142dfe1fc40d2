package lsp

import (
	"slices"
	"sync"

	"reword/rewrite"
)

const maxRemembered = 256

// results remembers rewrites. Their edits are kept counting from the sentence's start.
type results struct {
	mu    sync.Mutex
	known map[resultKey]rewrite.Result
}

func (r *results) remember(o order, result rewrite.Result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.known == nil || len(r.known) >= maxRemembered {
		r.known = map[resultKey]rewrite.Result{}
	}
	r.known[o.key] = moveResult(result, -o.sentenceStart())
}

func (r *results) recall(o order) (rewrite.Result, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	result, ok := r.known[o.key]
	return moveResult(result, o.sentenceStart()), ok
}

func (r *results) forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.known = nil
}

func moveResult(result rewrite.Result, by int) rewrite.Result {
	result.Suggestions = slices.Clone(result.Suggestions)
	for i, suggestion := range result.Suggestions {
		result.Suggestions[i].Edits = moveEdits(suggestion.Edits, by)
	}
	return result
}
