package rewrite

import (
	"context"
	"errors"
	"strings"

	"reword/analysis"
	"reword/rewrite/internal/diff"
	"reword/rewrite/internal/guard"
	"reword/rewrite/internal/splice"
)

// Guard judges a rewrite from anywhere, by the rule guards and then the verifier. It returns the reason to reject it,
// or "". Both texts are plain, and the rewrite may be in any style. It loads the model as Rewrite does.
func (r *Rewriter) Guard(ctx context.Context, source, rewrite string) (reason string, err error) {
	if err := r.takeTurn(ctx); err != nil {
		return "", err
	}
	defer r.endTurn()
	adapter, err := r.load(ctx, verifyTask)
	if err != nil {
		return "", err
	}
	if err := adapter.TrainedOn(r.base.ID()); err != nil {
		return "", err
	}
	source, rewrite = splice.Plain(source), splice.Plain(rewrite)
	if _, err := r.base.Tokens(source); err != nil {
		return "", ErrTooLong
	}
	if source, err = r.withTaughtEdits(ctx, source, rewrite); err != nil || source == rewrite {
		return "", err
	}
	document, err := analysis.PlainSentence(source)
	if err != nil {
		return "", err
	}
	options := guard.Options{Reordered: true, Foreign: true}
	for _, finding := range r.checker.Check(document, analysis.Settings{Audience: analysis.AudiencePlain, Tone: analysis.ToneFormal}) {
		if finding.Rule != analysis.RuleHardSentence {
			options.Flagged = append(options.Flagged, strings.ToLower(finding.Plain))
			options.Casual = options.Casual || finding.Rule == analysis.RuleInformalWord
		}
	}
	if fault := guard.New(source, options).Check(rewrite); fault != nil {
		return fault.Error(), nil
	}
	if sound, err := r.verifies(ctx, source, rewrite); sound || err != nil {
		return "", aboutTheSentence(err)
	}
	return "the verifier finds that the meaning or the grammar has changed", nil
}

// withTaughtEdits applies to a source those of a rewrite's edits that a team's own model was taught.
func (r *Rewriter) withTaughtEdits(ctx context.Context, source, rewrite string) (string, error) {
	if r.options.Model == "" {
		return source, nil
	}
	simplifying, simplifyErr := r.knowledgeOf(ctx, Simplify)
	formalizing, formalizeErr := r.knowledgeOf(ctx, Formalize)
	if err := errors.Join(simplifyErr, formalizeErr); err != nil {
		return "", err
	}
	return withTaught(withTaught(source, rewrite, simplifying.swaps.Of), rewrite, formalizing.swaps.Of), nil
}

func withTaught(source, rewrite string, support supportOf) string {
	var taught []diff.Change
	for _, change := range diff.Changes(source, rewrite) {
		if support(change.Old.Of(source), change.New.Of(rewrite)).Taught() {
			taught = append(taught, change)
		}
	}
	return diff.Apply(source, rewrite, taught)
}
