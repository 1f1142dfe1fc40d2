// Package training makes adapters, PMI tables and whole models, and measures what they write.
package training

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"reword/analysis"
	"reword/model"
	"reword/rewrite"
)

const (
	minSteps = 40
	// correctionSize is rank times scale; holding it fixed lets one learning rate suit every rank.
	correctionSize = 64
)

// A lesson is one task's data, read and checked before the base loads.
type lesson interface {
	encode(ctx context.Context, r *run, base *model.Base) (syllabus, error)
	// finish saves what belongs beside the adapter, and may add to its info. base is the one that the adapter is for.
	finish(ctx context.Context, r *run, base *model.Base, info *model.AdapterInfo) error
}

// syllabus is a lesson in the model's terms.
type syllabus struct {
	examples, review, heldOut []model.Example
	leftOut                   int
	info                      model.AdapterInfo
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

const (
	simplifyTask    = string(rewrite.Simplify)
	formalizeTask   = string(rewrite.Formalize)
	restructureTask = string(rewrite.Restructure)
	expandTask      = "expand"
	parseTask       = "parse"
)

var tasks = map[string]func(Options) (lesson, []corpusRecord, error){
	simplifyTask:    styleTask("Simplify: ", analysis.Complex),
	formalizeTask:   styleTask("Formalize: ", analysis.Informal),
	restructureTask: readRestructureLesson,
	expandTask:      readExpandLesson,
	parseTask:       readParseLesson,
	"verify":        readVerifyLesson,
}

// record is what a checkpoint must share with a run to resume it, and what an adapter says of its making.
type record struct {
	Recipe  Recipe         `json:"recipe"`
	Corpora []corpusRecord `json:"corpora"`
	// From is the record of the adapter that the run went on from.
	From *record `json:"from,omitempty"`
}

type run struct {
	Options
	record  record
	history history
	start   *model.Adapter // what the run goes on from, or nil
	learner *model.Learner
}

// Train writes TASK.safetensors and a loss curve to the output folder; for a style, TASK.pmi; and for a whole model,
// the folder that BaseFolder names. If ctx ends, it saves a checkpoint there, from which the same call resumes.
func Train(ctx context.Context, options Options) error {
	if err := options.validate(); err != nil {
		return err
	}
	lesson, records, err := tasks[options.Task](options)
	if err != nil {
		return err
	}
	r := &run{Options: options}
	if err := r.readStart(); err != nil {
		return err
	}
	unlock, err := r.lockFolder()
	if err != nil {
		return err
	}
	defer unlock()
	base, err := r.openBase(ctx, lesson)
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
	if err := r.learn(ctx, syllabus); err != nil {
		return err
	}
	return r.finish(ctx, lesson, base, syllabus.info)
}

// BaseFolder is the base that a run's adapter is for.
func (o Options) BaseFolder() string {
	if o.whole() {
		return filepath.Join(o.Out, o.Task+"-base")
	}
	return o.Base
}

func (r *run) readStart() (err error) {
	folder := ""
	switch {
	case r.whole() || r.From == FromBase || r.From == "" && r.Task == parseTask: // a treebank may have other labels
		return nil
	case r.From != "" && r.From != FromShipped:
		if _, err := os.Stat(filepath.Join(r.From, r.Task+".safetensors")); err != nil {
			return fmt.Errorf("nothing to start from: %w; give shipped, base, nothing, or the folder of an earlier run", err)
		}
		folder = r.From
	}
	r.start, err = rewrite.OpenAdapter(folder, rewrite.Task(r.Task))
	return err
}

func (r *run) openBase(ctx context.Context, l lesson) (*model.Base, error) {
	if style, ok := l.(*styleLesson); ok && r.From == FromNothing {
		return model.NewBase(style.texts(), r.Seed)
	}
	base, err := model.OpenBase(ctx, r.Base, r.OnLoad)
	if err == nil && r.From == "" && r.start != nil && (r.start.TrainedOn(base.ID()) != nil || r.start.Rank() > r.Rank) {
		r.start = nil
	}
	return base, err
}

func (r *run) begin(base *model.Base, s syllabus, corpora []corpusRecord) (err error) {
	if s.leftOut > 0 {
		r.note("left out %d examples of unsuitable length, or with characters or labels that the model lacks", s.leftOut)
	}
	if len(s.examples) == 0 {
		return errors.New("nothing is left to train on")
	}
	if r.Steps == 0 {
		fresh := r.Batch - reviewShare(r.Batch, s)
		r.Steps = max(minSteps, (len(s.examples)+fresh-1)/fresh)
	}
	r.record = record{Recipe: r.Recipe, Corpora: corpora}
	r.learner, err = model.NewLearner(base, model.LearnerOptions{
		Rank: r.Rank, Scale: correctionSize / float64(r.Rank), Seed: r.Seed, Dropout: r.Dropout, Smoothing: r.Smoothing, Full: r.whole(),
		Tagging: s.info.Tagging, Composing: s.info.Composing, FrozenBlocks: s.frozenBlocks,
	})
	if err != nil {
		return err
	}
	if r.start != nil {
		if err := r.learner.StartFrom(r.start); err != nil {
			return err
		}
		_ = json.Unmarshal(r.start.Info.Training, &r.record.From) // it is only a note
		r.note("going on from the trained %s adapter", r.Task)
	}
	r.note("training on %d examples", len(s.examples))
	return r.resume()
}

// finish first saves a checkpoint, so that a failure from here on costs no training.
func (r *run) finish(ctx context.Context, l lesson, base *model.Base, info model.AdapterInfo) (err error) {
	if err := r.saveCheckpoint(checkpointExtension); err != nil {
		return err
	}
	if err := r.restoreBest(); err != nil {
		return err
	}
	if r.whole() {
		if base, err = r.saveBase(ctx); err != nil {
			return err
		}
		defer func() { _ = base.Close() }()
	}
	if err := l.finish(ctx, r, base, &info); err != nil {
		return err
	}
	if err := errors.Join(r.saveAdapter(base, info), save(r.path(".loss.svg"), r.history.draw)); err != nil {
		return err
	}
	return errors.Join(removeIfThere(r.path(checkpointExtension)), removeIfThere(r.path(bestExtension)))
}
