package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/uri"
)

func withEncodings(encodings ...string) object {
	capabilities := fullCapabilities()
	capabilities["general"] = object{"positionEncodings": encodings}
	return object{"capabilities": capabilities}
}

func TestWideCharacters(t *testing.T) {
	for _, c := range []struct {
		offered    []string
		chosen     string
		start, end int
	}{
		{nil, "utf-16", 9, 16},
		{[]string{"utf-8", "utf-16"}, "utf-8", 15, 22},
		{[]string{"utf-7", "utf-32", "utf-16"}, "utf-32", 7, 14},
	} {
		e := newEditor(t).initialize(withEncodings(c.offered...))
		b := e.open("a.md", "👩‍💻 We utilize it.")
		want := span{position{0, c.start}, position{0, c.end}}
		if got := b.diagnostics(); e.encoding != c.chosen || len(got) != 1 || got[0].Range != want {
			t.Errorf("offered %q, got %s and %+v", c.offered, e.encoding, got)
		}
		b.choose(b.actions(want, "quickfix"), `Replace "utilize" with "use"`)
		b.wantText("👩‍💻 We use it.")
	}
}

// Each text is checked as it stands, and then as saved on Windows and on old Macs.
func TestFindingsAndRewritesInAwkwardText(t *testing.T) {
	for _, c := range []struct {
		name, language, text string
		flagged              string
		line                 int
		rewritten            string // what the flagged text becomes; empty if the fake model has no swap
	}{
		{"line ends", "markdown", "One.\nTwo.\nWe utilize\nit.", "utilize", 2, "use"},
		{"byte order mark", "markdown", "\uFEFFWe utilize it.", "utilize", 0, "use"},
		{"other languages", "markdown", "今日は晴れです。We utilize it.", "utilize", 0, "use"},
		{"broken front matter", "markdown", "---\ntags: [utilize\n---\nWe utilize it.", "utilize", 3, "use"},
		{"table", "markdown", "| Step | Note |\n|---|---|\n| Commence the job | now |\n", "Commence", 2, "Start"},
		{"MDX", "mdx", "import {utilize} from './x'\n\n<Note kind=\"utilize\">\n  We utilize {count} items.\n</Note>", "utilize", 3, "use"},
		{"hard wrap", "markdown", "- We left in order\n  to rest.", "in order\n  to", 0, ""},
		{"commit message", "gitcommit", "Fix it\n# utilize\nWe utilize it.\n# ------------------------ >8 ------------------------\n+We utilize it.\n", "utilize", 2, "use"},
		{"commit box", "git-commit", "Fix it\n# utilize\nWe utilize it.", "utilize", 2, "use"},
		{"ignore comment", "markdown", "<!-- reword-disable-next-line -->\nWe utilize this.\nWe utilize that.", "utilize", 2, "use"},
	} {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			t.Run(fmt.Sprintf("%s %q", c.name, newline), func(t *testing.T) {
				text := strings.ReplaceAll(c.text, "\n", newline)
				b := start(t).openAs("untitled:Untitled-1", c.language, text)
				b.wantUnderlined(strings.ReplaceAll(c.flagged, "\n", newline))
				at := b.diagnostics()[0].Range
				if at.Start.Line != c.line {
					t.Errorf("the finding is on line %d, want %d", at.Start.Line, c.line)
				}
				if c.rewritten != "" {
					want := text[:b.offset(at.Start)] + c.rewritten + text[b.offset(at.End):]
					b.choose(b.actions(at), "Simplify: ")
					b.wantText(want)
				}
			})
		}
	}
}

func TestNeovimCountsAStrayCarriageReturnAsText(t *testing.T) {
	e := newEditor(t).initialize(object{"clientInfo": object{"name": "Neovim"}})
	got := e.open("a.txt", "One.\rTwo.\nWe utilize it.\n").diagnostics()
	if want := (span{position{1, 3}, position{1, 10}}); len(got) != 1 || got[0].Range != want {
		t.Errorf("got %+v, want one at %v", got, want)
	}
}

