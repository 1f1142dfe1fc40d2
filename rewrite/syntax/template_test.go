package syntax

import (
	"strings"
	"testing"
)

func TestTemplatesAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"(S(NP)(VP)(.))":                                 "(S (NP) (VP) (.))",
		" ( s (np-sbj)\n(vp (VBX) (NP)) (.) ) ":          "(S (NP-SBJ) (VP (VBX) (NP)) (.))",
		"(ROOT (S (NP (PRP We)) (VP (VBD left)) (. .)))": "(S (NP (PRP)) (VP (VBD)) (.))",
		"(S(NP)(VP)(.)) (S(CC)(-LRB-)(PRP$)(NP)(VP)(.))": "(S (NP) (VP) (.))(S (CC) (-LRB-) (PRP$) (NP) (VP) (.))",
	} {
		trees, err := ReadTemplate(text)
		got := ""
		for _, tree := range trees {
			got += tree.String()
		}
		if got != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestAMalformedTemplateNamesThePlaceAndShowsAValidOne(t *testing.T) {
	for text, want := range map[string]string{
		"(S(NP)(VP)":                             "character 11: want )",
		"(S(NP)(VP)(.)))":                        "character 15: want (",
		"(S(NP)(VQ)(.))":                         `character 8: "VQ" is not a Penn Treebank label`,
		"(S()(VP))":                              "character 4: want a label",
		"(S(NN(NP)))":                            "character 6: want )",
		"(NN)":                                   "want a phrase",
		"":                                       "character 1: want (",
		"(S" + strings.Repeat("(NP)", 500) + ")": "more than 120 leaves",
		strings.Repeat("(S", 5000):               "more than 200 levels",
	} {
		if _, err := ReadTemplate(text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), ExampleTemplate) {
			t.Errorf("%.20q: got %v", text, err)
		}
	}
}

func FuzzReadTemplate(f *testing.F) {
	f.Add("(S(NP-SBJ)(VP(VBD ran))(.))(S(-LRB-)(NP=2))")
	f.Add("( (ROOT (--)))")
	f.Fuzz(func(t *testing.T, text string) {
		trees, err := ReadTemplate(text)
		for _, tree := range trees {
			if again, againErr := ReadTemplate(tree.String()); err != nil || againErr != nil || again[0].Template() != tree.Template() {
				t.Errorf("%q gave %s, which reads as %v, %v", text, tree, again, againErr)
			}
		}
	})
}
