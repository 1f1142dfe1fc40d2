package training

import (
	"errors"
	"fmt"
	"strings"

	"reword/analysis"
	"reword/training/internal/align"
	"reword/training/internal/corpus"
	"reword/training/internal/textfile"
	"reword/training/internal/wordtables"
)

// tableSources name files of unpaired text, plain or gzipped, in the style to
// leave and in the style to reach.
type tableSources struct{ SourceText, TargetText []string }

// buildTable makes a user's table from their pairs, their unpaired text, or both.
func buildTable(style analysis.Style, pairs []corpus.Pair, extra tableSources) (*analysis.Table, error) {
	if (len(extra.SourceText) == 0) != (len(extra.TargetText) == 0) {
		return nil, errors.New("unpaired text needs both sides: give source text and target text")
	}
	sourceText, err := readTexts(extra.SourceText)
	if err != nil {
		return nil, err
	}
	targetText, err := readTexts(extra.TargetText)
	if err != nil {
		return nil, err
	}
	if len(pairs) == 0 && len(sourceText) == 0 {
		return nil, errors.New("a table needs sentence pairs or unpaired text")
	}
	bundled := map[corpus.Pair]bool{}
	for _, p := range corpus.Bundled(strings.TrimSuffix(style.FileName(), ".pmi")) {
		bundled[p] = true
	}
	c := wordtables.Corpus{SourceText: sourceText, TargetText: targetText}
	for _, p := range pairs {
		if bundled[p] {
			c.Bundled = append(c.Bundled, align.NewPair(p.Source, p.Target))
		} else {
			c.Pairs = append(c.Pairs, align.NewPair(p.Source, p.Target))
		}
	}
	return wordtables.Own(style, c)
}

func readTexts(paths []string) ([]string, error) {
	var all []string
	for _, path := range paths {
		lines, err := textfile.Lines(path)
		if err != nil {
			return nil, err
		}
		if len(lines) == 0 {
			return nil, fmt.Errorf("%s: the file has no text", path)
		}
		all = append(all, lines...)
	}
	return all, nil
}

func tokenised(pairs []corpus.Pair) []align.Pair {
	tokens := make([]align.Pair, len(pairs))
	for i, p := range pairs {
		tokens[i] = align.NewPair(p.Source, p.Target)
	}
	return tokens
}

// TableOptions name the folders that BuildShippedTables reads and writes.
// docs/scores.md lists what each must hold.
type TableOptions struct{ Data, WordNet, Spelling, Labels, Out string }

// BuildShippedTables learns the word tables that package analysis embeds, and
// writes them as they lie in that package's folder.
func BuildShippedTables(o TableOptions) error {
	return wordtables.Shipped(wordtables.Sources{
		Data: o.Data, WordNet: o.WordNet, Spelling: o.Spelling, Labels: o.Labels,
		Simplify: tokenised(corpus.Bundled("simplify")), Formalize: tokenised(corpus.Bundled("formalize")),
	}, o.Out)
}
