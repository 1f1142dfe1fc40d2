package trust

import (
	"maps"
	"testing"

	"reword/rewrite/internal/diff"
)

func TestSwapsHoldForAnyInflectionAndSurviveAFile(t *testing.T) {
	counted := CountSwaps(maps.All(map[string]string{
		"We utilize it.": "We use it.", "She utilizes numerous tools.": "She uses many tools.", "They utilized it.": "They used it.",
		"Numerous people came.": "Numerous people arrived.",
	}))
	for _, swaps := range []Swaps{counted, ReadSwaps(counted.String() + "a damaged line\n"), CountSwaps(maps.All(map[string]string{})).Over(counted)} {
		if got := swaps.Of("Utilizing", "Using"); got != (Support{3, 3}) || !got.Taught() {
			t.Errorf("utilize: %+v", got)
		}
		if got := swaps.Of("numerous", "many"); got != (Support{1, 2}) || got.Taught() {
			t.Errorf("numerous: %+v", got)
		}
		if got := swaps.Of("utilize", "hide"); got.Made != 0 {
			t.Errorf("a new swap: %+v", got)
		}
	}
}

func TestAQuestionKeepsSomeWordsAroundAllThatDiffers(t *testing.T) {
	got := Question("a b c d e f g h OLD i OLD j k l m n o p q", "a b c d e f g h new i j k l m n o p q")
	if want := "Old: c d e f g h OLD i OLD j k l m n o New: c d e f g h new i j k l m n o Same meaning?"; got != want {
		t.Errorf("got %q", got)
	}
}

var glossary = ReadGlossary("utilize\tuse\nbe able to\tcan\nnoted\tfamous\nadditional\tmore|extra\nlol\t-\nable\tskilled\n")

func TestHintsFollowTheSentence(t *testing.T) {
	for source, hints := range map[string]string{
		"They are able to Utilise it.": " | are able to = can | Utilise = use",
		"We utilized it, utilized it.": " | utilized = use",
		"Note this note.":              "",
		"additional lol":               " | additional = more, extra | lol = -",
	} {
		if got := glossary.In(source).Input(); got != source+hints {
			t.Errorf("got %q", got)
		}
	}
}

func TestWhetherAChangeTakesAHint(t *testing.T) {
	const source = "We utilized an additional old tool lol"
	for rewrite, want := range map[string]bool{
		"We used an additional old tool lol": true, "We utilized an additional old tool": true, "We utilized an extra tool lol": true,
		"We hid an additional old tool lol": false, "We utilized an additional old tool indeed": false,
	} {
		if got := glossary.In(source).Taken(diff.Changes(source, rewrite)[0], rewrite); got != want {
			t.Errorf("%q: got %v", rewrite, got)
		}
	}
}

func TestACorpusCorrectsAGlossary(t *testing.T) {
	own := ReadGlossary(glossary.String())
	own.Correct(CountSwaps(maps.All(map[string]string{"I utilize it": "I wield it", "We utilized it": "We wielded it", "Utilize it": "Wield it"})))
	if got := own.In("additional utilizing").Input(); got != "additional utilizing | additional = more, extra | utilizing = wield" {
		t.Errorf("got %q", got)
	}
}

func TestASmallCorpusDoesNotTurnARareOldSwapIntoATaughtOne(t *testing.T) {
	merged := CountSwaps(maps.All(map[string]string{"Go if so": "Go when so"})).Over(ReadSwaps("if\t\t3\t900\n"))
	if got := merged.Of("if", ""); got.Taught() {
		t.Errorf("got %+v", got)
	}
}
