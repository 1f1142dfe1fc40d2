package training

import (
	"context"
	"math/rand/v2"
	"slices"

	"reword/model"
	"reword/rewrite"
	"reword/rewrite/trust"
	"reword/training/internal/corpus"
	"reword/training/internal/corrupt"
)

// corruptedPairs is how many of each task's bundled pairs are taught as they are, and again with a fault.
const corruptedPairs = 230

// verifyLesson teaches the verifier from labelled rewrites.
type verifyLesson struct{ verdicts, heldOut []corpus.Pair }

func readVerifyLesson(o Options) (lesson, []corpusRecord, error) {
	var (
		all     []corpus.Pair
		records []corpusRecord
	)
	for _, path := range o.corpora() {
		var (
			verdicts []corpus.Pair
			err      error
		)
		if path == BundledCorpus {
			verdicts = append(corpus.BundledVerdicts(), corrupted(o.Seed)...)
		} else if verdicts, err = corpus.ReadVerdicts(path); err != nil {
			return nil, nil, err
		}
		all, records = append(all, verdicts...), append(records, newCorpusRecord(path, len(verdicts), asTSV(verdicts)))
	}
	var l verifyLesson
	l.verdicts, l.heldOut = corpus.HoldOut(all)
	return l, records, nil
}

func corrupted(seed uint64) (verdicts []corpus.Pair) {
	random := rand.New(rand.NewPCG(seed, 0))
	for _, task := range []rewrite.Task{rewrite.Simplify, rewrite.Formalize, rewrite.Restructure} {
		pairs, wanted := corpus.Bundled(string(task)), len(verdicts)+2*corruptedPairs
		for _, i := range random.Perm(len(pairs)) {
			source, target := pairs[i].Source, pairs[i].Target
			if spoiled := corrupt.Spoil(source, target, pairs[random.IntN(len(pairs))].Target, random); spoiled != "" && source != target {
				verdicts = append(verdicts, corpus.Pair{Source: source, Target: target, Kind: corpus.OK}, corpus.Pair{Source: source, Target: spoiled, Kind: corpus.Bad})
			}
			if len(verdicts) == wanted {
				break
			}
		}
	}
	return verdicts
}

func (l verifyLesson) encode(_ context.Context, _ *run, base *model.Base) (syllabus, error) {
	answers := map[string]string{corpus.OK: trust.Better, corpus.Weak: trust.NoBetter, corpus.Bad: trust.Faulty}
	encoding, _ := base.Blocks()
	s := syllabus{frozenBlocks: encoding / 2}
	for i, verdict := range slices.Concat(l.verdicts, l.heldOut) {
		question, err := base.Tokens(trust.Question(verdict.Source, verdict.Target))
		example := model.Example{Source: question, Target: base.Pieces(" " + answers[verdict.Kind])}
		if i < len(l.verdicts) {
			s.add(example, err == nil)
		} else if err == nil {
			s.heldOut = append(s.heldOut, example)
		}
	}
	return s, nil
}

func (verifyLesson) finish(context.Context, *run, *model.Base, *model.AdapterInfo) error { return nil }
