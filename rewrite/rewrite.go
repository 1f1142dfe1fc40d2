// Package rewrite turns a sentence of a document into ranked, checked suggestions, each a few small edits of the source.
package rewrite

import (
	"context"
	"errors"
	"fmt"

	"reword/analysis"
	"reword/model"
	"reword/rewrite/internal/splice"
)

// Task is a kind of rewrite.
type Task string

// The tasks.
const (
	Simplify    Task = "simplify"
	Formalize   Task = "formalize"
	Restructure Task = "restructure"
)

// The adapters that serve the tasks.
const (
	parseTask  Task = "parse"
	expandTask Task = "expand"
	verifyTask Task = "verify"
)

// ErrTooLong says that the model cannot take this sentence. Others may still be rewritten.
var ErrTooLong = fmt.Errorf("the sentence is %w", model.ErrTooLong)

// Request asks for rewrites of one sentence.
type Request struct {
	Task     Task
	Document *analysis.Document
	// Sentence indexes the document's sentences.
	Sentence int
	// Flagged are the underlined words and phrases. One stays if the model knows no sound replacement.
	Flagged []string
	// Avoid are words and phrases that no suggestion may hold, in any inflection.
	Avoid []string
	// Keep are words and phrases that must stay.
	Keep []string
	// Unconstrained avoids neither flagged words nor those that PMI picks, to measure what avoiding them is worth.
	Unconstrained bool
	// Strength is careful unless set.
	Strength analysis.Strength
	// Template, for Restructure, is a bracketed tree or a template's name. Without it, Reword picks shapes that fit.
	Template string
	// Templates are the writer's own, by name. They are tried beside the automatic ones.
	Templates map[string]string
	// OnlyMends keeps Restructure to the shapes that mend a fault of style, such as a passive or a buried verb.
	OnlyMends bool
	// Count is the most suggestions wanted; 0 means three.
	Count int
}

func (r Request) count() int {
	if r.Count <= 0 {
		return maxSuggestions
	}
	return r.Count
}

// Result holds the suggestions, best first. There are none when no rewrite seems both sound and better.
type Result struct {
	// Avoided are the words and phrases that the search steered away from and that no suggestion holds.
	Avoided     []string
	Suggestions []Suggestion
	// Reason may say why there is no suggestion.
	Reason string
}

// Suggestion is one rewrite.
type Suggestion struct {
	// Text is the new sentence as it would stand in the source, and Plain is the same on one line without markup.
	Text, Plain string
	// Score is the model's log probability, plus rewards, mostly for avoided words. Higher is better.
	Score float64
	Label string
	Edits []analysis.Edit
}

// Rewrite suggests rewrites. The first call loads the model, and downloads it if need be. Calls take turns.
func (r *Rewriter) Rewrite(ctx context.Context, request Request) (result Result, err error) {
	var wanted shapes
	if request.Task == Restructure {
		if wanted, err = readShapes(request.Template, request.Templates); err != nil {
			return Result{}, err
		}
	} else if _, known := styles[request.Task]; !known {
		return Result{}, fmt.Errorf("unknown task %q", request.Task)
	}
	if request.Document == nil || request.Sentence < 0 || request.Sentence >= len(request.Document.Sentences) {
		return Result{}, fmt.Errorf("the document has no sentence %d", request.Sentence)
	}
	switch words := len(request.Document.Sentences[request.Sentence].Words); {
	case words == 0:
		return Result{}, nil
	case words > model.MaxTokens:
		return Result{}, ErrTooLong
	}
	if err := r.takeTurn(ctx); err != nil {
		return Result{}, err
	}
	defer r.endTurn()
	if _, err := r.load(ctx, request.Task); err != nil {
		return Result{}, err
	}
	masked := splice.Mask(request.Document, request.Sentence, r.base.Knows)
	long, restructuring := len(masked.Text) > longSentenceBytes, request.Task == Restructure
	if long || restructuring != r.restructuring {
		r.dropGraphs()
	}
	if long {
		defer r.dropGraphs()
	}
	if r.restructuring = restructuring; restructuring {
		result, err = r.restructure(ctx, request, masked, wanted)
		return result, aboutTheSentence(err)
	}
	plan, candidates, err := r.restyle(ctx, request, masked)
	if err != nil {
		return Result{}, aboutTheSentence(err)
	}
	return plan.offer(candidates, masked), nil
}

// restyle returns the candidates for a change of style, best first.
func (r *Rewriter) restyle(ctx context.Context, request Request, masked *splice.Masked) (*plan, []candidate, error) {
	adapter, err := r.load(ctx, request.Task)
	if err != nil {
		return nil, nil, err
	}
	generator, err := r.theGenerator()
	if err != nil {
		return nil, nil, err
	}
	known, err := r.knowledgeOf(ctx, request.Task)
	if err != nil {
		return nil, nil, err
	}
	if request.Strength == analysis.StrengthBold && adapter.Info.BoldPrompt == "" {
		request.Strength = analysis.StrengthBalanced // it has not learned what may be cut
	}
	plan := newPlan(masked.Text, request, r.checker.Table(styles[request.Task].table), adapter.Info.Threshold, known)
	var verify verifier
	if plan.cuts {
		adapter = adapter.Bold()
	} else if verify, err = r.theVerifier(ctx); err != nil {
		return nil, nil, err
	}
	if err = generator.Read(ctx, adapter, plan.hints.Input()); errors.Is(err, model.ErrTooLong) {
		err = generator.Read(ctx, adapter, masked.Text)
	}
	// A bold rewrite strays too far from its source to use it as a draft.
	if err == nil && !plan.cuts {
		err = generator.Draft(ctx, masked.Text, plan.beam())
	}
	if err != nil {
		return nil, nil, err
	}
	candidates, err := plan.propose(ctx, generator, verify)
	return plan, candidates, err
}

func aboutTheSentence(err error) error {
	if errors.Is(err, model.ErrTooLong) {
		return ErrTooLong
	}
	return err
}
