package rewrite

import (
	"cmp"
	"context"
	"slices"

	"reword/model"
	"reword/rewrite/internal/guard"
	"reword/rewrite/internal/shape"
	"reword/rewrite/internal/splice"
	"reword/rewrite/synpg"
	"reword/rewrite/syntax"
)

// restructuring is the work on one sentence.
type restructuring struct {
	*Rewriter
	request Request
	masked  *splice.Masked
	// text is the masked sentence, less any banned words.
	text   string
	source *synpg.Sentence
	banned model.Constraint
	guard  *guard.Source
	result Result
	// filled keeps what was written for brackets to match, by its number of sentences.
	filled map[int][]parsed
}

func (r *Rewriter) restructure(ctx context.Context, request Request, masked *splice.Masked, wanted shapes) (Result, error) {
	w := &restructuring{
		Rewriter: r, request: request, masked: masked, banned: bans(request.Avoid),
		result: Result{Avoided: slices.Clone(request.Avoid)}, filled: map[int][]parsed{},
	}
	if err := w.read(ctx); err != nil || w.result.Reason != "" {
		return w.result, err
	}
	if wanted.automatic {
		if err := w.tryAutomatic(ctx, wanted.kind); err != nil {
			return Result{}, err
		}
	}
	if request.Template == "" && request.Count > maxSuggestions {
		wanted.brackets = append(wanted.brackets, commonShapes()...)
	}
	for _, template := range wanted.brackets {
		if w.full() || request.OnlyMends {
			break
		}
		if err := w.tryBrackets(ctx, template); err != nil {
			return Result{}, err
		}
	}
	if len(w.result.Suggestions) == 0 && w.text != masked.Text {
		if err := w.offerReplaced(ctx, wanted); err != nil {
			return Result{}, err
		}
	}
	if len(w.result.Suggestions) > 0 {
		w.result.Reason = ""
	}
	return w.result, nil
}

// read parses the sentence, or gives the reason why it cannot be restructured.
func (w *restructuring) read(ctx context.Context) error {
	// SynPG moves words and does not swap them, so the model that does takes out the banned ones first.
	if w.text = w.masked.Text; !w.banned.Allows(w.text) {
		_, candidates, err := w.restyle(ctx, Request{Task: Simplify, Avoid: w.request.Avoid, Keep: w.request.Keep, Unconstrained: true, Count: 4}, w.masked)
		if err != nil {
			return err
		}
		// The shape is to come from the template, so take the candidate that changes least.
		if len(candidates) > 0 {
			w.text = slices.MaxFunc(candidates, func(a, b candidate) int { return cmp.Compare(overlap(w.text, a.text), overlap(w.text, b.text)) }).text
		}
	}
	if !w.banned.Allows(w.text + " " + w.masked.Hidden()) {
		w.result.Reason = "the model knows no sound replacement for a word to avoid"
		return nil
	}
	tree, err := w.parseRepaired(ctx, w.text)
	if err != nil {
		return err
	}
	if shape.IsFragment(tree) {
		w.result.Reason = "this is a fragment, with no main verb"
	}
	w.source, w.guard = synpg.NewSentence(w.base, tree, w.text), guard.New(w.text, guard.Options{Reordered: true})
	return nil
}

// offerReplaced offers the sentence without its banned words, if taking them out has given it the shape that was asked
// for, as when "made an examination of" became "examined".
func (w *restructuring) offerReplaced(ctx context.Context, wanted shapes) error {
	if wanted.automatic {
		before, err := w.parseRepaired(ctx, w.masked.Text)
		if err != nil {
			return err
		}
		now := w.proposals(w.source.Tree, wanted.kind)
		for _, p := range w.proposals(before, wanted.kind) {
			if !slices.ContainsFunc(now, func(other shape.Proposal) bool { return other.Label == p.Label }) {
				w.suggest(synpg.Written{Text: w.text}, p.Label)
			}
		}
	}
	for _, template := range wanted.brackets {
		if len(template.trees) == 1 && shape.Matches(w.source.Tree, template.trees[0]) && !w.request.OnlyMends {
			w.suggest(synpg.Written{Text: w.text}, template.label)
		}
	}
	return nil
}

