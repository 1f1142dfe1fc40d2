package lexicon

import (
	_ "embed"
	"strconv"

	"reword/analysis/internal/rows"
)

//go:embed formality.tsv
var formality string

// FormalityWeight returns the weight of a feature in a sentence's formality.
func FormalityWeight(feature string) float64 {
	field, _ := rows.Sorted(formality).Find(feature)
	weight, _ := strconv.ParseFloat(field, 64)
	return weight
}
