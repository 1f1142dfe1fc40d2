package analysis

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
	"weak"
)

const proseForRechecks = "We utilize it in order to win, kind of. An additional colour is gonna help the organisation.\n\n" +
	"The paradigm is ubiquitous. We endeavor to [utilize] a favorable paradigm.\n\n" +
	"The committee's evaluation of the regional development proposal, which was submitted after extensive consultation with municipal " +
	"representatives, identified considerable administrative difficulties regarding the implementation of environmental regulations in agricultural communities.\n\n"

func newTestChecker(t testing.TB) *Checker {
	t.Helper()
	c, err := NewChecker("")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// recheck confirms that a report is what a whole check gives.
func recheck(t *testing.T, c *Checker, previous *Report, source string, f Format, s Settings) *Report {
	t.Helper()
	got, err := c.Recheck(previous, source, f, s)
	d, wantErr := Parse(source, f)
	if fmt.Sprint(err) != fmt.Sprint(wantErr) {
		t.Fatalf("%s: got the error %v, want %v", f, err, wantErr)
	} else if err != nil {
		return previous
	}
	sameSentence := func(a, b Sentence) bool {
		return a.Span == b.Span && a.Text == b.Text && a.Quoted == b.Quoted && a.Heading == b.Heading && a.Block == b.Block &&
			a.at == b.at && slices.Equal(a.Words, b.Words) && a.block.IsMoved(b.block, 0)
	}
	if !slices.EqualFunc(got.Document.Sentences, d.Sentences, sameSentence) || !reflect.DeepEqual(got.Findings, c.Check(d, s)) {
		change := changeBetween(previous.Document.Source, source)
		t.Fatalf("%s: the reports differ after %+v, near %q", f, change, source[max(0, change.Start-80):min(len(source), change.End+80)])
	}
	return got
}

func TestRecheckEqualsAWholeCheck(t *testing.T) {
	typed := strings.Split("¦¦a¦ ¦. ¦utilize ¦ Paradigm¦colour colour colour ¦\n¦\n\n¦\r¦é¦\"¦*¦`¦\n```\n¦\n\n> ¦\n- ¦\n# ¦\n===\n¦    ¦|¦{¦}¦$$¦<pre>¦<!--¦-->¦"+
		"\n\n<!-- reword-disable -->\n\n¦\n\n<!-- reword-enable -->\n\n¦\n\n[utilize]: a\n\n¦---\na: b\n¦\n---\n¦\uFEFF", "¦")
	c, random := newTestChecker(t), rand.New(rand.NewPCG(4, 4))
	for _, sample := range formatSamples(t) {
		unit := sample.source + "\n\n" + proseForRechecks
		sizes := []int{len(unit), quickBudget + len(unit)}
		if slices.Contains([]Format{Markdown, MDX, PlainText}, sample.format) {
			sizes[1] = 40 << 10 // long enough to be read in part
		}
		for _, size := range sizes {
			settings := Settings{CheckComments: true, dismissed: []string{"we [utilize] it in"}}
			original := strings.Repeat(unit, size/len(unit))
			report := recheck(t, c, nil, original, sample.format, settings)
			for step := range 16 {
				source := report.Document.Source
				from := max(0, random.IntN(len(source)*11/10)-len(source)/10)
				to := min(len(source), from+random.IntN(2)*random.IntN(30))
				if source = source[:from] + typed[random.IntN(len(typed))] + source[to:]; step%6 == 5 || !utf8.ValidString(source) {
					source = original
				}
				if step == 12 {
					settings.Ban = []string{"help"}
				}
				report = recheck(t, c, report, source, sample.format, settings)
			}
		}
	}
}

func FuzzRecheck(f *testing.F) {
	c, rows := newTestChecker(f), formatRows()
	padding := strings.Repeat("```\n"+strings.Repeat("x", 9000)+"\n```\n\n", 3) // long enough to be read in part, and quick to check
	f.Add("- We utilize it.\n\n", "", "```", "\n\nAn additional [one].\n\n[one]: a\n\n", uint8(0))
	f.Fuzz(func(t *testing.T, before, old, typed, after string, row uint8) {
		format := rows[int(row)%len(rows)].format
		if report, err := c.Recheck(nil, padding+before+old+after+padding, format, Settings{}); err == nil {
			recheck(t, c, report, padding+before+typed+after+padding, format, Settings{})
		}
	})
}

func TestRecheckAnalysesOnlyChangedBlocks(t *testing.T) {
	c, half := newTestChecker(t), strings.Repeat(proseForRechecks, 50)
	before := recheck(t, c, nil, half+"We commence.\n\n"+half, Markdown, Settings{})
	after := recheck(t, c, before, half+"We commence now.\n\n"+half, Markdown, Settings{})
	made := 0
	for i, m := range after.survey.matches {
		if m.made != before.survey.matches[i].made {
			made++
		}
	}
	if made != 1 {
		t.Errorf("%d findings were made again, want 1", made)
	}

	old := weak.Make(&before.Document.Sentences[0])
	runtime.GC()
	if old.Value() != nil {
		t.Error("a report keeps the one before it in memory")
	}
	runtime.KeepAlive(after)
}

func BenchmarkKeystroke(b *testing.B) {
	c, half := newTestChecker(b), strings.Repeat(proseForRechecks, 50_000/len(strings.Fields(proseForRechecks)))
	sources := [2]string{half + "We\n\n" + half, half + "We g\n\n" + half}
	for _, f := range []Format{Markdown, PlainText, LaTeX, ReStructuredText} {
		for _, whole := range []bool{true, false} {
			b.Run(fmt.Sprintf("%s/whole=%t", f, whole), func(b *testing.B) {
				report, _ := c.Recheck(nil, sources[1], f, Settings{})
				for i := 0; b.Loop(); i++ {
					if whole {
						report = nil
					}
					report, _ = c.Recheck(report, sources[i%2], f, Settings{})
				}
			})
		}
	}
}
