package lexicon

import (
	_ "embed"
	"strconv"
	"sync"

	"reword/analysis/internal/rows"
)

//go:embed formality.tsv
var formality string

// Each word has some twenty features, so a map repays its few milliseconds. Checking never needs it.
var formalityWeights = sync.OnceValue(func() map[string]float64 {
	weights := map[string]float64{}
	for feature, field := range rows.New(formality).Prefixed("") {
		weights[feature], _ = strconv.ParseFloat(field, 64)
	}
	return weights
})

// FormalityWeight returns the weight of a feature in a sentence's formality.
func FormalityWeight(feature string) float64 { return formalityWeights()[feature] }
