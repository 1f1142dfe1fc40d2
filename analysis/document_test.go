package analysis

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

// formatSample is a document in testdata/formats, with the sentences that it should give.
type formatSample struct {
	name, source, sentences string
	format                  Format
}

func formatSamples(t testing.TB) (samples []formatSample) {
	t.Helper()
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	paths, _ := filepath.Glob("testdata/formats/*.sample")
	for _, path := range paths {
		path = strings.TrimSuffix(path, ".sample")
		format, _ := FormatOf(path, "")
		samples = append(samples, formatSample{filepath.Base(path), read(path + ".sample"), read(path + ".sentences"), format})
	}
	if len(samples) == 0 {
		t.Fatal("no samples")
	}
	return samples
}

func parsed(t testing.TB, source string, f Format) *Document {
	t.Helper()
	d, err := Parse(source, f)
	if err != nil {
		t.Fatalf("%s %.200q: %v", f, source, err)
	}
	return d
}

// sentenceListing has a line for each sentence: H marks a heading, Q a quotation and □ an object.
func sentenceListing(d *Document) string {
	var out strings.Builder
	for _, s := range d.Sentences {
		if s.Heading {
			out.WriteString("H ")
		}
		if s.Quoted {
			out.WriteString("Q ")
		}
		out.WriteString(strings.ReplaceAll(s.Text, Object, "□") + "\n")
	}
	return out.String()
}

func TestSamplesReadTheSameHoweverTheyAreSaved(t *testing.T) {
	replacing := func(old, with string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, old, with) }
	}
	savings := map[string]func(string) string{
		"clean":            func(s string) string { return s },
		"CRLF":             replacing("\n", "\r\n"),
		"CR":               replacing("\n", "\r"),
		"byte order mark":  func(s string) string { return "\uFEFF" + s },
		"no final newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"trailing spaces":  replacing("\n", "  \n"),
		"blank first line": func(s string) string { return "\n" + s },
		"double spaces":    replacing("the ", "the  "),
		"no-break spaces":  replacing("the ", "the\u00a0"),
		"tabs":             replacing("the ", "the\t"),
		"soft hyphens":     replacing("rope", "ro\u00adpe"),
		"zero-width space": replacing("rope", "rope\u200b"),
	}
	for _, sample := range formatSamples(t) {
		for how, save := range savings {
			if got := sentenceListing(parsed(t, save(sample.source), sample.format)); got != sample.sentences {
				t.Errorf("%s, %s:\n%s\nwant:\n%s", sample.name, how, got, sample.sentences)
			}
		}
	}
}

