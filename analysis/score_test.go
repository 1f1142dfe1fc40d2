package analysis_test

import (
	"math"
	"slices"
	"testing"

	"reword/analysis"
)

func TestGradeIsFleschKincaid(t *testing.T) {
	// 12 words and 18 syllables, with silent and sounded endings.
	whole, sentences := shipped(t).Score(markdown(t, "# A title\n\nThe people wanted tables and boxes, so we walked over the river."))
	want := 0.39*12 + 11.8*18/12 - 15.59
	if len(sentences) != 2 || math.Abs(whole.Grade-want) > 1e-9 || whole.Words != 12 || whole != sentences[1] {
		t.Errorf("got %+v and %+v, want grade %.2f without the heading", whole, sentences, want)
	}
}

func TestFormalityOrdersSentences(t *testing.T) {
	_, scores := shipped(t).Score(markdown(t, "lol idk, u gonna come??\n\nI think we can meet on Friday.\n\n"+denseSentence))
	if scores[0].Formality > -1.5 || scores[1].Formality <= scores[0].Formality || scores[2].Formality < max(1, scores[1].Formality) {
		t.Errorf("got %+v", scores)
	}
}

func TestEmptyDocumentScoresZero(t *testing.T) {
	if whole, _ := shipped(t).Score(markdown(t, "`code`")); whole != (analysis.Scores{}) {
		t.Errorf("got %+v", whole)
	}
}

func TestZipf(t *testing.T) {
	for _, word := range []string{"colour", "color", "Analyzed", "travelling", "don’t", "mother's", "well-known", "café"} {
		if analysis.Zipf(word) < 2 {
			t.Errorf("Zipf(%q) = %.2f", word, analysis.Zipf(word))
		}
	}
	for _, word := range []string{"", "utilizate", "beginned", "well-blorped", "definately"} {
		if analysis.Zipf(word) != 0 {
			t.Errorf("Zipf(%q) = %.2f, want 0", word, analysis.Zipf(word))
		}
	}
	if analysis.Zipf("use") <= analysis.Zipf("utilize") || analysis.Complexity("use") >= analysis.Complexity("utilize") {
		t.Error("“use” should be commoner and plainer than “utilize”")
	}
}

func TestFamily(t *testing.T) {
	for word, want := range map[string][]string{
		"Utilised": {"utilise", "utilised", "utilises", "utilising", "utilize", "utilized", "utilizes", "utilizing"},
		"use":      {"use", "used", "uses", "using"},
		"begun":    {"began", "begin", "beginning", "begins", "begun"},
		"blorp":    {"blorp"},
	} {
		if got := analysis.Family(word); !slices.Equal(got, want) {
			t.Errorf("Family(%q) = %v, want %v", word, got, want)
		}
	}
}
