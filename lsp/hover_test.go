package lsp

import (
	"regexp"
	"strings"
	"testing"
)

func (b *buffer) hover(text string) string {
	var result struct{ Contents struct{ Value string } }
	b.e.call("textDocument/hover", object{"textDocument": b.id(), "position": b.at(text).Start}, &result)
	return result.Contents.Value
}

func TestHoverExplainsAFinding(t *testing.T) {
	e := start(t)
	b := e.open("a.md", `We utilize \<b\>it\</b\> for \[this\](command:run).`)
	pattern := regexp.MustCompile(`^\*\*Complex:\*\* "utilize" scores \d\.\d\d .*\n\n\*\*Plainer:\*\* use.*\n\n\*\*Sentence:\*\* reading grade \d.*, formality -?\d.*$`)
	if got := b.hover("ilize"); !pattern.MatchString(got) || len(e.model.runs()) > 0 {
		t.Errorf("got %q, after %d runs of the model", got, len(e.model.runs()))
	}
	b.actions(b.at("utilize"))
	if got, want := b.hover("ilize"), `**Simplify:** We use \<b\>it\</b\> for \[this\](command:run).`; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end in %q", got, want)
	}
	if got := b.hover("We"); got != "" {
		t.Errorf("away from a finding, got %q", got)
	}
}

func TestHoverInPlainText(t *testing.T) {
	b := newEditor(t).initialize(object{"capabilities": object{}}).open("a.md", "It is gonna rain.")
	if got := b.hover("gonna"); !strings.HasPrefix(got, `Informal: "gonna" scores`) || !strings.Contains(got, "More formal: going to") {
		t.Errorf("got %q", got)
	}
}

func TestAHardSentence(t *testing.T) {
	long := "The committee" + strings.Repeat(" considered international environmental regulation and", 12) + " we utilize it."
	b := start(t).open("a.md", "Short. "+long)
	if got := b.hover("The committee"); !strings.HasPrefix(got, "**Hard sentence:**") {
		t.Errorf("on the sentence, got %q", got)
	}
	if got := b.hover("utilize"); !strings.HasPrefix(got, "**Complex:**") {
		t.Errorf("on a word in it, got %q", got)
	}
	b.choose(b.actions(b.at("committee"), "quickfix"), "Dismiss this hard sentence")
	b.awaitUnderlined("utilize")
}

func TestInlayHintsKeepToTheirRange(t *testing.T) {
	b := start(t).open("a.md", "We commence.\n\n👩‍💻 We utilize it.\n\nWe're gonna win.")
	var hints []struct {
		Position position
		Label    string
	}
	b.e.call("textDocument/inlayHint", object{"textDocument": b.id(), "range": span{position{1, 0}, position{3, 0}}}, &hints)
	if len(hints) != 1 || hints[0].Position != b.over("utilize").End || hints[0].Label != "→ use" {
		t.Errorf("got %+v", hints)
	}
}