func TestTrickyAndBrokenMarkup(t *testing.T) {
	for _, c := range []struct {
		format       Format
		source, want string // sentences are parted by |
	}{
		{Markdown, "---\ntags: [utilize\n---\nWe utilize it.", "We utilize it."},
		{Markdown, "---\ntitle: never closed\n\nWe go.", "We go."},
		{Markdown, "+++\ntitle = 'a'\n+++\nWe go.", "We go."},
		{Markdown, "---\n\nWe go.\n\n---\n\nWe stop.", "We go.|We stop."},
		{Markdown, "We **go [on `and <b>on.", "We **go [on `and on."},
		{Markdown, "$$\nnever closed\n\nWe go.", "$$ never closed|We go."},
		{Markdown, "Set $HOME and `$PATH` for <user> now.", "Set $HOME and □ for □ now."},
		{Markdown, "***We** go* on\\\nand ~~on~~ &copy; &nosuch; &ampersand;", "We go on and on © &nosuch; &ampersand;"},
		{Markdown, "<!-- a\n\nb -->\nWe go :tada: [[Wiki page]]", "We go □ □"},
		{Markdown, "<div>\n```\ncode\n\ncode\n```\n</div>\n\nWe go.", "We go."},
		{AsciiDoc, "See {site}/a#b[the guide] +\nnow.", "See the guide now."},
		{Markdown, "> **Note:** We go.", "Note: We go."},
		{Markdown, "-\tWe go\n\ton.\n\n>\tcode", "We go on.|Q code"},
		{MDX, "import {utilize} from './x'\n\n<Note kind=\"utilize\">\n  We utilize {count} items.\n</Note>", "We utilize □ items."},
		{MDX, "<Note a={\n\nWe go {on.\n\nWe stop.", "<Note a={|We go {on.|We stop."},
		{MDX, "We must\nimport it.", "We must import it."},
		{HTML, "<p>We <code>go<p>We stop <b", "We □go|We stop"},
		{HTML, "<script src=a />We go.<blockquote>We stop.", "We go.|We stop."},
		{LaTeX, "We } go \\emph{on $ and\n\n\\begin{verbatim} We stop $.", "We go on $ and|We stop $."},
		{LaTeX, "We go. \\iffalse See \\figref{a} here. \\fi We stop.", "We go.|We stop."},
		{LaTeX, "\\iffalse We go \\fill on.", "We go □ on."},
		{ReStructuredText, "We *go |on and `on.", "We *go |on and `on."},
		{AsciiDoc, "----\ncode\n\nWe *go [on.", "We *go [on."},
		{Typst, "#figure(\n\nWe go $ on ].", "We go $ on ]."},
		{Org, "#+begin_src\ncode\n\nWe *go [[on.", "We *go [[on."},
		{Org, "#+begin_quote\n| We go | on\n#+end_quote\n| We stop |", "Q We go|Q on|We stop"},
		{GitCommit, "Fix it\n# utilize\nWe utilize it.\n# ------------------------ >8 ------------------------\n+We utilize it.", "H Fix it|We utilize it."},
		{PlainText, "今日は晴れです。We utilize it.", "今日は晴れです。|We utilize it."},
		{PlainText, norm.NFD.String("The café is naïve."), "The café is naïve."},
		{PlainText, "Use and/or 1/2.5 in ./run, f() or (https://a.org/b_(c)).", "Use and/or 1/2.5 in □, □ or (□)."},
		{"code:rust", "fn a<'a>(s: &'a str) { r#\"// no\"#; } /* We /* go */ on. */", "We /* go */ on."},
		{"code:javascript", "const a = /[/*]\\/\\//, b = `\n// no`\n/** We go.\n * @param {string} a - The name.\n */", "We go.|- The name."},
		{"code:shell", "echo $# 'a # no'\ncat <<EOF\n# no\nEOF\n# We go.", "We go."},
		{"code:lua", "s = [[ -- no ]] --[[ We go. ]]\n--- We stop.", "We go.|We stop."},
		{"code:c", "/* We go", "We go"},
	} {
		got := strings.ReplaceAll(strings.TrimSuffix(sentenceListing(parsed(t, c.source, c.format)), "\n"), "\n", "|")
		if got != c.want {
			t.Errorf("%s %q:\n got %q\nwant %q", c.format, c.source, got, c.want)
		}
	}
}

func TestWordsCarryByteOffsets(t *testing.T) {
	for source, want := range map[string]Span{
		"👩‍💻 We utilize it.":                      {15, 22},
		"\uFEFFOne.\r\nTwo.\r\nWe utilize\r\nit.": {18, 25},
		"今日は晴れです。We utilize it.":                  {27, 34},
		"We **uti**li&#122;e it.":                 {5, 19},
	} {
		sentences := parsed(t, source, Markdown).Sentences
		if got := sentences[len(sentences)-1].Words[1]; got.Span != want || got.Text != "utilize" {
			t.Errorf("%q: got %+v, want %v", source, got, want)
		}
	}
}

func TestBareText(t *testing.T) {
	var got []string
	for _, w := range Words("It’s a well-known 3.50, see https://a.org. Don't!") {
		got = append(got, w.Text)
	}
	if want := strings.Fields("It’s a well known 3.50 see Don't"); !slices.Equal(got, want) {
		t.Errorf("words are %q, want %q", got, want)
	}
	for line, want := range map[string]string{" - One.  *Two.* ": "- One. *Two.*\n", " \t": ""} {
		if d, err := PlainSentence(line); err != nil || sentenceListing(d) != want {
			t.Errorf("%q: got %+v, %v", line, d, err)
		}
	}
}

