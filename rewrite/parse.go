package rewrite

import (
	"context"

	"reword/rewrite/syntax"
)

// Parse returns the constituency tree of a sentence, split as by syntax.Tokens. It loads the model as Rewrite does.
func (r *Rewriter) Parse(ctx context.Context, tokens []string) (*syntax.Tree, error) {
	if err := r.takeTurn(ctx); err != nil {
		return nil, err
	}
	defer r.endTurn()
	tree, err := r.parse(ctx, tokens)
	return tree, aboutTheSentence(err)
}

func (r *Rewriter) parse(ctx context.Context, tokens []string) (*syntax.Tree, error) {
	adapter, err := r.load(ctx, parseTask)
	if err != nil {
		return nil, err
	}
	if r.parser == nil {
		if r.parser, err = syntax.NewParser(r.base, adapter); err != nil {
			return nil, err
		}
	}
	return r.parser.Parse(ctx, tokens)
}
