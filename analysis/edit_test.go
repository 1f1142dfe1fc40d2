package analysis

import (
	"strings"
	"testing"
)

func TestReplace(t *testing.T) {
	const refused = ""
	const marks = "a *b* 5% & c_ #d <e> {f} | g"
	for _, c := range []struct {
		format                  Format
		source, old, with, want string
	}{
		{Markdown, "👩‍💻 We utilize it.", "utilize", "use", "👩‍💻 We use it."},
		{Markdown, "- We left in order\n  to rest.", "in order to", "to", "- We left\n  to rest."},
		{Markdown, "We left in\r\norder to rest.", "in order to", "so as to", "We left so\r\nas to rest."},
		{Markdown, "We left in order **to rest**.", "in order to", "to", "We left **to rest**."},
		{Markdown, "We left in **order** to rest.", "in order to", "to", refused},
		{Markdown, "We use `a` here.", Object, "it", refused},
		{Markdown, "Go [on][] now.\n\n[on]: /a", "Go", "Walk", "Walk [on][] now.\n\n[on]: /a"},
		{Markdown, "<p>We go.</p>", "go", "go *on* & on", "<p>We go *on* &amp; on.</p>"},
		{MDX, "    - We go\n      on now.", "on", "-", refused},
		{Org, "We left prior\\\\\nto dawn.", "prior to", "before", "We left\\\\\nbefore dawn."},
		{GitCommit, "Fix\n\nWe close\nbug 1.", "bug 1", "#1", refused},
		{ReStructuredText, "Utilize it\n==========", "Utilize", "Use", "Use it\n=========="},
		{ReStructuredText, "Use it\n======", "Use", "Utilize", refused},
		{ReStructuredText, "+---------+\n| Utilize |\n+---------+", "Utilize", "Use", refused},
		{ReStructuredText, "Like so::\n\n   a", ":", ".", refused},
		{LaTeX, "We left in % why\norder to rest.", "left", "went", "We went in % why\norder to rest."},
		{"code:go", "\t// We left prior\n\t// to dawn.\nvar a", "prior to", "before", "\t// We left\n\t// before dawn.\nvar a"},
		{"code:c", "/* We go. */ int a;", "go", "go */ on", refused},
		{"code:python", `"""We go."""`, "go.", `say "go"`, refused},

		{Markdown, "We go.", "go", marks, `We a \*b\* 5% & c\_ #d \<e> {f} \| g.`},
		{MDX, "We go.", "go", marks, `We a \*b\* 5% & c\_ #d \<e> \{f\} \| g.`},
		{Quarto, "We go.", "go", "ask @lee", `We ask \@lee.`},
		{PlainText, "We go.", "go", marks, "We " + marks + "."},
		{HTML, "<p>We go.", "go", marks, "<p>We a *b* 5% &amp; c_ #d &lt;e&gt; {f} | g."},
		{LaTeX, "We go.", "go", marks, `We a *b* 5\% \& c\_ \#d \textless{}e\textgreater{} \{f\} \textbar{} g.`},
		{LaTeX, "We go.", "go", "say “no”—twice", "We say ``no''---twice."},
		{ReStructuredText, "We go.", "go", marks, `We a \*b\* 5% & c\_ #d <e> {f} \| g.`},
		{AsciiDoc, "We go.", "go", marks, "We a &#42;b* 5% & c_ &#35;d &#60;e> &#123;f} &#124; g."},
		{Typst, "We go.", "go", marks, `We a \*b\* 5% & c\_ \#d \<e> {f} | g.`},
		{Org, "We go.", "go", marks, `We a \ast{}b* 5% & c_ #d <e> {f} \vert{} g.`},
	} {
		d := parsed(t, c.source, c.format)
		s := &d.Sentences[len(d.Sentences)-1]
		at := strings.Index(s.Text, c.old)
		got := refused
		if edits, ok := d.Replace(s, at, at+len(c.old), c.with); ok {
			got = Apply(c.source, edits)
		}
		if got != c.want {
			t.Errorf("%s %q, %q to %q:\n got %q\nwant %q", c.format, c.source, c.old, c.with, got, c.want)
		}
	}
}

func TestReviseRefusesBadRanges(t *testing.T) {
	d := parsed(t, "One café. Two.", PlainText)
	for _, changes := range [][]Change{
		{{From: -1, To: 2}}, {{From: 4, To: 12}}, {{From: 3, To: 2}}, {{From: 4, To: 8}}, {{From: 8, To: 8, Text: "a"}},
		{{From: 0, To: 5}, {From: 4, To: 6}}, {{Text: Object}}, {{Text: Object, Objects: []int{0}}},
	} {
		if edits, err := d.Revise(&d.Sentences[0], changes); err == nil {
			t.Errorf("%+v gives %+v", changes, edits)
		}
	}
}

func TestApplyTakesEditsInAnyOrder(t *testing.T) {
	edits := []Edit{{Span{4, 7}, "2"}, {Span{0, 3}, "1"}, {Span{5, 6}, "overlaps"}, {Span{4, 4}, "+"}}
	if got := Apply("one two.", edits); got != "1 +2." {
		t.Errorf("got %q", got)
	}
}
