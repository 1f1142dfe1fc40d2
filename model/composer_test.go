package model

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// freely is a guide that allows any text, and drafts a given one.
type freely struct {
	written, draft []int32
}

func (f freely) Done() bool { return slices.Contains(f.written, End) || len(f.written) > 40 }

func (f freely) After(token int32) Guide {
	return freely{append(slices.Clip(f.written), token), f.draft}
}

func (f freely) Cue() (cue Cue) {
	if n := len(f.written); n > 0 {
		cue.Piece = f.written[n-1]
	}
	if n := len(f.written); n < len(f.draft) {
		cue.Draft = f.draft[n]
	}
	return cue
}

// Each shape asks for another order of one bag.
var orders = map[string]string{"forward": "We use it soon", "backward": "soon it use We"}

func orderExample(base *Base, shape string) Example {
	c := &Composition{Shape: [][]string{{shape}, {"end"}}, Guide: freely{}}
	for _, word := range []string{" We", " use it", " soon"} {
		c.Bag = append(c.Bag, Item{base.Pieces(word), []string{"word"}})
	}
	return Example{Composition: c, Target: must(base.Tokens(orders[shape]))}
}

func taughtComposer(t *testing.T, base *Base) *Composer {
	batch := []Example{orderExample(base, "forward"), orderExample(base, "backward")}
	parts := &Composing{SemanticBlocks: 2, SyntacticBlocks: 1, DecoderBlocks: 2, Marks: MarksOf(slices.Repeat(batch, 2))}
	learner := must(NewLearner(base, LearnerOptions{Rank: 4, Scale: 2, Seed: 1, FrozenBlocks: 1, Composing: parts}))
	for range 120 {
		must(learner.Step(t.Context(), batch, 0.01))
	}
	return must(NewComposer(base, must(ReadAdapter(adapterBytes(learner)))))
}

func textOf(base *Base, out Composed) string {
	var text strings.Builder
	for _, piece := range out.Guide.(freely).written {
		text.WriteString(base.Text(piece))
	}
	return strings.TrimSpace(text.String())
}

func TestTheShapeSetsTheOrderAndTheBagHasNone(t *testing.T) {
	base, random := openTiny(t, tiny), rand.New(rand.NewPCG(1, 1))
	composer := taughtComposer(t, base)
	for shape, want := range orders {
		c := orderExample(base, shape).Composition
		first := must(composer.Compose(t.Context(), 1, c))[0]
		for round := range 6 {
			random.Shuffle(len(c.Bag), func(i, j int) { c.Bag[i], c.Bag[j] = c.Bag[j], c.Bag[i] })
			// Neither a draft, right or wrong, a beam, nor a neighbour in the batch may change the result.
			c.Guide = freely{draft: must(base.Tokens(orders["forward"]))}
			got := must(composer.Compose(t.Context(), 1+round%2*2, orderExample(base, "backward").Composition, c))[1]
			if textOf(base, got) != want || math.Abs(got.LogProb-first.LogProb) > 1e-4 {
				t.Errorf("%s: got %q at %g, first %q at %g", shape, textOf(base, got), got.LogProb, textOf(base, first), first.LogProb)
			}
		}
	}
}

func TestALearnerGoesOnFromAnAdapter(t *testing.T) {
	base := openTiny(t, tiny)
	first := taught(t, base, 120)
	second := must(NewLearner(base, LearnerOptions{Rank: 3, Scale: 5, Seed: 2}))
	must(0, second.StartFrom(must(ReadAdapter(adapterBytes(first)))))
	want, got := must(first.Loss(t.Context(), lessonBatch(base))), must(second.Loss(t.Context(), lessonBatch(base)))
	if math.Abs(got-want) > 0.02 {
		t.Errorf("the loss was %g, and is %g", want, got)
	}
	narrow := must(NewLearner(base, LearnerOptions{Rank: 1, Scale: 1}))
	if err := narrow.StartFrom(must(ReadAdapter(adapterBytes(first)))); err == nil || !strings.Contains(err.Error(), "rank") {
		t.Errorf("got %v", err)
	}
}

func TestGradientsOfAWholeModelMatchFiniteDifferences(t *testing.T) {
	base := openTiny(t, tinyTied)
	learner := must(NewLearner(base, LearnerOptions{Full: true}))
	if len(learner.params) != len(base.config.tensors()) {
		t.Errorf("%d of %d tensors learn", len(learner.params), len(base.config.tensors()))
	}
	must(learner.run(t.Context(), learner.training, lessonBatch(base)))
	for _, p := range learner.params {
		gradient := must(p.Grad()).Data().([]float32)
		i := slices.Index(gradient, slices.Max(gradient))
		if numeric := finiteDifference(t, learner, p, i); !(math.Abs(numeric-float64(gradient[i])) < 1e-3+0.05*math.Abs(numeric)) {
			t.Errorf("%s[%d]: gradient %g, finite difference %g", p.Name, i, gradient[i], numeric)
		}
	}
}

func TestANewBaseDependsOnlyOnItsTextsAndSeed(t *testing.T) {
	texts := slices.Repeat([]string{"We utilize naïve tools.", "They utilize them."}, 3)
	a, b := must(NewBase(texts, 1)), must(NewBase(texts, 1))
	if !bytes.Equal(a.spiece, b.spiece) || a.ID() != b.ID() || a.ID() == must(NewBase(texts, 2)).ID() {
		t.Error("two bases from one recipe differ, or two from different seeds do not")
	}
	if pieces := a.Pieces(" utilize"); len(pieces) != 1 || !a.Knows('ï') || !a.Knows('Z') || a.Knows('é') {
		t.Errorf("a common word is %d pieces, or the characters are wrong", len(pieces))
	}
}
