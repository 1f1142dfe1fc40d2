package training

import (
	"errors"
	"fmt"
	"time"

	"reword/model"
)

// BundledCorpus names, among Options.Corpora, the model-written pairs that come with Reword.
const BundledCorpus = "bundled"

// Recipe holds the numbers that decide what a run learns.
type Recipe struct {
	// Steps is the number of batches; 0 means one pass over the pairs, or minSteps if that is more.
	Steps int     `json:"steps"`
	Batch int     `json:"batch"`
	Rate  float64 `json:"rate"`
	Rank  int     `json:"rank"`
	Seed  uint64  `json:"seed"`
}

// DefaultRecipe is a sound start for flan-t5-base.
func DefaultRecipe() Recipe { return Recipe{Batch: 12, Rate: 1e-3, Rank: 16, Seed: 1} }

// Options describe a run of Train.
type Options struct {
	Recipe
	// Task is simplify, formalize or parse.
	Task string
	// Corpora are TSV files or BundledCorpus; none means BundledCorpus. For parse, they are files of trees.
	Corpora []string
	// SourceText and TargetText are files of plain text in each style, for the PMI table only.
	SourceText, TargetText []string
	// Threshold is the PMI from which rewrites avoid a word.
	Threshold float64
	// Out is the folder for the adapter, the PMI table and the checkpoint.
	Out string
	// Base is as for model.OpenBase.
	Base string

	// Any of these may be nil.
	OnLoad model.Progress
	OnNote func(note string)
	OnStep func(Step)
}

// Step reports on a finished step.
type Step struct {
	Done, Total int
	Loss        float64
	PerSecond   float64
	Left        time.Duration
}

func (o Options) validate() error {
	switch _, known := tasks[o.Task]; {
	case !known:
		return fmt.Errorf("unknown task %q: choose simplify, formalize or parse", o.Task)
	case o.Out == "":
		return errors.New("no output folder")
	case o.Steps < 0:
		return errors.New("the number of steps cannot be negative")
	case o.Batch < 1 || o.Batch > 64:
		return errors.New("the batch size must be from 1 to 64")
	case o.Rank < 1 || o.Rank > 256:
		return errors.New("the rank must be from 1 to 256")
	case !(o.Rate > 0 && o.Rate <= 1):
		return errors.New("the learning rate must be above 0 and at most 1")
	case !(o.Threshold >= 0 && o.Threshold <= 10):
		return errors.New("the threshold must be from 0 to 10")
	}
	return nil
}

func (o Options) note(format string, args ...any) {
	if o.OnNote != nil {
		o.OnNote(fmt.Sprintf(format, args...))
	}
}

func (o Options) corpora() []string {
	if len(o.Corpora) == 0 {
		return []string{BundledCorpus}
	}
	return o.Corpora
}
