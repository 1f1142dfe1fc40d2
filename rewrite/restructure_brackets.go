package rewrite

import (
	"context"
	"slices"
	"strings"

	"reword/analysis"
	"reword/rewrite/internal/shape"
	"reword/rewrite/synpg"
	"reword/rewrite/syntax"
)

// The paper's two filters.
const leastOverlap, leastSimilarity = 0.3, 0.7

// leastPiece is the log probability below which one piece of a freely written sentence is a guess.
const leastPiece = -1.5

// tryBrackets writes a sentence in a shape that someone gave. Reword's own shapes are the surest, so it first looks
// for one that matches. Failing that, SynPG writes from the bare template, and from the parse generator's full parse.
func (w *restructuring) tryBrackets(ctx context.Context, template brackets) error {
	w.result.Reason = "the template does not fit this sentence: no sentence of that shape kept all its words and their roles"
	filled, err := w.fillAutomatic(ctx, len(template.trees))
	if err != nil {
		return err
	}
	found := false
	for _, out := range filled {
		found = template.matches(out.trees) && w.offer(out.Written, template.label) || found
	}
	if found {
		return nil
	}
	outputs, err := w.writeFreely(ctx, template)
	if err != nil {
		return err
	}
	for _, out := range outputs {
		if sound, err := w.isSound(ctx, out, template); err != nil {
			return err
		} else if sound && out.Text == w.text {
			w.result.Reason = "the sentence has that shape already"
		} else if sound {
			w.offer(out, template.label)
		}
	}
	return nil
}

// parsed is an output with a tree for each of its sentences.
type parsed struct {
	synpg.Written
	trees []*syntax.Tree
}

// fillAutomatic writes and parses the automatic shapes that have so many sentences, once for all templates.
func (w *restructuring) fillAutomatic(ctx context.Context, sentences int) ([]parsed, error) {
	const mostProposals = 6
	if filled, done := w.filled[sentences]; done {
		return filled, nil
	}
	proposals := slices.DeleteFunc(shape.Propose(w.source.Tree, ""), func(p shape.Proposal) bool { return len(p.Template) != sentences })
	outputs, err := w.fill(ctx, proposals[:min(len(proposals), mostProposals)])
	if err != nil {
		return nil, err
	}
	filled := make([]parsed, len(outputs))
	for i, out := range outputs {
		filled[i].Written = out
		if filled[i].trees, err = w.parseSentences(ctx, out.Text); err != nil {
			return nil, err
		}
	}
	w.filled[sentences] = filled
	return filled, nil
}

func (w *restructuring) writeFreely(ctx context.Context, template brackets) ([]synpg.Written, error) {
	if w.expander == nil {
		adapter, err := w.load(ctx, expandTask)
		if err != nil {
			return nil, err
		}
		if w.expander, err = synpg.NewExpander(w.base, adapter); err != nil {
			return nil, err
		}
	}
	orders := []synpg.Order{{Source: w.source, Template: template.trees}}
	parses, err := w.expander.Expand(ctx, orders...)
	if err != nil {
		return nil, err
	}
	if parses[0] != nil {
		orders = append(orders, synpg.Order{Template: parses[0]})
	}
	return w.write(ctx, orders...)
}

func (w *restructuring) parseSentences(ctx context.Context, text string) (trees []*syntax.Tree, err error) {
	document, err := analysis.Parse(text, analysis.PlainText)
	if err != nil {
		return nil, err
	}
	for _, s := range document.Sentences {
		tree, err := w.parseRepaired(ctx, s.Text)
		if err != nil {
			return nil, err
		}
		trees = append(trees, tree)
	}
	return trees, nil
}

func (b brackets) matches(trees []*syntax.Tree) bool {
	return slices.EqualFunc(trees, b.trees, shape.Matches)
}

// isSound judges a sentence that the model wrote with no slot tied to a phrase of the source.
func (w *restructuring) isSound(ctx context.Context, out synpg.Written, template brackets) (bool, error) {
	if out.Least < leastPiece {
		return false, nil
	}
	trees, err := w.parseSentences(ctx, out.Text)
	if !template.matches(trees) || shape.KeepsMeaning(w.source.Tree, trees) != nil {
		return false, err
	}
	generator, err := w.theGenerator()
	if err != nil {
		return false, err
	}
	similarity, err := generator.Similarity(ctx, w.text, out.Text)
	if similarity < leastSimilarity {
		return false, err
	}
	return w.verifies(ctx, w.text, out.Text)
}

// overlap is the share of the shorter text's runs of one to three words that the other has too.
func overlap(a, b string) float64 {
	runs := func(text string) map[string]bool {
		var words []string
		all := map[string]bool{}
		for _, word := range analysis.Words(strings.ToLower(text)) {
			words = append(words, word.Text)
			for n := 1; n <= min(3, len(words)); n++ {
				all[strings.Join(words[len(words)-n:], " ")] = true
			}
		}
		return all
	}
	inA, inB, shared := runs(a), runs(b), 0
	for run := range inA {
		if inB[run] {
			shared++
		}
	}
	return float64(shared) / float64(max(min(len(inA), len(inB)), 1))
}
