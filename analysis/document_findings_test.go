package analysis

import (
	"strings"
	"testing"
)

// These are inputs on which prose checkers often go wrong. Each has one finding, or none.
func TestFindingsAndFixesInAwkwardDocuments(t *testing.T) {
	checker, err := NewChecker("")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name   string
		format Format
		marked string // «flagged→fixed»
	}{
		{"wide characters", Markdown, "👩‍💻 We «utilize→use» it."},
		{"CRLF and byte order mark", Markdown, "\uFEFFOne.\r\nTwo.\r\nWe «utilize→use»\r\nit."},
		{"other languages", Markdown, "今日は晴れです。We «utilize→use» it."},
		{"broken front matter", Markdown, "---\ntags: [utilize\n---\nWe «utilize→use» it."},
		{"table", Markdown, "| a | b |\n|---|---|\n| We «utilize→use» | it |"},
		{"phrase across cells", Markdown, "| a | b |\n|---|---|\n| Keep it in order | to rest |"},
		{"MDX", MDX, "import {utilize} from './x'\n\n<Note kind=\"utilize\">\n  We «utilize→use» {count} items.\n</Note>"},
		{"hard wrap", Markdown, "- We left« in order\n  to→\n  to» rest."},
		{"commit", GitCommit, "Fix it\n# utilize\nWe «utilize→use» it.\n# ------------------------ >8 ------------------------\n+We utilize it."},
		{"quotation", Markdown, "> We're gonna win."},
		{"ignore comment", Markdown, "<!-- reword-disable-next-line -->\nWe utilize it.\nWe «utilize→use» it."},
	} {
		before, rest, found := strings.Cut(c.marked, "«")
		flagged, rest, _ := strings.Cut(rest, "→")
		fixed, after, _ := strings.Cut(rest, "»")
		source := before + flagged + after
		findings := checker.Check(parsed(t, source, c.format), DefaultSettings())
		if !found && len(findings) == 0 {
			continue
		}
		want := Span{len(source) - len(after) - len(strings.TrimSpace(flagged)), len(source) - len(after)}
		if len(findings) != 1 || findings[0].Span != want || len(findings[0].Edits) == 0 {
			t.Errorf("%s: got %+v, want one finding at %v", c.name, findings, want)
		} else if got := Apply(source, findings[0].Edits[0]); got != before+fixed+after {
			t.Errorf("%s: the fix gives %q", c.name, got)
		}
	}
}
