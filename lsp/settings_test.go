package lsp

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/uri"

	"reword/analysis"
)

func TestSettingsChangedOutsideApplyAtOnce(t *testing.T) {
	e := start(t)
	e.write("docs/a.md", "")
	b := e.open("docs/a.md", "We utilize it.\n\n> It is gonna rain.")
	b.wantUnderlined("utilize")

	e.write(".reword.toml", "check-quotes = true")
	b.awaitUnderlined("utilize", "gonna")

	// In place this time, as a shell would write it.
	if err := os.WriteFile(filepath.Join(e.root, ".reword.toml"), []byte("allow = ['utilize']"), 0o644); err != nil {
		t.Fatal(err)
	}
	b.awaitUnderlined()

	e.write("docs/.reword.toml", "")
	b.awaitUnderlined("utilize")
	if err := os.Remove(filepath.Join(e.root, "docs", ".reword.toml")); err != nil {
		t.Fatal(err)
	}
	b.awaitUnderlined()

	user, _ := analysis.SettingsFiles("")
	if err := analysis.AddSetting(user, "ban", "we"); err != nil {
		t.Fatal(err)
	}
	b.awaitUnderlined("We")
}

func TestQuotationsAreOptIn(t *testing.T) {
	e := start(t)
	e.open("a.md", "> We're gonna win.").wantUnderlined()
	e.write(".reword.toml", "check-quotes = true")
	if got := e.open("b.md", "> We're gonna win.").diagnostics(); len(got) != 1 || got[0].Code != "informal-word" {
		t.Errorf("got %+v", got)
	}
}

func TestSeverities(t *testing.T) {
	e := start(t)
	e.write(".reword.toml", "[[override]]\nfiles = ['b.md']\nseverity = { complex-word = 'error' }")
	for name, want := range map[string]int{"a.md": 3, "b.md": 1} {
		if got := e.open(name, "We utilize it.").diagnostics(); len(got) != 1 || got[0].Severity != want || got[0].Code != "complex-word" {
			t.Errorf("%s: got %+v, want severity %d", name, got, want)
		}
	}
}

func TestCodeCommentsAreOptIn(t *testing.T) {
	e := start(t)
	b := e.open("a.go", "// We utilize it.\nvar commence = 1\n")
	b.wantUnderlined()
	if got := b.actions(b.at("utilize")); len(got) > 0 {
		t.Errorf("offered %q", got.titles())
	}
	e.write(".reword.toml", "check-comments = true")
	b.awaitUnderlined("utilize")
}

func TestABrokenSettingsFileGetsOneMessage(t *testing.T) {
	e := start(t)
	e.write(".reword.toml", "allow = ['commence']\n'[click](command:run)' = 1")
	for _, name := range []string{"a.md", "b.md"} {
		b := e.open(name, "We commence and utilize it.")
		b.wantUnderlined("utilize")
		b.change("We", "You")
		b.wantUnderlined("utilize")
	}
	e.wantMessages(`.reword.toml:2: unknown key "[click] (command:run)"`)
}

func TestEditorSettings(t *testing.T) {
	e := newEditor(t)
	allowed := "utilize"
	e.configuration = func() (any, error) { return []object{{"allow": []string{allowed}, "tone": nil}}, nil }
	e.initialize(object{
		"capabilities":          object{"workspace": object{"configuration": true}},
		"initializationOptions": object{"check-quotes": true},
	})
	b := e.open("a.md", "> We commence and utilize it.")
	b.awaitUnderlined("commence")

	e.await("the lock", func() bool { allowed = "commence"; return true })
	e.notify("workspace/didChangeConfiguration", object{"settings": nil})
	b.awaitUnderlined("utilize")

	e.notify("workspace/didChangeConfiguration", object{"settings": object{"reword": object{"check-quotes": false}}})
	b.awaitUnderlined()
	e.wantMessages()
}

