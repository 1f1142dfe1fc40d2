package main

import "reword/rewrite"

// A rewrittenSentence is one element of a rewriting command's JSON. Offsets count bytes of the input.
type rewrittenSentence struct {
	Path        string           `json:"path"`
	Offset      int              `json:"offset"`
	Length      int              `json:"length"`
	Source      string           `json:"source"`
	Avoided     []string         `json:"avoided"`
	Suggestions []jsonSuggestion `json:"suggestions"`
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

func newRewrittenSentence(in *input, j job, result rewrite.Result) rewrittenSentence {
	span := j.span()
	sentence := rewrittenSentence{
		Path: in.path, Offset: span.Start, Length: span.End - span.Start, Source: in.text[span.Start:span.End],
		Avoided: orEmpty(result.Avoided), Suggestions: []jsonSuggestion{},
	}
	for _, s := range result.Suggestions {
		edits := []jsonEdit{}
		for _, e := range j.shifted(s.Edits) {
			edits = append(edits, jsonEdit{e.Start, e.End - e.Start, e.Text})
		}
		sentence.Suggestions = append(sentence.Suggestions, jsonSuggestion{s.Text, rounded(s.Score), s.Label, edits})
	}
	return sentence
}
