package analysis

import (
	"fmt"
	"strings"
	"testing"
)

// heardWords returns the words that no comment silences for a rule.
func heardWords(d *Document, rule string) string {
	var words []string
	for _, s := range d.Sentences {
		for _, w := range s.Words {
			if !d.Ignored(rule, w.Span) {
				words = append(words, w.Text)
			}
		}
	}
	return strings.Join(words, " ")
}

func TestIgnoreCommentsInEveryFormat(t *testing.T) {
	for format, comment := range map[Format]string{
		Markdown: "<!-- %s -->", Quarto: "<!--%s-->", MDX: "{/* %s */}", HTML: "<!-- %s -->", PlainText: "%s", GitCommit: "# %s",
		LaTeX: "%% %s", ReStructuredText: ".. %s\n", AsciiDoc: "// %s", Typst: "// %s", Org: "# %s", "code:go": "// %s",
	} {
		prefix := ""
		if format.IsCode() {
			prefix = "// "
		}
		var source string
		for _, line := range strings.Fields("one reword-disable-next-line two three reword-disable four reword-enable five") {
			if strings.HasPrefix(line, "reword") {
				source += "\n" + fmt.Sprintf(comment, line) + "\n"
			} else {
				source += prefix + line + "\n"
			}
		}
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			d := parsed(t, strings.ReplaceAll(source, "\n", lineEnd), format)
			if got := heardWords(d, RuleComplexWord); got != "one three five" {
				t.Errorf("%s %q: heard %q", format, d.Source, got)
			}
		}
	}
}

func TestIgnoreCommentsByRule(t *testing.T) {
	d := parsed(t, "a <!-- reword-disable complex-word, hard-sentence -- not informal-word --> b\n"+
		"<!-- reword-disable -->\nc <!-- reword-enable complex-word --> d <!-- reword-enable -->\n\n"+
		"<!-- reword-disable-next-line informal-word -->\n\ne\nf `<!-- reword-disable -->` g <!-- not reword-disable --> h", Markdown)
	for rule, want := range map[string]string{
		RuleComplexWord: "a d e f g h", RuleInformalWord: "a b f g h", RuleHardSentence: "a e f g h",
	} {
		if got := heardWords(d, rule); got != want {
			t.Errorf("%s: heard %q, want %q", rule, got, want)
		}
	}
}
