package training

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"reword/training/internal/corpus"
	"reword/training/internal/metrics"
	"reword/training/internal/textfile"
)

// An Evaluation scores a system's outputs, beside copying the sources.
type Evaluation struct {
	Sentences     int
	Outputs, Copy SystemScores
}

// SystemScores are corpus-level scores from 0 to 100, with 95% bootstrap intervals.
type SystemScores struct {
	SARI      metrics.SARI
	BLEU      metrics.Score
	Unchanged int // outputs that equal their source
}

// ScoreOutputs scores a file with one output a line against a test set. Either may be gzipped.
func ScoreOutputs(corpusPath, outputsPath string, seed uint64) (Evaluation, error) {
	items, err := corpus.OpenTest(corpusPath, "")
	if err != nil {
		return Evaluation{}, err
	}
	copies := copies(items)
	outputs, err := readTestLines(outputsPath)
	if err != nil {
		return Evaluation{}, err
	}
	for len(outputs) > len(copies) && outputs[len(outputs)-1] == "" {
		outputs = outputs[:len(outputs)-1]
	}
	if len(outputs) != len(copies) {
		return Evaluation{}, fmt.Errorf("%s has %d lines, but %s has %d sentences", outputsPath, len(outputs), corpusPath, len(copies))
	}
	rows := slices.Clone(copies)
	for i := range rows {
		rows[i].Output = strings.TrimSpace(outputs[i])
	}
	result := Evaluation{Sentences: len(rows)}
	if result.Copy, err = scoreSystem(copies, seed); err != nil {
		return Evaluation{}, fmt.Errorf("%s: %w", corpusPath, err)
	}
	result.Outputs, err = scoreSystem(rows, seed)
	return result, err
}

func scoreSystem(rows []metrics.Row, seed uint64) (scores SystemScores, err error) {
	for _, row := range rows {
		if row.Output == row.Source {
			scores.Unchanged++
		}
	}
	if scores.SARI, err = metrics.CorpusSARI(rows, seed); err != nil {
		return scores, err
	}
	scores.BLEU, err = metrics.CorpusBLEU(rows, seed)
	return scores, err
}

// copies returns rows whose outputs are their sources.
func copies(items []corpus.Item) []metrics.Row {
	rows := make([]metrics.Row, len(items))
	for i, item := range items {
		rows[i] = metrics.Row{Source: item.Source, Output: item.Source, References: item.References}
	}
	return rows
}

func readTestLines(path string) ([]string, error) {
	lines, err := textfile.Read(path)
	for i, line := range lines {
		lines[i] = norm.NFC.String(strings.TrimRight(line, " \t"))
	}
	return lines, err
}