func TestParseNamesWhatItCannotRead(t *testing.T) {
	for _, c := range []struct {
		format       Format
		source, want string
	}{
		{PlainText, "One.\nThe caf\xe9.", "invalid UTF-8 on line 2"},
		{PlainText, "One.\rTwo.\r\nThe caf\xe9.\r", "invalid UTF-8 on line 3"},
		{PlainText, "\xff\xfeW\x00e\x00", "UTF-16"},
		{PlainText, "W\x00e\x00", "binary or UTF-16"},
		{PlainText, strings.Repeat("a", MaxSize+1), "too large"},
		{"docx", "We go.", "unknown format"},
		{Markdown, strings.Repeat("> ", 100_000) + "a", "nested"},
		{Markdown, strings.Repeat("- ", 100_000) + "a", "nested"},
		{Markdown, strings.Repeat("*a ", 200) + strings.Repeat("a* ", 200), "nested"},
		{LaTeX, strings.Repeat("{", 100_000), "nested"},
		{Typst, strings.Repeat("#a[", 100_000), "nested"},
		{Markdown, strings.Repeat("[a](", 100_000), "never close"},
		{Markdown, strings.Repeat("*a b_ ", 100_000), "never close"},
		{MDX, strings.Repeat("a {", 100_000), "never close"},
	} {
		if _, err := Parse(c.source, c.format); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %.20q: got %v, want %q", c.format, c.source, err, c.want)
		}
	}
	if got := sentenceListing(parsed(t, strings.Repeat("> ", 100)+"We go.", Markdown)); got != "Q We go.\n" {
		t.Errorf("at the limit, got %q", got)
	}
}

func TestFormatOf(t *testing.T) {
	for _, c := range []struct {
		path, languageID string
		want             Format
	}{
		{"docs/A.MD", "", Markdown},
		{"", "markdown", Markdown},
		{"a.md", "latex", LaTeX},
		{"a.mdx", "markdown", MDX},
		{"a.rst", "plaintext", ReStructuredText},
		{"Untitled-1", "plaintext", PlainText},
		{".git/COMMIT_EDITMSG", "", GitCommit},
		{"", "gitcommit", GitCommit},
		{"", "git-commit", GitCommit},
		{"CMakeLists.txt", "", "code:hash"},
		{"a.go", "", "code:go"},
		{"a.png", "", ""},
	} {
		got, ok := FormatOf(c.path, c.languageID)
		if got != c.want || ok != (c.want != "") || got.IsCode() != strings.Contains(string(c.want), ":") {
			t.Errorf("%q, %q: got %q, %t", c.path, c.languageID, got, ok)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	paragraph := "We utilize the tool daily, as Dr. Lee says in `the guide`. It is small and fast,\nand it does not need the network.\n\n"
	for _, c := range []struct {
		name   string
		format Format
		unit   string
	}{
		{"markdown", Markdown, paragraph},
		{"text", PlainText, paragraph},
		{"latex", LaTeX, paragraph},
		{"rst", ReStructuredText, paragraph},
		{"one line", Markdown, "We *utilize* the [tool](a) daily. "},
		{"no full stop", Markdown, "we utilize the tool daily "},
		{"deep quotes", Markdown, strings.Repeat("> ", 50) + "We utilize the tool daily.\n"},
	} {
		for _, words := range []int{100_000, 1_000_000} {
			source := strings.Repeat(c.unit, words/len(strings.Fields(c.unit)))
			b.Run(c.name+"/"+strconv.Itoa(words), func(b *testing.B) {
				b.SetBytes(int64(len(source)))
				for b.Loop() {
					parsed(b, source, c.format)
				}
			})
		}
	}
}
