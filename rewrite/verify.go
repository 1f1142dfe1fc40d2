package rewrite

import "context"

func (r *Rewriter) verifies(context.Context, string, string) (bool, error) { return true, nil }
