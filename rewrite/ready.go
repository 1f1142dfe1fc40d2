package rewrite

import "reword/model"

// Ready opens the base if that takes no download and no conversion, and reports whether it is open.
// If so, no rewrite before the next Close will use the network.
func (r *Rewriter) Ready() bool {
	r.turn <- struct{}{}
	defer r.endTurn()
	if r.base == nil {
		r.base, _ = model.OpenConverted(r.options.Base) // a rewrite will mend the fault, or report it
	}
	return r.base != nil
}
