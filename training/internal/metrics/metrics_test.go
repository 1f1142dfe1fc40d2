package metrics

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

// The expected values here and for BLEU are those of sacreBLEU 2.6.0.
func TestTokens13a(t *testing.T) {
	for line, want := range map[string]string{
		"It's $3.50, e.g. 1,000-2,000 (well-known).": "It's $ 3.50 , e . g . 1,000 - 2,000 ( well-known ) .",
		"a&amp;lt;b &quot;c&quot; <skipped>x_y/z":    `a < b " c " x _ y / z`,
		"Wait... 5. .5 “so”—no\u00a0way":             "Wait . . . 5 . . 5 “so”—no way",
	} {
		if got := strings.Join(tokens13a(line), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBLEU(t *testing.T) {
	references := [][]string{
		{"The cat sat on the mat.", "A cat was sitting on the mat."},
		{"It costs $3.50, or 1,000 cents - a well-known 3-day fee.", "It's $3.50 for three days."},
		{"We left.", "Then we all left the room."},
	}
	for want, outputs := range map[float64][]string{
		48.65109234525051:  {"The cat sat on a mat.", "It costs $3.50 for a well-known 3-day pass.", "we all left"},
		10.076084872786334: {"cat the mat on", "It costs", "left"},
		0:                  {"no", "no", "no"},
	} {
		var rows []Row
		for i, output := range outputs {
			rows = append(rows, Row{Output: output, References: references[i]})
		}
		if got, err := CorpusBLEU(rows, 1); err != nil || !near(got.Value, want) {
			t.Errorf("%q: got %v, %v, want %v", outputs, got.Value, err, want)
		}
	}
}

func TestSARIByHand(t *testing.T) {
	got, err := CorpusSARI([]Row{{Source: "a b", Output: "A c", References: []string{"a c", "b d"}}}, 1)
	// Unigrams: adds 1 of {c, d}; keeps a twice, of which 1 of 2 is right; likewise deletes b.
	// Bigrams: adds 1 of {a c, b d}; keeps none; deletes "a b", as both references do.
	add, keep, drop := 100*(2.0/3+2.0/3)/4, 100*0.5/4, 100*(0.5+1)/4
	if err != nil || !near(got.Add, add) || !near(got.Keep, keep) || !near(got.Delete, drop) || !near(got.Value, (add+keep+drop)/3) {
		t.Errorf("got %+v, %v", got, err)
	}
	if want := "nrefs:2|bs:1000|seed:1|case:lc|tok:13a|delete:f1"; got.Signature != want {
		t.Errorf("signature %q, want %q", got.Signature, want)
	}
}

func randomRows(n int) []Row {
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([]Row, n)
	for i := range rows {
		words := strings.Fields("a b c d e f g h i j k l")
		change := func() string {
			words[random.IntN(len(words))] = string(rune('m' + random.IntN(10)))
			return strings.Join(words, " ")
		}
		rows[i] = Row{Source: change(), Output: change(), References: []string{change()}}
	}
	return rows
}

func TestTheReferenceItselfScoresFullMarks(t *testing.T) {
	rows := randomRows(20)
	for i := range rows {
		rows[i].Output = rows[i].References[0]
	}
	sari, _ := CorpusSARI(rows, 1)
	bleu, _ := CorpusBLEU(rows, 1)
	if !near(sari.Value, 100) || !near(bleu.Value, 100) {
		t.Errorf("SARI %v, BLEU %v", sari.Value, bleu.Value)
	}
}

func TestIntervalsAreSeededAndNarrowWithMoreRows(t *testing.T) {
	few, _ := CorpusSARI(randomRows(20), 1)
	same, _ := CorpusSARI(randomRows(20), 1)
	other, _ := CorpusSARI(randomRows(20), 2)
	many, _ := CorpusSARI(randomRows(200), 1)
	if few != same || few.Low == other.Low || few.Value != other.Value {
		t.Errorf("seed 1: %+v and %+v; seed 2: %+v", few, same, other)
	}
	if few.Low >= few.Value || few.High <= few.Value || many.High-many.Low >= few.High-few.Low {
		t.Errorf("20 rows: %+v; 200 rows: %+v", few, many)
	}
}

func TestNothingToScoreIsAnError(t *testing.T) {
	for _, rows := range [][]Row{nil, {{Source: "a", Output: "a"}}} {
		_, sariErr := CorpusSARI(rows, 1)
		_, bleuErr := CorpusBLEU(rows, 1)
		if sariErr == nil || bleuErr == nil {
			t.Errorf("%v: %v, %v", rows, sariErr, bleuErr)
		}
	}
}
