package analysis_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"reword/analysis"
)

func shipped(t testing.TB) *analysis.Checker {
	t.Helper()
	c, err := analysis.NewChecker("")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func markdown(t testing.TB, source string) *analysis.Document {
	t.Helper()
	d, err := analysis.Parse(source, analysis.Markdown)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func flagged(findings []analysis.Finding) string {
	var texts []string
	for _, f := range findings {
		if f.Rule != analysis.RuleHardSentence {
			texts = append(texts, f.Plain)
		}
	}
	return strings.Join(texts, ", ")
}

func TestCheckFlags(t *testing.T) {
	c := shipped(t)
	for source, want := range map[string]string{
		"We utilize it in order to commence.":           "utilize, in order to, commence",
		"Phones are ubiquitous and I'm gonna buy one.":  "ubiquitous, gonna",
		"- We left in order\n  to rest.":                "in order to",
		"Put them in order, to be safe.":                "",
		"The cat sat on the mat, and it didn't move.":   "",
		"It was pretty slow, but it was a pretty town.": "pretty",
		"It is kind of slow.":                           "kind of",
		"This kind of bug is rare. How kind of you.":    "",
		"We had tons of fun with 5 tons of sand.":       "tons of",
		"It is a no-brainer.":                           "a no-brainer",
		"BTW, the UR is LOL.":                           "BTW, LOL",

		// Terms of art, names, code and other languages.
		"Instantiate the deprecated iterator, then concatenate the immutable tuples.": "",
		"They will terminate the lease.":                                              "terminate",
		"The callback will terminate the thread.":                                     "",
		"She joined Paramount in May. Paramount grew.":                                "",
		"Ubiquitous Systems hired her.":                                               "",
		"Utilize Docker.":                                                             "Utilize",
		"Call utilize() with --utilize or tools/utilize.":                             "",
		"Il commence demain avec nos amis.":                                           "",
		"今日は晴れです。We utilize it.":                                                      "utilize",
		"The frobnicator blorps the zibble.":                                          "",

		// A document's own terms. Repeating a pompous verb does not make it one.
		"Remuneration is set yearly.":                                                    "Remuneration",
		"# Remuneration\n\nWe set remuneration yearly.":                                  "",
		"We set remuneration. Ask about remuneration. Your remuneration may change.":     "",
		"We utilize tea. They utilize milk. You utilize both.":                           "utilize, utilize, utilize",
		"I like ubiquitous sensors. Ubiquitous sensors fail. Buy a ubiquitous sensor.":   "",
		"> We're gonna win.\n\nShe said \"we utilize it\" twice.":                        "",
		"<!-- reword-disable-next-line -->\nWe utilize it.\n\nThen we commence the job.": "commence",
	} {
		if got := flagged(c.Check(markdown(t, source), analysis.DefaultSettings())); got != want {
			t.Errorf("%q: flagged %q, want %q", source, got, want)
		}
	}
}

func TestCheckHonoursSettings(t *testing.T) {
	c := shipped(t)
	const mixed = "We don't utilize additional tools or curtail trips, dude."
	for _, row := range []struct {
		settings     analysis.Settings
		source, want string
	}{
		{analysis.Settings{}, mixed, "utilize, curtail, dude"},
		{analysis.Settings{Audience: analysis.AudiencePlain}, mixed, "utilize, additional, curtail, dude"},
		{analysis.Settings{Audience: analysis.AudienceAcademic}, mixed, "utilize, dude"},
		{analysis.Settings{Tone: analysis.ToneFormal}, mixed, "don't, utilize, curtail, dude"},
		{analysis.Settings{Tone: analysis.ToneCasual}, mixed, "utilize, curtail"},
		{analysis.Settings{Audience: analysis.AudienceTechnical}, "They will terminate the lease.", ""},
		{analysis.Settings{CheckQuotes: true}, "> We're gonna win.", "gonna"},
		{analysis.Settings{Allow: []string{"utilize"}}, "We utilised it in order to commence.", "in order to, commence"},
		{analysis.Settings{Allow: []string{"in order to", "ubiquitous computing"}}, "Try ubiquitous computing in order to learn.", ""},
		{analysis.Settings{Ban: []string{"use"}}, "The user uses it.", "uses"},
		{analysis.Settings{Ban: []string{"e-mail", "reach out"}}, "She reached out by E-mail, not by mail.", "reached out, E-mail"},
		{analysis.Settings{Ban: []string{"c++", ".net"}}, "Cast the net. Take vitamin C.", ""},
		{analysis.Settings{Ban: []string{"c++", ".net"}}, "We like C++, and (.NET) too.", "C, NET"},
		{analysis.Settings{Ban: []string{"'til", "goin'"}}, "Keep goin’ ’til dawn.", "goin, til"},
		{analysis.Settings{Allow: []string{"utilize!"}}, "We utilize it. Utilize!", "utilize"},
		{analysis.Settings{Ban: []string{"used"}, Allow: []string{"use"}}, "We use what they used.", "used"},
	} {
		if got := flagged(c.Check(markdown(t, row.source), row.settings)); got != row.want {
			t.Errorf("%q with %+v: flagged %q, want %q", row.source, row.settings, got, row.want)
		}
	}
}

func TestQuickFixes(t *testing.T) {
	c := shipped(t)
	settings := analysis.Settings{Tone: analysis.ToneFormal, Ban: []string{"start"}}
	// Each source's first finding gets its first fix; an empty result means that none is offered.
	for source, want := range map[string]string{
		"She utilizes it.":                     "She uses it.",
		"We are utilising it.":                 "We are using it.",
		"They commenced at dawn.":              "They began at dawn.",
		"It has already commenced.":            "It has already begun.",
		"He made use of it.":                   "He used it.",
		"We endeavor to help.":                 "We try to help.",
		"It was a noble endeavor.":             "It was a noble effort.",
		"Utilize it.":                          "Use it.",
		"We UTILIZE it.":                       "We USE it.",
		"# Rest In Order To Win":               "# Rest To Win",
		"# How To Expedite Orders":             "# How To Speed Up Orders",
		"BTW, it works.":                       "By the way, it works.",
		"Send it ASAP.":                        "Send it as soon as possible.",
		"It is an erroneous claim.":            "It is a wrong claim.",
		"A superfluous step remains.":          "An unnecessary step remains.",
		"It is a *superfluous* step.":          "It is an *unnecessary* step.",
		"IT IS A SUPERFLUOUS STEP.":            "IT IS AN UNNECESSARY STEP.",
		"It is an onerous task.":               "It is a demanding task.",
		"The weather was propitious.":          "The weather was favorable.",
		"The colour of it was propitious.":     "The colour of it was favourable.",
		"We utilise it, and it is propitious.": "We use it, and it is propitious.",
		"We have sufficient time.":             "We have enough time.",
		"It is a sufficient reason.":           "",
		"Please expedite it.":                  "",
		"We use and utilize it.":               "",
		"I don’t know.":                        "I do not know.",
		"Don't you know?":                      "",
		"It's been fine.":                      "",
		"Yes, i'm here.":                       "Yes, I am here.",
		"We left in order\r\nto rest.\r\n":     "We left\r\nto rest.\r\n",
	} {
		findings := c.Check(markdown(t, source), settings)
		if len(findings) == 0 {
			t.Errorf("%q: no finding", source)
			continue
		}
		got := ""
		if f := findings[0]; len(f.Edits) > 0 {
			got = analysis.Apply(source, f.Edits[0])
		}
		if got != want {
			t.Errorf("%q: fixed to %q, want %q", source, got, want)
		}
	}
}

func TestFindingExplainsItself(t *testing.T) {
	f := shipped(t).Check(markdown(t, "We *utilize* it."), analysis.Settings{})[0]
	if f.Rule != analysis.RuleComplexWord || f.Span != (analysis.Span{Start: 4, End: 11}) || f.Score != analysis.Complexity("utilize") ||
		!strings.Contains(f.Message, "“use”") || !slices.Equal(f.Hints, []string{"use"}) {
		t.Errorf("got %+v", f)
	}
}

const denseSentence = "The committee's evaluation of the regional development proposal, which was submitted after extensive " +
	"consultation with community organizations and government agencies, identified several administrative problems " +
	"that would probably delay the project's completion beyond the original deadline."

func TestHardSentence(t *testing.T) {
	c := shipped(t)
	for source, want := range map[string]bool{
		denseSentence:        true,
		"> " + denseSentence: false,
		"We went to the shop and then to the park, and we sat on the grass in the sun for a time, and then we all went back home to eat.": false,
		"Organizational interoperability is complicated.": false,
	} {
		got := slices.ContainsFunc(c.Check(markdown(t, source), analysis.Settings{}), func(f analysis.Finding) bool {
			return f.Rule == analysis.RuleHardSentence && f.Text == source
		})
		if got != want {
			t.Errorf("%q: hard is %v, want %v", source, got, want)
		}
	}
}

// checkFindings checks what must hold of any document's findings.
func checkFindings(t *testing.T, c *analysis.Checker, source string) {
	d, err := analysis.Parse(source, analysis.Markdown)
	if err != nil {
		return
	}
	settings := analysis.Settings{Audience: analysis.AudiencePlain, Tone: analysis.ToneFormal, Ban: []string{"use", "of it"}}
	end := 0
	for _, f := range c.Check(d, settings) {
		if source[f.Start:f.End] != f.Text || len(f.Edits) != len(f.Replacements) || slices.Contains(f.Hints, "use") {
			t.Fatalf("%q: %+v", source, f)
		}
		if f.Rule != analysis.RuleHardSentence {
			if f.Start < end {
				t.Fatalf("%q: %+v overlaps the finding before it", source, f)
			}
			end = f.End
		}
		for _, e := range slices.Concat(f.Edits...) {
			if s := d.Sentences[f.Sentence]; e.Start < s.Start || e.End > s.End {
				t.Fatalf("%q: %+v leaves its sentence", source, e)
			}
		}
	}
	if whole, _ := c.Score(d); !(whole.Grade >= 0 && whole.Formality >= -3 && whole.Formality <= 3) { // NaN must fail
		t.Fatalf("%q: scores %+v", source, whole)
	}
}

func TestFindingsOfRandomDocuments(t *testing.T) {
	c := shipped(t)
	pieces := strings.Split("utilize|in|order|to|a|An|erroneous|superfluous|kind|of|it|U|don’t|`x`|*|\n|\n\n|# |-|.|é|5|tons|\"|no|brainer", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var source strings.Builder
		for range random.IntN(14) {
			source.WriteString(pieces[random.IntN(len(pieces))] + strings.Repeat(" ", min(1, random.IntN(4))))
		}
		checkFindings(t, c, source.String())
	}
}

func FuzzCheck(f *testing.F) {
	c := shipped(f)
	f.Add("# A Superfluous Step\n\nWe *utilize* it in order\nto win, kind of. U don't?")
	f.Fuzz(func(t *testing.T, source string) { checkFindings(t, c, source) })
}

func TestCheckerIsSafeForConcurrentUse(t *testing.T) {
	d := markdown(t, "We utilize it in order to win. "+denseSentence)
	want := shipped(t).Check(d, analysis.Settings{})
	c := shipped(t)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if got := c.Check(d, analysis.Settings{}); !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	group.Wait()
}

func BenchmarkNewChecker(b *testing.B) {
	for b.Loop() {
		shipped(b)
	}
}

func BenchmarkCheck100kWords(b *testing.B) {
	d := markdown(b, strings.Repeat(strings.Repeat(denseSentence+" ", 3)+"We utilize it.\n\n", 900))
	c := shipped(b)
	for b.Loop() {
		c.Check(d, analysis.Settings{})
	}
}
