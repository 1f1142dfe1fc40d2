// Package training makes adapters and PMI tables from pairs of sentences, and measures rewrites.
package training

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"reword/analysis"
	"reword/model"
	"reword/training/internal/corpus"
)

const (
	minSteps        = 40
	checkpointEvery = 3 * time.Minute
	// correctionSize is rank times scale; holding it fixed lets one learning rate suit every rank.
	correctionSize = 64
)

var tasks = map[string]struct {
	prompt string
	style  analysis.Style
}{
	"simplify":  {"Simplify: ", analysis.Complex},
	"formalize": {"Formalize: ", analysis.Informal},
}

// record is what a checkpoint must share with a run to resume it, and what an adapter says of its making.
type record struct {
	Recipe  Recipe         `json:"recipe"`
	Corpora []corpusRecord `json:"corpora"`
}

type run struct {
	Options
	record  record
	learner *model.Learner
}

// Train writes TASK.safetensors and TASK.pmi to the output folder. If ctx ends, it saves a checkpoint there,
// from which the same call resumes.
func Train(ctx context.Context, options Options) error {
	if err := options.validate(); err != nil {
		return err
	}
	pairs, records, err := readCorpora(options.Task, options.Corpora)
	if err != nil {
		return err
	}
	pairs, heldOut := corpus.HoldOut(pairs)
	table, err := buildTable(tasks[options.Task].style, pairs, tableSources{SourceText: options.SourceText, TargetText: options.TargetText})
	if err != nil {
		return err
	}
	r := &run{Options: options}
	unlock, err := r.lockFolder()
	if err != nil {
		return err
	}
	defer unlock()
	base, err := model.OpenBase(ctx, r.Base, r.OnLoad)
	if err != nil {
		return err
	}
	defer func() { _ = base.Close() }()

	prompt := tasks[r.Task].prompt
	examples := encode(base, prompt, pairs)
	if left := len(pairs) - len(examples); left > 0 {
		r.note("left out %d of %d pairs: over %d word pieces, or with characters that the model lacks", left, len(pairs), model.MaxTokens)
	}
	if len(examples) == 0 {
		return errors.New("no pair is left to train on")
	}
	if r.Steps == 0 {
		r.Steps = max(minSteps, (len(examples)+r.Batch-1)/r.Batch)
	}
	r.record = record{r.Recipe, records}
	if r.learner, err = model.NewLearner(base, model.LearnerOptions{Rank: r.Rank, Scale: correctionSize / float64(r.Rank), Seed: r.Seed}); err != nil {
		return err
	}
	if err := r.resume(); err != nil {
		return err
	}
	r.note("training on %d pairs, with %d held out", len(examples), len(heldOut))
	if err := r.learn(ctx, &batches{examples: examples, recipe: r.Recipe}); err != nil {
		return err
	}
	if err := r.saveAdapter(); err != nil {
		return err
	}
	if err := table.Save(filepath.Join(r.Out, tasks[r.Task].style.FileName())); err != nil {
		return err
	}
	if err := os.Remove(r.path(".checkpoint")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return r.measure(ctx, heldOut, encode(base, prompt, heldOut))
}

func (r *run) path(extension string) string { return filepath.Join(r.Out, r.Task+extension) }

func (r *run) lockFolder() (unlock func(), err error) {
	if err := os.MkdirAll(r.Out, 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(r.path(".lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another run is training %s in %s", r.Task, r.Out)
	}
	return func() {
		_ = lock.Unlock()
		_ = os.Remove(lock.Path())
	}, nil
}

func (r *run) learn(ctx context.Context, data *batches) error {
	started, first, saved := time.Now(), r.learner.Steps(), time.Now()
	for step := first; step < r.Steps; step++ {
		loss, err := r.learner.Step(ctx, data.at(step), r.rate(step))
		if err != nil && ctx.Err() != nil && step > 0 {
			if err := r.saveCheckpoint(); err != nil {
				return err
			}
			r.note("stopped after step %d; run the same command to resume", step)
		}
		if err != nil {
			return err
		}
		if time.Since(saved) > checkpointEvery {
			if err := r.saveCheckpoint(); err != nil {
				return err
			}
			saved = time.Now()
		}
		if each := time.Since(started) / time.Duration(step+1-first); r.OnStep != nil {
			r.OnStep(Step{step + 1, r.Steps, loss, float64(r.Batch) / each.Seconds(), each * time.Duration(r.Steps-step-1)})
		}
	}
	return nil
}

// rate rises over the first twentieth of the run, then falls in a line to zero.
func (r Recipe) rate(step int) float64 {
	warmUp := max(r.Steps/20, 1)
	return r.Rate * min(float64(step+1)/float64(warmUp), float64(r.Steps-step)/float64(r.Steps-warmUp+1))
}

func (r *run) resume() error {
	path := r.path(".checkpoint")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var saved record
	if err = r.learner.Restore(data, &saved); err == nil && !reflect.DeepEqual(saved, r.record) {
		err = fmt.Errorf("the checkpoint is from another recipe or corpus (%+v)", saved.Recipe)
	}
	if err != nil {
		return fmt.Errorf("%s: %w; delete it to start again", path, err)
	}
	r.note("resuming after step %d", r.learner.Steps())
	return nil
}

func (r *run) saveCheckpoint() error {
	return save(r.path(".checkpoint"), func(w io.Writer) error { return r.learner.WriteCheckpoint(w, r.record) })
}

func (r *run) saveAdapter() error {
	training, err := json.Marshal(r.record)
	if err != nil {
		return err
	}
	info := model.AdapterInfo{Task: r.Task, Prompt: tasks[r.Task].prompt, Threshold: r.Threshold, Training: training}
	return save(r.path(".safetensors"), func(w io.Writer) error { return r.learner.WriteAdapter(w, info) })
}

// save replaces path whole or not at all.
func save(path string, write func(io.Writer) error) error {
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, &data); err != nil {
		return err
	}
	return os.Chmod(path, 0o644)
}

// measure reports the loss on the held-out pairs, and leaves them for `reword eval`.
func (r *run) measure(ctx context.Context, pairs []corpus.Pair, examples []model.Example) error {
	if len(examples) == 0 {
		return nil
	}
	err := save(r.path(".held-out.tsv"), func(w io.Writer) error {
		_, err := io.WriteString(w, asTSV(pairs))
		return err
	})
	if err != nil {
		return err
	}
	var total, pieces float64
	for batch := range slices.Chunk(examples[:min(len(examples), 500)], r.Batch) {
		loss, err := r.learner.Loss(ctx, batch)
		if err != nil {
			return err
		}
		for _, example := range batch {
			total, pieces = total+loss*float64(len(example.Target)), pieces+float64(len(example.Target))
		}
	}
	r.note("loss on held-out pairs: %.4f", total/pieces)
	return nil
}
