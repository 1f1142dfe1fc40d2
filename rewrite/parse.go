package rewrite

import (
	"context"
	"errors"

	"reword/model"
	"reword/rewrite/syntax"
)

const parseTask Task = "parse"

// Parse returns the constituency tree of a sentence, split as by syntax.Tokens. It loads the model as Rewrite does.
func (r *Rewriter) Parse(ctx context.Context, tokens []string) (*syntax.Tree, error) {
	if err := r.takeTurn(ctx); err != nil {
		return nil, err
	}
	defer r.endTurn()
	adapter, err := r.load(ctx, parseTask)
	if err != nil {
		return nil, err
	}
	if r.parser == nil {
		if r.parser, err = syntax.NewParser(r.base, adapter); err != nil {
			return nil, err
		}
	}
	tree, err := r.parser.Parse(ctx, tokens)
	if errors.Is(err, model.ErrTooLong) {
		return nil, ErrTooLong
	}
	return tree, err
}
