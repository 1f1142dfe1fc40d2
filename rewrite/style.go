package rewrite

import "reword/analysis"

// style holds what differs between simplify and formalize.
type style struct {
	label        string
	table        analysis.Style
	editWeights  editWeights
	worthWeights worthWeights
}

var styles = map[Task]style{
	Simplify: {
		"Simplify", analysis.Complex,
		editWeights{constant: -1.53, doubt: -0.49, without: -0.20, rivals: 0.17, made: 0.03, share: 0.82, hinted: 0.11, oldZipf: 0.33, zipfGain: 0.35},
		worthWeights{},
	},
	Formalize: {
		"Formalize", analysis.Informal,
		editWeights{constant: -0.03, doubt: -0.5, without: -0.11, rivals: 0.68, made: 0.19, share: 1.97, oldZipf: 0.15, zipfGain: 0.23},
		worthWeights{constant: 0.42, doubt: -1.84, needed: 1.12, sound: 0.83, length: 0.48, least: 0.12},
	},
}
