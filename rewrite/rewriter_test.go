package rewrite

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reword/analysis"
)

const tinyBase = "../model/testdata/tiny"

// tinyModel is a model folder whose adapter, over the tiny base, knows that "We utilize it." becomes "We use it."
func tinyModel(t *testing.T, fileName string) string {
	folder := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	data, err := os.ReadFile("../model/testdata/adapter-v1.safetensors")
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, fileName), data, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func rewriteLine(t *testing.T, r *Rewriter, task Task, line string) (Result, error) {
	t.Helper()
	document, err := analysis.PlainSentence(line)
	if err != nil {
		t.Fatal(err)
	}
	return r.Rewrite(t.Context(), Request{Task: task, Document: document})
}

func TestARewriterWorksAfterALongSentenceAndAfterClosing(t *testing.T) {
	r := New(Options{Base: tinyBase, Model: tinyModel(t, "simplify.safetensors")})
	for _, repeats := range []int{100, 5000} {
		if _, err := rewriteLine(t, r, Simplify, strings.Repeat("utilize ", repeats)); !errors.Is(err, ErrTooLong) {
			t.Errorf("%d words gave %v", repeats, err)
		}
		result, err := rewriteLine(t, r, Simplify, "We utilize it.")
		if err != nil || len(result.Suggestions) == 0 || result.Suggestions[0].Text != "We use it." {
			t.Errorf("got %+v, %v", result, err)
		}
		if err := r.Close(); err != nil {
			t.Error(err)
		}
	}
}

func TestAWrongAdapterIsNamed(t *testing.T) {
	misnamed, damaged := tinyModel(t, "formalize.safetensors"), t.TempDir()
	if err := os.WriteFile(filepath.Join(damaged, "formalize.safetensors"), []byte("half a file"), 0o644); err != nil {
		t.Fatal(err)
	}
	for folder, want := range map[string]string{
		misnamed: "formalize.safetensors was trained to simplify",
		damaged:  "formalize.safetensors: the file is damaged",
		// A task that the folder lacks falls to the shipped adapter, which needs its own base.
		tinyModel(t, "simplify.safetensors"): "trained on google/flan-t5-base",
	} {
		r := New(Options{Base: tinyBase, Model: folder})
		if _, err := rewriteLine(t, r, Formalize, "Hi there."); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
		_ = r.Close()
	}
}
