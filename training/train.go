// Package training makes adapters and PMI tables, and measures what they write.
package training

import (
	"context"
	"errors"
	"time"

	"reword/analysis"
	"reword/model"
)

const (
	minSteps        = 40
	checkpointEvery = 3 * time.Minute
	// correctionSize is rank times scale; holding it fixed lets one learning rate suit every rank.
	correctionSize = 64
)

// A lesson is one task's data, read and checked before the base loads.
type lesson interface {
	encode(ctx context.Context, r *run, base *model.Base) (syllabus, error)
	// finish saves what belongs beside the adapter.
	finish(ctx context.Context, r *run, base *model.Base) error
}

// syllabus is a lesson in the model's terms.
type syllabus struct {
	examples []model.Example
	leftOut  int
	info     model.AdapterInfo
	// frozenBlocks is as for model.LearnerOptions.
	frozenBlocks int
}

func (s *syllabus) add(example model.Example, usable bool) {
	if usable {
		s.examples = append(s.examples, example)
	} else {
		s.leftOut++
	}
}

var tasks = map[string]func(Options) (lesson, []corpusRecord, error){
	"simplify":    styleTask("Simplify: ", analysis.Complex),
	"formalize":   styleTask("Formalize: ", analysis.Informal),
	"parse":       readParseLesson,
	"restructure": readRestructureLesson,
	"expand":      readExpandLesson,
}

// record is what a checkpoint must share with a run to resume it, and what an adapter says of its making.
type record struct {
	Recipe  Recipe         `json:"recipe"`
	Corpora []corpusRecord `json:"corpora"`
}

type run struct {
	Options
	record  record
	start   *model.Adapter // what the run goes on from, or nil
	learner *model.Learner
}

// Train writes TASK.safetensors to the output folder and, for a style, TASK.pmi. If ctx ends, it saves a checkpoint
// there, from which the same call resumes.
func Train(ctx context.Context, options Options) error {
	if err := options.validate(); err != nil {
		return err
	}
	lesson, records, err := tasks[options.Task](options)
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
	syllabus, err := lesson.encode(ctx, r, base)
	if err != nil {
		return err
	}
	if err := r.begin(base, syllabus, records); err != nil {
		return err
	}
	if err := r.learn(ctx, &batches{examples: syllabus.examples, recipe: r.Recipe}); err != nil {
		return err
	}
	if err := r.saveAdapter(syllabus.info); err != nil {
		return err
	}
	if err := lesson.finish(ctx, r, base); err != nil {
		return err
	}
	return removeIfThere(r.path(".checkpoint"))
}

func (r *run) begin(base *model.Base, s syllabus, corpora []corpusRecord) (err error) {
	if s.leftOut > 0 {
		r.note("left out %d examples of unsuitable length, or with characters or labels that the model lacks", s.leftOut)
	}
	if len(s.examples) == 0 {
		return errors.New("nothing is left to train on")
	}
	if r.Steps == 0 {
		r.Steps = max(minSteps, (len(s.examples)+r.Batch-1)/r.Batch)
	}
	r.record = record{r.Recipe, corpora}
	r.learner, err = model.NewLearner(base, model.LearnerOptions{
		Rank: r.Rank, Scale: correctionSize / float64(r.Rank), Seed: r.Seed,
		Tagging: s.info.Tagging, Composing: s.info.Composing, FrozenBlocks: s.frozenBlocks,
	})
	if err != nil {
		return err
	}
	r.note("training on %d examples", len(s.examples))
	return r.resume()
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