func (w *restructuring) parseRepaired(ctx context.Context, text string) (*syntax.Tree, error) {
	tree, err := w.parse(ctx, syntax.Tokens(text))
	if err == nil {
		shape.Repair(tree)
	}
	return tree, err
}

func (w *restructuring) full() bool {
	return len(w.result.Suggestions) >= w.request.count()
}

// proposals returns the automatic shapes of a kind that the request allows.
func (w *restructuring) proposals(tree *syntax.Tree, kind string) []shape.Proposal {
	return slices.DeleteFunc(shape.Propose(tree, kind), func(p shape.Proposal) bool {
		return w.request.OnlyMends && !p.Mends() || kind == "" && !p.Unasked() && w.request.Count <= maxSuggestions
	})
}

func (w *restructuring) tryAutomatic(ctx context.Context, kind string) error {
	w.result.Reason = "no other shape fits this sentence"
	if kind != "" {
		w.result.Reason = "the template " + kind + " does not fit this sentence"
	}
	for round := range slices.Chunk(w.proposals(w.source.Tree, kind), w.request.count()) {
		outputs, err := w.fill(ctx, round)
		if err != nil {
			return err
		}
		w.result.Reason = "the model wrote no sound sentence in the shapes that fit"
		for i, out := range outputs {
			if out.Text != "" {
				w.offer(out, round[i].Label)
			}
		}
		if w.full() {
			break
		}
	}
	return nil
}

// leastSteered is the log probability below which the model was forced to write a piece, against its own judgement.
const leastSteered = -9

// fill has the model write each proposal. An output that the model does not bear out comes back empty.
func (w *restructuring) fill(ctx context.Context, proposals []shape.Proposal) ([]synpg.Written, error) {
	orders := make([]synpg.Order, len(proposals))
	for i, p := range proposals {
		orders[i] = synpg.Order{Template: p.Template, Choices: p.Choices}
	}
	outputs, err := w.write(ctx, orders...)
	for i, out := range outputs {
		refuted := slices.ContainsFunc(out.Slots, func(slot synpg.Slot) bool { return !proposals[i].Accepts(slot.Node, slot.Text) })
		if refuted || out.Least < leastSteered {
			outputs[i].Text = ""
		}
	}
	return outputs, err
}

func (w *restructuring) write(ctx context.Context, orders ...synpg.Order) (outputs []synpg.Written, err error) {
	if w.writer == nil {
		if w.writer, err = synpg.NewWriter(w.base, w.adapters[Restructure]); err != nil {
			return nil, err
		}
	}
	for i := range orders {
		if orders[i].Source = w.source; len(w.banned.Avoid) > 0 {
			orders[i].Allows = w.banned.Allows
		}
	}
	return w.writer.Write(ctx, orders...)
}

// offer adds an output that is new, passes the guards and can be put into the document.
func (w *restructuring) offer(out synpg.Written, label string) bool {
	sound := overlap(w.text, out.Text) >= leastOverlap && w.banned.Allows(out.Text) && w.guard.Check(out.Text) == nil
	return sound && out.Text != w.text && w.suggest(out, label)
}

func (w *restructuring) suggest(out synpg.Written, label string) bool {
	if w.full() {
		return false
	}
	spliced, err := w.masked.Splice(out.Text)
	if err != nil {
		w.result.Reason = "the new shape would break the sentence's markup"
		return false
	}
	if len(spliced.Edits) == 0 || slices.ContainsFunc(w.result.Suggestions, func(s Suggestion) bool { return s.Text == spliced.Text }) {
		return false
	}
	// Suggestions rank by how much their shape helps, so no score may pass the one before.
	score := out.LogProb
	if n := len(w.result.Suggestions); n > 0 {
		score = min(score, w.result.Suggestions[n-1].Score)
	}
	w.result.Suggestions = append(w.result.Suggestions, Suggestion{spliced.Text, spliced.Plain, score, label, spliced.Edits})
	return true
}
