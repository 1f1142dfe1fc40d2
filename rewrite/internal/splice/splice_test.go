package splice

import (
	"strings"
	"testing"
	"unicode"

	"reword/analysis"
)

// known is a vocabulary with gaps like T5's.
func known(r rune) bool {
	return r < unicode.MaxASCII && !strings.ContainsRune("<\\^`{}~", r) || strings.ContainsRune("é—–²", r)
}

// maskLast masks the last sentence of a document.
func maskLast(t *testing.T, f analysis.Format, source string) *Masked {
	t.Helper()
	d, err := analysis.Parse(source, f)
	if err != nil || len(d.Sentences) == 0 {
		t.Fatalf("%q has no sentence: %v", source, err)
	}
	return Mask(d, len(d.Sentences)-1, known)
}

func TestMask(t *testing.T) {
	for source, want := range map[string]string{
		"Call `a` or [`b`](u), see https://x.org/a_b.": "Call X1 or X2, see X3.",
		"“It’s **fine**…” he&nbsp;said":                `"It's fine..." he said`,
		"Zoë's café is $a^2$ m² 👩‍💻 big":               "X1's café is X2 X3 X4 big",
		"X2 and x1 follow `a`s, not X1b":               "X1 and X2 follow X3, not X1b",
		"- We left in order\r\n  to rest.":             "We left in order to rest.",
	} {
		m := maskLast(t, analysis.Markdown, source)
		if m.Text != want {
			t.Errorf("%q: got %q, want %q", source, m.Text, want)
		}
		if got, err := m.Splice(m.Text); err != nil || len(got.Edits) > 0 || !strings.HasSuffix(source, got.Text) {
			t.Errorf("%q: a copy gives %+v, %v", source, got, err)
		}
	}
	if got := maskLast(t, analysis.Markdown, "`a` is X1.").Hidden(); got != "\uFFFC\uFFFCX1\uFFFC" {
		t.Errorf("placeholders are %q", got)
	}
}

type spliceCase struct{ source, output, want string }

// refused as a case's want means that Splice must fail.
const refused = ""

func checkSplices(t *testing.T, f analysis.Format, cases []spliceCase) {
	t.Helper()
	for _, c := range cases {
		spliced, err := maskLast(t, f, c.source).Splice(c.output)
		got := analysis.Apply(c.source, spliced.Edits)
		if err != nil {
			got = refused
		}
		if got != c.want {
			t.Errorf("%s %q with %q:\n got %q (%v)\nwant %q", f, c.source, c.output, got, err, c.want)
		}
	}
}

func TestMarkupSurvives(t *testing.T) {
	checkSplices(t, analysis.Markdown, []spliceCase{
		{"We **utilize** it.", "We use it.", "We **use** it."},
		{"We **utilize** numerous tools.", "We use many tools.", "We **use** many tools."},
		{"We *utilize* a large number of tools.", "We use many tools.", "We *use* many tools."},
		{"Prior to [installation](u), stop.", "Before you install, stop.", "Before you [install](u), stop."},
		{"Basically, **we** go.", "We go.", "**We** go."},
		{"A **big and very** bad dog.", "A big and bad dog.", "A **big and** bad dog."},
		{"It is **big**", "It is very big.", "It is very **big**."},
		{"_gonna commence it_", "I will start it.", "_I will start it_."},
		{"We utilize[^1] numerous tools.", "We use many tools.", "We use[^1] many tools."},
		{"Utilize [the manual][m].\n\n[m]: /m", "Use the guide.", "Use [the guide][m].\n\n[m]: /m"},
		{"| a |\n|---|\n| Commence the job |", "Start a|b", "| a |\n|---|\n| Start a\\|b |"},
		{"We utilize <b>numerous</b> tools.", "We use many tools.", "We use <b>many</b> tools."},

		{"A **really** big dog.", "A big dog.", refused},
		{"**Basically**, we go.", "We go.", refused},
		{"It is un**believ**able.", "It is odd.", refused},
		{"**Basically** it works.", "It works.", refused},
		{"We go.", "1. We go.", refused},
		{"It is icy; [accordingly, the race](u) is off.", "It is icy, so the race is off.", refused},
		{"Utilize the [guide][far].", "Use the guide.", refused},
	})
}

func TestThingsMoveWithTheirMarkup(t *testing.T) {
	checkSplices(t, analysis.Markdown, []spliceCase{
		{"`a` is called by `b`.", "X2 calls X1.", "`b` calls `a`."},
		{"The **cache** is cleared by the [server process](u).", "The server process clears the cache.", "The [server process](u) clears the **cache**."},
		{"Zoë was seen by X1.", "X2 saw X1.", "X1 saw Zoë."},
		{"**Robert** and Alice", "Alice and Robert", "Alice and **Robert**"},
		{"[See `a` now](u) or use `b`.", "See X2 now or use X1.", refused},
		{"Use `a` or `b`.", "Use X1.", refused},
		{"Use `a`.", "Use X1 or X1.", refused},
		{"Use it.", "Use X1.", refused},
		{"Use it.", " ", refused},
	})
}

func TestWrapsSurvive(t *testing.T) {
	checkSplices(t, analysis.Markdown, []spliceCase{
		{"- We left in order\n  to rest.", "We left to rest.", "- We left\n  to rest."},
		{"> We utilize\r\n> numerous tools.", "We use many tools.", "> We use\r\n> many tools."},
		{"1. a\n   - We left prior\n     to dawn.", "We left before dawn.", "1. a\n   - We left\n     before dawn."},
		{"Prior\nto dawn we left.", "Before dawn we left.", "Before\ndawn we left."},
		{"We utilize  \nnumerous tools.", "We use a few tools.", "We use a  \nfew tools."},
		{"It is very\nbig.", "It is big.", "It is\nbig."},
		{"It is 2\nplus 1.", "It is 2 + 1.", refused},
	})
}