func TestRepliesUseTheEditorsSpellingOfAURI(t *testing.T) {
	e := start(t)
	b := e.openAs(string(uri.File(e.root))+"/me@work+(1)/caf%c3%a9.md", "markdown", "We utilize it.")
	b.wantUnderlined("utilize")
	b.choose(b.actions(b.at("utilize")), "Simplify")
	b.wantUnderlined()
}

func TestClosingClearsFindingsAndReopeningStartsAfresh(t *testing.T) {
	e := start(t)
	const address, text = "untitled:Untitled-1", "We utilize it.\n\n```\nWe commence now.\n```\n"
	b := e.openAs(address, "markdown", text)
	b.wantUnderlined("utilize")
	old := b.actions(b.at("utilize"))
	b.close()
	b = e.openAs(address, "html", "<pre>"+text+"</pre><p>We commence.</p>")
	b.wantUnderlined("commence")
	if got := e.publications(); len(got) != 3 || got[1].Diagnostics == nil || len(got[1].Diagnostics) > 0 {
		t.Errorf("no empty list between the two: %+v", got)
	}

	b.close()
	b = e.openAs(address, "markdown", text)
	b.choose(old, "Simplify")
	b.wantText(text)
	e.wantMessages("the sentence has changed")
}

func TestUnreadableTextGetsOneMessage(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "We utilize\x00 it.")
	b.wantUnderlined()
	b.change("We", "You")
	b.wantUnderlined()
	b.change("\x00", "")
	b.wantUnderlined("utilize")
	e.wantMessages("cannot check a.md: holds NUL bytes")
}

func TestPullDiagnostics(t *testing.T) {
	e := newEditor(t).initialize(object{"capabilities": object{
		"textDocument": object{"diagnostic": object{}, "publishDiagnostics": object{}},
		"workspace":    object{"diagnostics": object{"refreshSupport": true}},
	}})
	b := e.open("a.md", "We utilize it.")
	pull := func(want ...string) {
		var report struct {
			Kind  string
			Items []diagnostic
		}
		e.call("textDocument/diagnostic", object{"textDocument": b.id()}, &report)
		if report.Kind != "full" || report.Items == nil || !slices.Equal(b.underlined(report.Items), want) {
			t.Errorf("got %+v, want %q", report, want)
		}
	}
	pull("utilize")
	e.write(".reword.toml", "allow = ['utilize']")
	e.awaitLog("workspace/diagnostic/refresh")
	pull()
	if e.offered["diagnosticProvider"] == nil || len(e.publications()) > 0 {
		t.Errorf("offered %v, and pushed %v", e.offered["diagnosticProvider"], e.publications())
	}
}

func TestFastTypingInALongList(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "We utilize it.\n\n"+strings.Repeat("- one more item\n", 20000))
	var answers []func() (menu, error)
	for range 50 {
		b.change("it.", "a it.")
		answers = append(answers, b.ask(b.at("utilize"), "quickfix"))
	}
	for _, answer := range answers {
		if _, err := answer(); err != nil {
			t.Error(err)
		}
	}
	b.change("a a", "b")
	if got := b.underlined(b.diagnostics()); !slices.Contains(got, "utilize") {
		t.Errorf("underlined %q", got)
	}
	if !slices.IsSortedFunc(e.publications(), func(a, b publication) int { return *a.Version - *b.Version }) {
		t.Error("an old result came after a newer one")
	}
}

func TestOnlyTheLatestTextIsAnalysed(t *testing.T) {
	e := start(t)
	e.server.analyser.turn <- struct{}{} // as if an analysis were running
	b := e.open("a.md", "We utilize it.")
	for range 50 {
		b.change("", "\n")
	}
	e.sync()
	<-e.server.analyser.turn
	b.wantUnderlined("utilize")
	e.open("b.md", "").diagnostics() // behind anything more that is queued for the first
	if got := e.publications(); len(got) != 2 {
		t.Errorf("published %+v, want one list for each document", got)
	}
}
