package training

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"reword/model"
)

// BundledCorpus names, among Options.Corpora, the model-written pairs that come with Reword.
const BundledCorpus = "bundled"

// NoReview, as the one entry of Options.Review, turns the review off.
const NoReview = "none"

// What a run may start from, besides a folder that an earlier run wrote.
const (
	FromShipped = "shipped"
	FromBase    = "base"
	// FromNothing learns a vocabulary and a small model, as the papers do.
	FromNothing = "nothing"
)

// Recipe holds the numbers that decide what a run learns.
type Recipe struct {
	// Steps is the number of batches; 0 means one pass over the pairs, or minSteps if that is more.
	Steps int     `json:"steps"`
	Batch int     `json:"batch"`
	Rate  float64 `json:"rate"`
	Rank  int     `json:"rank"`
	Seed  uint64  `json:"seed"`
	// Dropout, Smoothing and Full are as for model.LearnerOptions.
	Dropout   float64 `json:"dropout,omitempty"`
	Smoothing float64 `json:"smoothing,omitempty"`
	Full      bool    `json:"full,omitempty"`
	// Patience, if positive, stops a run once that many measures of the held-out loss bring no gain, and keeps the best weights.
	Patience int `json:"patience,omitempty"`
}

// DefaultRecipe is a sound start for an adapter on flan-t5-base.
func DefaultRecipe() Recipe { return Recipe{Batch: 12, Rate: 1e-3, Rank: 16, Seed: 1, Patience: 3} }

// Options describe a run of Train.
type Options struct {
	Recipe
	// Task is simplify, formalize, restructure, expand, parse or verify.
	Task string
	// Corpora are paths or BundledCorpus; none means BundledCorpus. docs/training.md says what each task reads.
	Corpora []string
	// From is what to start from. The default is the shipped adapter if the run could use it, and else the base.
	From string
	// Review names corpora that the starting adapter has learned. A quarter of each batch comes from them, so that
	// it does not forget. The default is BundledCorpus, unless that is among Corpora.
	Review []string
	// Glossary is a path or BundledCorpus. Its entries join those of the starting adapter.
	Glossary string
	// SourceText and TargetText are files of plain text in each style, for the PMI table only.
	SourceText, TargetText []string
	// Threshold is the PMI from which rewrites avoid a word. TuneThreshold replaces it, if there is a development set.
	Threshold     float64
	TuneThreshold bool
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
		return fmt.Errorf("unknown task %q: choose simplify, formalize, restructure, expand, parse or verify", o.Task)
	case o.Out == "":
		return errors.New("no output folder")
	case o.Steps < 0 || o.Patience < 0:
		return errors.New("the number of steps and the patience cannot be negative")
	case o.Batch < 1 || o.Batch > 64:
		return errors.New("the batch size must be from 1 to 64")
	case o.Rank < 1 || o.Rank > 256:
		return errors.New("the rank must be from 1 to 256")
	case !(o.Rate > 0 && o.Rate <= 1):
		return errors.New("the learning rate must be above 0 and at most 1")
	case !(o.Threshold >= 0 && o.Threshold <= 10):
		return errors.New("the threshold must be from 0 to 10")
	case !(o.Dropout >= 0 && o.Dropout < 1 && o.Smoothing >= 0 && o.Smoothing < 1):
		return errors.New("dropout and smoothing must be at least 0, and below 1")
	case o.whole() && o.Task != simplifyTask && o.Task != formalizeTask:
		return errors.New("only simplify and formalize can train a whole model")
	case o.Glossary != "" && o.Task != simplifyTask && o.Task != formalizeTask:
		return errors.New("only simplify and formalize read a glossary")
	case o.Full && !slices.Contains([]string{"", FromBase, FromNothing}, o.From):
		return errors.New("full fine-tuning starts from a base, not from an adapter")
	case o.From == FromNothing && o.Base != "":
		return errors.New("a run from nothing takes no base")
	}
	return nil
}

// whole reports whether every weight learns.
func (o Options) whole() bool { return o.Full || o.From == FromNothing }

func (o Options) corpora() []string {
	if len(o.Corpora) == 0 {
		return []string{BundledCorpus}
	}
	return o.Corpora
}

func (o Options) review() []string {
	switch {
	case slices.Equal(o.Review, []string{NoReview}):
		return nil
	case len(o.Review) == 0 && !o.whole() && o.From != FromBase && !slices.Contains(o.corpora(), BundledCorpus):
		return []string{BundledCorpus}
	}
	return o.Review
}

func (o Options) note(format string, args ...any) {
	if o.OnNote != nil {
		o.OnNote(fmt.Sprintf(format, args...))
	}
}
