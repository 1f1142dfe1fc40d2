package main

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"reword/analysis"
)

//go:embed score_page.html
var scorePage string

const (
	hardGrade, veryHardGrade = 12, 16
	hardWordComplexity       = 0.5
)

type pageDocument struct {
	scoredDocument
	Blocks []pageBlock
}

type pageBlock struct {
	Heading   bool
	Sentences []pageSentence
}

type pageSentence struct {
	scoredSentence
	Class string
	Runs  []pageRun
}

// A pageRun is a hard word, or the text between hard words.
type pageRun struct {
	Text       string
	Complexity float64
}

func printScorePage(out io.Writer, documents []scoredDocument, byLine bool) error {
	page, err := template.New("page").Parse(scorePage)
	if err != nil {
		return err
	}
	data := struct {
		Documents                []pageDocument
		HardGrade, VeryHardGrade int
	}{HardGrade: hardGrade, VeryHardGrade: veryHardGrade}
	for _, d := range documents {
		data.Documents = append(data.Documents, pageDocument{d, blocksOf(d, byLine)})
	}
	return page.Execute(out, data)
}

func blocksOf(d scoredDocument, byLine bool) []pageBlock {
	var blocks []pageBlock
	for i, s := range d.Sentences {
		if i == 0 || byLine || s.sentence.Block != d.Sentences[i-1].sentence.Block {
			blocks = append(blocks, pageBlock{Heading: s.sentence.Heading})
		}
		block := &blocks[len(blocks)-1]
		block.Sentences = append(block.Sentences, pageSentence{s, difficultyClass(s), runsOf(s.sentence)})
	}
	return blocks
}

func difficultyClass(s scoredSentence) string {
	const fewestWords = 8 // the grade of a few long words means little
	switch {
	case s.Grade < hardGrade || len(s.sentence.Words) < fewestWords:
		return "easy"
	case s.Grade < veryHardGrade:
		return "hard"
	}
	return "very-hard"
}

func runsOf(s *analysis.Sentence) []pageRun {
	var runs []pageRun
	from := 0
	for _, word := range s.Words {
		if complexity := analysis.Complexity(strings.ToLower(word.Text)); complexity >= hardWordComplexity {
			runs = append(runs, pageRun{Text: withoutObjects(s.Text[from:word.At])}, pageRun{word.Text, complexity})
			from = word.At + len(word.Text)
		}
	}
	return append(runs, pageRun{Text: withoutObjects(s.Text[from:])})
}
