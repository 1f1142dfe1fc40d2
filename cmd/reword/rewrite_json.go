package main

import (
	"reword/analysis"
	"reword/rewrite"
)

// A rewrittenSentence is one element of a rewriting command's JSON. Offsets count bytes of the input.
type rewrittenSentence struct {
	Path        string           `json:"path"`
	Offset      int              `json:"offset"`
	Length      int              `json:"length"`
	Source      string           `json:"source"`
	Avoided     []string         `json:"avoided"`
	Suggestions []jsonSuggestion `json:"suggestions"`
	// Reason may say why there is no suggestion.
	Reason string `json:"reason,omitempty"`
}

type jsonSuggestion struct {
	Text  string     `json:"text"`
	Score float64    `json:"score"`
	Label string     `json:"label"`
	Edits []jsonEdit `json:"edits"`
}

type jsonEdit struct {
	Offset int    `json:"offset"`
	Length int    `json:"length"`
	Text   string `json:"text"`
}

func jsonEdits(edits []analysis.Edit, offset int) []jsonEdit {
	all := []jsonEdit{}
	for _, e := range edits {
		all = append(all, jsonEdit{offset + e.Start, e.End - e.Start, e.Text})
	}
	return all
}

func newRewrittenSentence(in *input, j job, result rewrite.Result) rewrittenSentence {
	span := j.span()
	sentence := rewrittenSentence{
		Path: in.path, Offset: span.Start, Length: span.End - span.Start, Source: in.text[span.Start:span.End],
		Avoided: orEmpty(result.Avoided), Suggestions: []jsonSuggestion{}, Reason: result.Reason,
	}
	for _, s := range result.Suggestions {
		sentence.Suggestions = append(sentence.Suggestions, jsonSuggestion{s.Text, rounded(s.Score), s.Label, jsonEdits(s.Edits, j.offset)})
	}
	return sentence
}