func TestTypographySurvives(t *testing.T) {
	checkSplices(t, analysis.Markdown, []spliceCase{
		{"“We’re done…” he opined.", `"We're done..." he said.`, "“We’re done…” he said."},
		{"It’s so. we can not say no", `We can't say "no".`, "It’s so. We can’t say “no”."},
		{"It's so. we can not say no", "We can’t say “no”.", `It's so. We can't say "no".`},
		{"Pages 1–2 — utilize them.", "Pages 1-2 -- use them.", "Pages 1–2 — use them."},
		{"A—b. We go, alas.", "We go - sadly.", "A—b. We go—sadly."},
		{"Utilize 5&nbsp;kg &amp; numerous\u00a0items.", "Use 5 kg & many things.", "Use 5&nbsp;kg &amp; many\u00a0things."},
		{"Utilize the cafe\u0301.", "Use the café.", "Use the cafe\u0301."},
		{"We utilize it.", "We use *it* [a_b] for $5.", `We use \*it\* \[a_b\] for $5.`},
	})
}

func TestTextAndPlain(t *testing.T) {
	m := maskLast(t, analysis.Markdown, "> Hi. **Utilize** [`go vet`](u)\n> daily")
	got, err := m.Splice("Use X1 daily.")
	if err != nil || len(got.Edits) != 2 || got.Text != "**Use** [`go vet`](u)\n> daily." || got.Plain != "Use go vet daily." {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEveryFormat(t *testing.T) {
	const output = "We use the X1 tool to save 5% & more."
	for f, c := range map[analysis.Format][2]string{
		analysis.MDX:              {"<A>\n  We <b>utilize</b> the {a} tool in order\n  to save.\n</A>", "<A>\n  We <b>use</b> the {a} tool\n  to save 5% & more.\n</A>"},
		analysis.Quarto:           {"We *utilize* the @a tool in order\nto save.", "We *use* the @a tool\nto save 5% & more."},
		analysis.PlainText:        {"> We utilize the `a` tool in order\n> to save.", "> We use the `a` tool\n> to save 5% & more."},
		analysis.GitCommit:        {"Fix\n\nWe utilize the `a` tool in order\nto save.\n# a", "Fix\n\nWe use the `a` tool\nto save 5% & more.\n# a"},
		analysis.HTML:             {"<p>We <b>utilize</b> the <tt>a</tt> tool in order\n  to save.</p>", "<p>We <b>use</b> the <tt>a</tt> tool\n  to save 5% &amp; more.</p>"},
		analysis.LaTeX:            {"We \\emph{utilize} the~$a$ tool in order\nto save. % b", "We \\emph{use} the~$a$ tool\nto save 5\\% \\& more. % b"},
		analysis.ReStructuredText: {"- We *utilize* the ``a`` tool in order\n  to save.", "- We *use* the ``a`` tool\n  to save 5% & more."},
		analysis.AsciiDoc:         {"* We _utilize_ the `a` tool in order\nto save.", "* We _use_ the `a` tool\nto save 5% & more."},
		analysis.Typst:            {"+ We #emph[utilize] the $a$ tool in order\n  to save.", "+ We #emph[use] the $a$ tool\n  to save 5% & more."},
		analysis.Org:              {"- We /utilize/ the =a= tool in order\n  to save.", "- We /use/ the =a= tool\n  to save 5% & more."},
		"code:c":                  {"/*\n * We utilize the a() tool in order\n * to save.\n */", "/*\n * We use the a() tool\n * to save 5% & more.\n */"},
	} {
		checkSplices(t, f, []spliceCase{{c[0], output, c[1]}})
	}
	checkSplices(t, analysis.LaTeX, []spliceCase{{"we dont say no", `We don't say "no".`, "We don't say ``no''."}})
}

func TestMarkedPhrasesMoveToAndFromTheFront(t *testing.T) {
	const active = "The planning board rejected it."
	checkSplices(t, analysis.Markdown, []spliceCase{
		{"It was rejected by **the planning board**.", active, "**The planning board** rejected it."},
		{"It was rejected by [the planning board](u).", active, "[The planning board](u) rejected it."},
		{"It was rejected by the **planning board**.", active, "The **planning board** rejected it."},
		{"It was rejected by [*the planning* board](u).", active, "[*The planning* board](u) rejected it."},
		{"**The plan** was rejected by [the board](u).", "The board rejected the plan.", "[The board](u) rejected **the plan**."},
		{"The plan was rejected by **the board** today.", "The board rejected the plan today.", "**The board** rejected the plan today."},
		{"We stop *if the `x` test fails on any machine*.", "If the X1 test fails on any machine, we stop.", "*If the `x` test fails on any machine*, we stop."},
		{"It was done by **élite units**.", "Élite units did it.", "**Élite units** did it."},
		{"The plan was **rejected by the board** today.", "Today the board rejected the plan.", refused},
		{"The **plan was** rejected by the board.", "The board rejected the plan.", refused},
	})
	checkSplices(t, analysis.LaTeX, []spliceCase{{`It was rejected by \emph{the planning board}.`, active, `\emph{The planning board} rejected it.`}})
}
