package rewrite

import "reword/analysis"

// style holds what differs between simplify and formalize. Its numbers were fitted to model-labelled rewrites of held-out sentences.
type style struct {
	label string
	table analysis.Style
	// carefulChance is an edit's least chance in a careful rewrite.
	carefulChance float64
	editWeights   editWeights
	// worthWeights are zero for simplify, where they told good rewrites from poor ones no better than carefulChance does.
	worthWeights worthWeights
}

var styles = map[Task]style{
	Simplify: {
		label: "Simplify", table: analysis.Complex, carefulChance: 0.72,
		editWeights: editWeights{constant: -1.53, doubt: -0.49, without: -0.2, rivals: 0.17, made: 0.03, share: 0.82, hinted: 0.11, oldZipf: 0.33, zipfGain: 0.35},
	},
	Formalize: {
		label: "Formalize", table: analysis.Informal, carefulChance: 0.8,
		editWeights:  editWeights{constant: -0.03, doubt: -0.5, without: -0.11, rivals: 0.68, made: 0.19, share: 1.97, oldZipf: 0.15, zipfGain: 0.23},
		worthWeights: worthWeights{constant: 0.42, doubt: -1.84, needed: 1.12, sound: 0.83, length: 0.48, least: 0.12},
	},
}
