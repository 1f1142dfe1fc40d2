package wordtables

import (
	"fmt"
	"math"
	"slices"

	"reword/analysis"
	"reword/training/internal/ridge"
)

// formalityRows fits sentence formality to people's ratings. It returns the weights that matter.
func (k *knowledge) formalityRows(informal *analysis.Table) []string {
	const (
		name = "eval/pavlick.train.tsv.gz"
		// penalty was chosen on held-out parts of the same file.
		penalty    = 10
		negligible = 0.004
	)
	// The facts are rounded as the lexicon stores them.
	stored := func(value float64) float64 { return float64(hundredths(value)) / 100 }
	know := func(word string) analysis.WordFacts {
		facts := analysis.WordFacts{PMI: informal.PMI(word)}
		if _, ok := slices.BinarySearch(k.vocabulary, word); ok {
			forms := formsField(k.Forms(word))
			facts.Zipf, facts.Complexity, facts.Casual = stored(k.zipf(word)), stored(k.complexity[word]), stored(k.casual(word))
			facts.Form = forms[:min(1, len(forms))]
		}
		return facts
	}
	var data ridge.Data
	seen := map[string]int{}
	for _, row := range k.rows(name, 3) {
		d, err := analysis.PlainSentence(row[2])
		if err != nil || len(d.Sentences) == 0 {
			continue
		}
		data.Add(func(add func(string, float64)) {
			analysis.FormalityFeatures(&d.Sentences[0], know, func(feature string, value float64) {
				seen[feature]++
				add(feature, value)
			})
		}, k.number(name, row[0]), 1)
	}
	var rows []string
	for feature, weight := range data.Fit(penalty) {
		if seen[feature] > 1 && math.Abs(weight) >= negligible {
			rows = append(rows, fmt.Sprintf("%s\t%.3f", feature, weight))
		}
	}
	return rows
}