func TestNoEditorSettingsMeansDefaults(t *testing.T) {
	for _, answer := range []any{[]any{nil}, []any{}, nil, []any{[]any{}}, errors.New("no settings here")} {
		e := newEditor(t)
		e.configuration = func() (any, error) {
			if err, ok := answer.(error); ok {
				return nil, err
			}
			return answer, nil
		}
		e.initialize(object{"capabilities": object{"workspace": object{"configuration": true}}, "initializationOptions": nil})
		e.notify("workspace/didChangeConfiguration", object{"settings": nil})
		e.awaitLog("workspace/configuration")
		e.open("a.md", "We utilize it.").wantUnderlined("utilize")
		e.wantMessages()
	}
}

func TestAllowKeepsCommentsAndHoldsAfterARestart(t *testing.T) {
	e := start(t)
	e.write(".reword.toml", "# Agreed in May.\nallow = [\n  'commence', # legal\n]\n")
	other := e.open("b.md", "They utilize it.")
	b := e.open("docs/a.md", "Utilize it.")
	b.choose(b.actions(b.at("Utilize"), "quickfix"), `Allow this word: "Utilize"`)
	b.awaitUnderlined()
	other.awaitUnderlined()
	if got := e.read(".reword.toml"); got != "# Agreed in May.\nallow = [\n  'commence', # legal\n  \"utilize\",\n]\n" {
		t.Errorf("got %q", got)
	}
	connect(t, e.root).initialize(nil).open("c.md", "We utilize it.").wantUnderlined()
}

func TestAllowSavesToTheDocumentsOwnFolder(t *testing.T) {
	e := newEditor(t)
	folder := func(name string) []object {
		return []object{{"uri": uri.File(filepath.Join(e.root, name)), "name": name}}
	}
	e.initialize(object{"workspaceFolders": folder("one")})
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": folder("two"), "removed": []any{}}})
	for name, word := range map[string]string{"one": "utilize", "two": "commence", "loose": "gonna"} {
		b := e.open(name+"/docs/a.md", "We "+word+" it.")
		b.choose(b.actions(b.at(word), "quickfix"), "Allow")
		b.awaitUnderlined()
	}
	user, _ := analysis.SettingsFiles("")
	own, _ := os.ReadFile(user)
	got := e.read("one/.reword.toml") + e.read("two/.reword.toml") + string(own)
	if got != "allow = [\"utilize\"]\nallow = [\"commence\"]\nallow = [\"gonna\"]\n" {
		t.Errorf("the three files hold %q", got)
	}
}

func TestAllowLeavesABrokenFileAlone(t *testing.T) {
	e := start(t)
	e.write(".reword.toml", "allow = [")
	b := e.open("a.md", "We utilize it.")
	b.wantUnderlined("utilize")
	b.choose(b.actions(b.at("utilize"), "quickfix"), "Allow")
	e.wantMessages(".reword.toml:1: ", "nothing was saved")
	if got := e.read(".reword.toml"); got != "allow = [" {
		t.Errorf("got %q", got)
	}
}

func TestABannedWordCannotBeAllowedFromTheMenu(t *testing.T) {
	e := start(t)
	e.write(".reword.toml", "ban = ['utilize']")
	b := e.open("a.md", "She utilizes it.")
	if got := b.actions(b.at("utilizes"), "quickfix"); got.find("Allow") >= 0 || got.find("Dismiss") < 0 {
		t.Errorf("offered %q", got.titles())
	}
}

func TestDismissSilencesOneFindingByItsNeighbours(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "Today we utilize the old map daily. They commence now.")
	b.choose(b.actions(b.at("utilize"), "quickfix"), "Dismiss")
	b.awaitUnderlined("commence")
	if got := e.read(".reword.toml"); got != "dismiss = [\"today we [utilize] the old\"]\n" {
		t.Errorf("got %q", got)
	}
	b.change("", "# A title\n\n")
	b.change("we utilize", "*we*\nutilize")
	b.wantUnderlined("commence")
	b.change("They commence", "They utilize")
	if got := b.diagnostics(); len(got) != 1 || b.offset(got[0].Range.Start) != strings.LastIndex(b.text, "utilize") {
		t.Errorf("got %+v, want the second use alone", got)
	}
}
