package analysis

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

var (
	//go:embed tables/simplify.pmi
	shippedComplex string
	//go:embed tables/formalize.pmi
	shippedInformal string
)

// Finding is a word, phrase or sentence that a writer may want to change.
type Finding struct {
	// Rule is RuleComplexWord, RuleInformalWord or RuleHardSentence.
	Rule string
	Span
	// Text is the source's bytes, and Plain is the same as a reader sees it.
	Text, Plain string
	// Sentence indexes the document's sentences.
	Sentence int
	// Score is a word's complexity or informality, from 0 to 1, or a sentence's grade.
	Score   float64
	Message string
	// Replacements fit the sentence as it stands. Edits[i] makes Replacements[i],
	// and mends an "a" or "an" before it.
	Replacements []string
	Edits        [][]Edit
	// Hints are the replacements, then better words that may not fit as they stand.
	Hints []string
}

// Checker finds and scores hard and casual wording. It is safe for concurrent use.
type Checker struct {
	// A table that the user trained lies over the shipped one, and may be nil.
	shipped, trained [2]*Table

	mu         sync.RWMutex
	vocabulary map[string]*vocable // by folded word
}

// NewChecker returns a checker that adds the tables in modelDir, a folder from
// "reword train", to the shipped ones. An empty modelDir adds none.
func NewChecker(modelDir string) (*Checker, error) {
	if modelDir != "" {
		if info, err := os.Stat(modelDir); err != nil {
			return nil, fmt.Errorf("model folder: %w", err)
		} else if !info.IsDir() {
			return nil, fmt.Errorf("model folder: %s is not a folder", modelDir)
		}
	}
	c := &Checker{vocabulary: make(map[string]*vocable, usualVocabulary)}
	for style, text := range map[Style]string{Complex: shippedComplex, Informal: shippedInformal} {
		var err error
		if c.shipped[style], _, err = openTable(text, style); err != nil {
			return nil, fmt.Errorf("shipped %s: %w", style.FileName(), err)
		}
	}
	if modelDir == "" {
		return c, nil
	}
	for _, style := range []Style{Complex, Informal} {
		var err error
		c.trained[style], err = loadTable(filepath.Join(modelDir, style.FileName()), style)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return c, nil
}

// Table returns the user's table for a style, or else the shipped one.
func (c *Checker) Table(s Style) *Table {
	return cmp.Or(c.trained[s], c.shipped[s])
}

// Check returns a document's findings in source order.
func (c *Checker) Check(d *Document, s Settings) []Finding {
	v := &survey{checker: c, policy: newPolicy(s), document: d}
	v.read(0, len(d.Sentences))
	return v.findings()
}
