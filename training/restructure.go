package training

import (
	"cmp"
	"context"
	"math/rand/v2"

	"reword/model"
	"reword/rewrite/synpg"
	"reword/training/internal/corpus"
)

const (
	// A longer sentence costs more than it teaches.
	longestReconstruction = 32
	// pairViews is how many examples each pair gives, at grains and depths drawn at random.
	pairViews = 2
	// reviewedPairs bounds the parsing that a review takes.
	reviewedPairs = 150
)

// restructureLesson teaches SynPG to rebuild sentences, and to write the targets of pairs.
type restructureLesson struct {
	*syntaxCorpus
	// known are pairs that the starting adapter has learned.
	known []corpus.Pair
}

func readRestructureLesson(o Options) (lesson, []corpusRecord, error) {
	c, records, err := readSyntaxCorpus(o)
	l := restructureLesson{syntaxCorpus: c}
	for _, path := range o.review() {
		known, reviewErr := o.openCorpus(path)
		l.known, err = append(l.known, known.Train...), cmp.Or(err, reviewErr)
	}
	return l, records, err
}

func (l restructureLesson) encode(ctx context.Context, r *run, base *model.Base) (syllabus, error) {
	var s syllabus
	parser, err := r.newParser()
	if err != nil {
		return s, err
	}
	defer parser.close()
	random := rand.New(rand.NewPCG(r.Seed, 0))
	sentences, err := l.sentences(ctx, parser, base)
	if err != nil {
		return s, err
	}
	for _, sentence := range sentences {
		example, ok := synpg.Reconstruction(sentence, random)
		words := len(sentence.Tree.Leaves())
		s.add(example, ok && words > shortestTree && words <= longestReconstruction)
	}
	if err := addPairs(ctx, &s, parser, base, l.pairs, random); err != nil {
		return s, err
	}
	if r.start != nil {
		var review syllabus
		if err := addPairs(ctx, &review, parser, base, sample(l.known, reviewedPairs, r.Seed), random); err != nil {
			return s, err
		}
		s.review = review.examples
	}
	encoding, decoding := base.Blocks()
	s.frozenBlocks = encoding * 3 / 4
	s.info.Composing = r.composing(model.Composing{
		SemanticBlocks: encoding, SyntacticBlocks: (encoding + 5) / 6, DecoderBlocks: decoding, Marks: model.MarksOf(s.examples),
	})
	return s, parser.save()
}

func addPairs(ctx context.Context, s *syllabus, parser *cachingParser, base *model.Base, pairs []corpus.Pair, random *rand.Rand) error {
	for _, pair := range pairs {
		source, sourceErr := parser.parseAll(ctx, base, pair.Source)
		target, targetErr := parser.parseAll(ctx, base, pair.Target)
		if err := cmp.Or(sourceErr, targetErr); err != nil {
			return err
		}
		for i := 0; len(source) == 1 && len(target) > 0 && i < pairViews; i++ {
			s.add(synpg.Paraphrase(source[0], target, random))
		}
	}
	return nil
}

// composing keeps the parts and marks of the adapter that a run goes on from.
func (r *run) composing(fresh model.Composing) *model.Composing {
	if r.start != nil && r.start.Info.Composing != nil {
		return r.start.Info.Composing
	}
	return &fresh
}

// expandLesson teaches the parse generator.
type expandLesson struct{ *syntaxCorpus }

func readExpandLesson(o Options) (lesson, []corpusRecord, error) {
	c, records, err := readSyntaxCorpus(o)
	if err == nil {
		for _, pair := range c.pairs {
			c.texts = append(c.texts, pair.Source)
		}
	}
	return expandLesson{c}, records, err
}

func (l expandLesson) encode(ctx context.Context, r *run, base *model.Base) (syllabus, error) {
	var s syllabus
	parser, err := r.newParser()
	if err != nil {
		return s, err
	}
	defer parser.close()
	sentences, err := l.sentences(ctx, parser, base)
	if err != nil {
		return s, err
	}
	trees := treesOf(sentences)
	_, decoding := base.Blocks()
	// Trees are far simpler than text, so a few blocks do.
	fresh := &model.Composing{SemanticBlocks: 1, SyntacticBlocks: 1, DecoderBlocks: min(2, decoding), Symbols: synpg.Symbols(trees)}
	random, symbols := rand.New(rand.NewPCG(r.Seed, 0)), r.composing(*fresh).Symbols
	for _, tree := range trees {
		example, ok := synpg.Expansion(base, symbols, tree, random)
		s.add(example, ok && len(tree.Leaves()) > shortestTree && len(tree.Leaves()) <= longestReconstruction)
	}
	fresh.Marks = model.MarksOf(s.examples)
	s.info.Composing = r.composing(*fresh)
	return s, parser.save()
}
