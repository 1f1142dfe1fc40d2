package model

import (
	"bytes"
	"flag"
	"math"
	"os"
	"strings"
	"testing"

	"reword/model/internal/graph"
	"reword/model/internal/kernel"
)

var writeFixtures = flag.Bool("write-fixtures", false, "write the fixtures of a new format version")

var lessons = [][2]string{
	{"We utilize it.", "We use it."},
	{"They commence soon.", "They start soon."},
	{"A user came.", "A user came."},
}

func lessonBatch(base *Base) (batch []Example) {
	for _, pair := range lessons {
		batch = append(batch, Example{Source: must(base.Tokens("Do: " + pair[0])), Target: must(base.Tokens(pair[1]))})
	}
	return batch
}

func taught(t *testing.T, base *Base, steps int) *Learner {
	learner := must(NewLearner(base, LearnerOptions{Rank: 2, Scale: 2, Seed: 1}))
	for range steps {
		must(learner.Step(t.Context(), lessonBatch(base), 0.01))
	}
	return learner
}

func adapterBytes(learner *Learner) []byte {
	var file bytes.Buffer
	must(0, learner.WriteAdapter(&file, AdapterInfo{Task: "simplify", Prompt: "Do: ", Threshold: 0.4}))
	return file.Bytes()
}

func assertKnowsLessons(t *testing.T, base *Base, adapter *Adapter) {
	t.Helper()
	gen := must(NewGenerator(base))
	for _, pair := range lessons {
		must(0, gen.Read(t.Context(), adapter, pair[0]))
		best := must(gen.Search(t.Context(), Beam{Width: 4}, Constraint{}))[0][0]
		if best.Text != pair[1] {
			t.Errorf("%q became %q", pair[0], best.Text)
		}
		if score := must(gen.Score(t.Context(), "Other words.", pair[1]))[1].LogProb(); math.Abs(score-best.LogProb) > 1e-4 {
			t.Errorf("Score gives %g, and Search %g", score, best.LogProb)
		}
	}
}

func TestAnAdapterKeepsWhatWasLearned(t *testing.T) {
	base := openTiny(t, tiny)
	learner := taught(t, base, 120)
	assertKnowsLessons(t, base, must(ReadAdapter(adapterBytes(learner))))
	if *writeFixtures {
		var checkpoint bytes.Buffer
		must(0, learner.WriteCheckpoint(&checkpoint, "state"))
		must(0, os.WriteFile("testdata/checkpoint-v1.safetensors", checkpoint.Bytes(), 0o644))
		must(0, os.WriteFile("testdata/adapter-v1.safetensors", adapterBytes(learner), 0o644))
	}
}

func TestVersion1FilesStillOpen(t *testing.T) {
	base := openTiny(t, tiny)
	assertKnowsLessons(t, base, must(ReadAdapter(must(os.ReadFile("testdata/adapter-v1.safetensors")))))
	learner, state := taught(t, base, 0), ""
	must(0, learner.Restore(must(os.ReadFile("testdata/checkpoint-v1.safetensors")), &state))
	if state != "state" || learner.Steps() != 120 {
		t.Errorf("restored state %q after %d steps", state, learner.Steps())
	}
	assertKnowsLessons(t, base, must(ReadAdapter(adapterBytes(learner))))
}

func TestWholeModelGradientsMatchFiniteDifferences(t *testing.T) {
	base := openExact(t, tiny) // rounded inputs make the loss a staircase
	learner, batch := taught(t, base, 3), lessonBatch(base)
	must(learner.run(t.Context(), learner.training, batch))
	for _, p := range learner.params {
		gradient := must(p.Grad()).Data().([]float32)
		i := len(p.Name) % len(gradient)
		if numeric := finiteDifference(t, learner, p, i); !(math.Abs(numeric-float64(gradient[i])) < 1e-3+0.02*math.Abs(numeric)) {
			t.Errorf("%s[%d]: gradient %g, finite difference %g", p.Name, i, gradient[i], numeric)
		}
	}
}

func TestInt8GradientsPointTheSameWayAsExactOnes(t *testing.T) {
	gradientOn := func(base *Base) (all []float32) {
		learner := taught(t, base, 0)
		must(learner.run(t.Context(), learner.training, lessonBatch(base)))
		for _, p := range learner.params {
			all = append(all, must(p.Grad()).Data().([]float32)...)
		}
		return all
	}
	exact, rounded := gradientOn(openExact(t, tiny)), gradientOn(openTiny(t, tiny))
	length := func(v []float32) float64 { return math.Sqrt(float64(kernel.Dot(v, v))) }
	cosine, ratio := float64(kernel.Dot(exact, rounded))/length(exact)/length(rounded), length(rounded)/length(exact)
	if !(cosine > 0.98 && math.Abs(ratio-1) < 0.05) {
		t.Errorf("cosine %g, ratio of lengths %g", cosine, ratio)
	}
}

func finiteDifference(t *testing.T, learner *Learner, p *graph.Param, i int) float64 {
	const h = 2e-3
	was, batch := p.Data[i], lessonBatch(learner.base)
	defer func() { p.Data[i] = was }()
	p.Data[i] = was + h
	above := must(learner.Loss(t.Context(), batch))
	p.Data[i] = was - h
	return (above - must(learner.Loss(t.Context(), batch))) / (2 * h)
}

func TestAnAdapterForAnotherBaseIsRefusedNamingBoth(t *testing.T) {
	adapter := must(ReadAdapter(must(os.ReadFile("testdata/adapter-v1.safetensors"))))
	err := must(NewGenerator(openTiny(t, tinyTied))).Read(t.Context(), adapter, "Hello.")
	if err == nil || !strings.Contains(err.Error(), tiny+" ") || !strings.Contains(err.Error(), tinyTied) {
		t.Errorf("got %v", err)
	}
}

func TestBadAdapterFilesAreNamed(t *testing.T) {
	good := must(os.ReadFile("testdata/adapter-v1.safetensors"))
	flipped := bytes.Clone(good)
	flipped[len(good)-100] ^= 1
	for want, data := range map[string][]byte{
		"checksum":             flipped,
		"cut short":            good[:len(good)-1],
		"not safetensors":      []byte("version https://git-lfs.github.com/spec/v1\n"),
		"upgrade Reword":       bytes.Replace(good, []byte(`"version":"1"`), []byte(`"version":"9"`), 1),
		"not a reword-adapter": must(os.ReadFile("testdata/checkpoint-v1.safetensors")),
	} {
		if _, err := ReadAdapter(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
