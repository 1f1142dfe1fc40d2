package wordtables

import (
	"fmt"
	"math"
	"strings"

	"reword/analysis"
	"reword/training/internal/ridge"
)

// formalityRows fits sentence formality to people's ratings. It returns the weights that matter.
func (k *knowledge) formalityRows() []string {
	const (
		name = "eval/pavlick.train.tsv.gz"
		// penalty was chosen on a held-out fifth of the same file.
		penalty    = 6
		negligible = 0.01
	)
	know := func(word string) (zipf, casual float64) {
		return float64(hundredths(k.zipf(word))) / 100, float64(hundredths(k.storedCasual(word))) / 100
	}
	var data ridge.Data
	for _, row := range k.rows(name, 3) {
		d, err := analysis.PlainSentence(row[2])
		if err != nil || len(d.Sentences) == 0 {
			continue
		}
		data.Add(func(add func(string, float64)) { analysis.FormalityFeatures(&d.Sentences[0], know, add) }, k.number(name, row[0]), 1)
	}
	var rows []string
	for feature, weight := range data.Fit(penalty) {
		if math.Abs(weight) >= negligible && !strings.ContainsAny(feature, "\t\n") {
			rows = append(rows, fmt.Sprintf("%s\t%.3f", feature, weight))
		}
	}
	return rows
}
