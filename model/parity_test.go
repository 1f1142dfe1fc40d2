package model

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"reword/model/internal/graph"
	"reword/model/internal/hub"
	"reword/model/internal/kernel"
	"reword/model/internal/tokenizer"
)

const tiny, tinyTied = "testdata/tiny", "testdata/tiny-tied"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// emptyCache keeps a test out of the user's cache folder, on every system.
func emptyCache(t testing.TB) string {
	folder := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, folder)
	}
	return must(os.UserCacheDir())
}

func openTiny(t *testing.T, name string) *Base {
	emptyCache(t)
	base := must(OpenBase(t.Context(), name, nil))
	t.Cleanup(func() { _ = base.Close() })
	return base
}

// openExact loads a base as float32, to tell faults in the graph from rounding.
func openExact(t *testing.T, name string) *Base {
	files := must(hub.Resolve(t.Context(), name, nil))
	base := must(newBase(must(os.ReadFile(files.Config)), must(os.ReadFile(files.Tokenizer))))
	source := must(openPretrained(files.Weights))
	defer func() { _ = source.file.Close() }()
	for _, spec := range base.config.tensors() {
		m := kernel.NewMat(spec.rows, spec.cols)
		if err := source.eachRow(spec, func(i int, row []float32) { copy(m.Row(i), row) }); err != nil {
			t.Fatal(err)
		}
		base.small[spec.name], base.weights[spec.name] = &m, graph.Exact(m)
	}
	return base
}

type referenceCase struct {
	Example
	Loss   float64
	Stride int
	Logits [][]float64
}

func references(name string) []referenceCase {
	var cases map[string][]referenceCase
	must(0, json.Unmarshal(must(os.ReadFile("testdata/logits.json")), &cases))
	return cases[name]
}

// largestLogitError decodes a token at a time, through the key-value cache.
func largestLogitError(t *testing.T, base *Base, cases []referenceCase) (largest float64) {
	if len(cases) == 0 {
		t.Fatal("no reference values")
	}
	gen := must(NewGenerator(base))
	for _, c := range cases {
		must(0, gen.encode(t.Context(), &Adapter{}, c.Source))
		p := gen.root
		for i, token := range c.Target {
			must(0, gen.run(t.Context(), []*prefix{p}, true))
			for j, want := range c.Logits[i] {
				largest = max(largest, math.Abs(float64(graph.Value(gen.logits).Data[j*c.Stride])-want))
			}
			p = gen.child(p, token)
		}
		if p.token != tokenizer.EOS {
			t.Fatal("a target lacks its end")
		}
	}
	return largest
}

func assertAgreesWithTransformers(t *testing.T, base *Base, cases []referenceCase) {
	largest := largestLogitError(t, base, cases)
	t.Logf("largest logit error %.2g", largest)
	if !(largest < 1e-3) {
		t.Error("logits differ from those of transformers")
	}
	var batch []Example
	var total, pieces float64
	for _, c := range cases {
		batch = append(batch, c.Example)
		total, pieces = total+c.Loss*float64(len(c.Target)), pieces+float64(len(c.Target))
	}
	learner := must(NewLearner(base, LearnerOptions{Rank: 2, Scale: 1}))
	if loss := must(learner.Loss(t.Context(), batch)); !(math.Abs(loss-total/pieces) < 1e-4) {
		t.Errorf("the packed batch's loss is %g; transformers gives %g", loss, total/pieces)
	}
}

func TestTinyModelsAgreeWithTransformers(t *testing.T) {
	for _, name := range []string{"tiny", "tiny-tied"} {
		t.Run(name, func(t *testing.T) {
			assertAgreesWithTransformers(t, openExact(t, "testdata/"+name), references(name))
			if largest := largestLogitError(t, openTiny(t, "testdata/"+name), references(name)); !(largest < 0.5) {
				t.Errorf("int8 logits are off by %g", largest)
			}
		})
	}
}
