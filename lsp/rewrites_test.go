package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"reword/rewrite"
)

const (
	simplifyKind    = "refactor.rewrite.simplify"
	restructureKind = "refactor.rewrite.restructure"
)

func TestRewriteTitlesShowTheNewSentence(t *testing.T) {
	for name, capabilities := range map[string]object{"capable": fullCapabilities(), "bare": {}} {
		t.Run(name, func(t *testing.T) {
			e := newEditor(t).initialize(object{"capabilities": capabilities})
			b := e.open("a.md", "Hello. I'm gonna *utilize*\r\nthe [map](a.md).\r\n")
			actions := b.actions(b.at("the"))
			want := []string{"Simplify: I'm gonna use the map.", "Formalize: I'm going to utilize the map."}
			if name == "capable" {
				want = append(want, "Restructure…")
			}
			if !slices.Equal(actions.titles(), want) || actions[0].Kind != simplifyKind || actions[1].Kind != "refactor.rewrite.formalize" {
				t.Fatalf("got %+v", actions)
			}
			b.choose(actions, "Simplify")
			b.wantText("Hello. I'm gonna *use*\r\nthe [map](a.md).\r\n")
			e.wantMessages()
		})
	}
}

func TestWhenTheModelRuns(t *testing.T) {
	for _, c := range []struct {
		text    string
		context object
		want    []rewrite.Task
	}{
		{"We utilize it.", object{"triggerKind": 2}, nil},
		{"We utilize it.", object{"triggerKind": 2, "only": []string{"refactor"}}, nil},
		{"We utilize it.", object{"triggerKind": 1, "only": []string{"quickfix"}}, nil},
		{"We utilize it.", object{"only": []string{"refactor.re", "source"}}, nil},
		{"We utilize it.", object{}, []rewrite.Task{rewrite.Simplify}},
		{"We utilize it.", object{"only": []string{"refactor.rewrite.formalize"}}, []rewrite.Task{rewrite.Formalize}},
		{"We utilize it.", object{"only": []string{"refactor"}}, []rewrite.Task{rewrite.Simplify, rewrite.Formalize, rewrite.Restructure}},
		{"We like it.", object{"triggerKind": 1}, nil},
		{"```\nWe utilize it.\n```", object{"triggerKind": 1}, nil},
	} {
		e := start(t)
		b := e.open("a.md", c.text)
		e.call("textDocument/codeAction", object{"textDocument": b.id(), "range": b.at("We"), "context": c.context}, nil)
		if got := e.model.tasksRun(); !slices.Equal(got, c.want) {
			t.Errorf("%q with %v ran %v, want %v", c.text, c.context, got, c.want)
		}
	}
}

func TestTheCursorPicksItsSentence(t *testing.T) {
	b := start(t).open("a.md", "[^1]: Note: utilize it.\n\n- We utilize it.[^1] They commence now.  \n\n---\n\n# We utilize more\n")
	for cursor, want := range map[string][]string{
		"Note":     {"Simplify: Note: use it."},
		"- We":     {"Simplify: We use it."},
		"They":     {"Simplify: They start now."},
		" \n\n---": {"Simplify: They start now."},
		"---":      nil,
		"# We":     {"Simplify: We use more"},
	} {
		if got := b.actions(b.at(cursor), simplifyKind).titles(); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("at %q, got %q, want %q", cursor, got, want)
		}
	}
}

func TestTheModelGetsTheSettingsAndFlaggedWords(t *testing.T) {
	e := start(t)
	e.write(".reword.toml", "allow = ['commence']\nban = ['synergy']\nmodel = 'house'\nstrength = 'bold'\ntemplates = { mine = '(S)' }")
	e.write("house/README", "")
	b := e.open("a.md", "Hello. We commence and utilize it.")
	b.actions(b.at("We"), simplifyKind)
	r := e.model.runs()[0]
	if got := fmt.Sprintf("%v %v %v %v %v %v", r.Sentence, r.Flagged, r.Avoid, r.Keep, r.Strength, r.Templates); got != "1 [utilize] [synergy] [commence] bold map[mine:(S)]" {
		t.Errorf("got %s", got)
	}
	if got := e.model.options[0].Model; !strings.HasPrefix(got, e.root) || !strings.HasSuffix(got, "house") {
		t.Errorf("the model folder is %q", got)
	}
}

func TestLateEdits(t *testing.T) {
	const text = "Hello.\n\nWe utilize it. Bye."
	for _, c := range []struct{ name, old, with, want string }{
		{"before", "", "👩‍💻 New\nlines.\n\n", "👩‍💻 New\nlines.\n\nHello.\n\nWe use it. Bye."},
		{"a twin before", "Hello.", "We utilize it. Hello.", "We utilize it. Hello.\n\nWe use it. Bye."},
		{"after", "Bye", "Good night", "Hello.\n\nWe use it. Good night."},
		{"inside", "it", "them", ""},
		{"joined to it", "We", "Never say We", ""},
		{"made into code", "Hello.", "```", ""},
		{"deleted", "We utilize it. ", "", ""},
	} {
		for _, when := range []string{"during the rewrite", "with the menu open"} {
			t.Run(c.name+" "+when, func(t *testing.T) {
				e := start(t)
				gate := e.model.hold()
				b := e.open("a.md", text)
				answer := b.ask(b.at("utilize"), simplifyKind)
				<-gate.started
				if when == "during the rewrite" {
					b.change(c.old, c.with)
					b.diagnostics() // they do not wait for the model
				}
				gate.outcome <- nil
				actions, err := answer()
				if err != nil {
					t.Fatal(err)
				}
				if when == "with the menu open" {
					b.change(c.old, c.with)
				}
				if len(actions) > 0 {
					b.choose(actions, "Simplify")
				}
				if c.want != "" {
					b.wantText(c.want)
					return
				}
				b.wantText(strings.Replace(text, c.old, c.with, 1))
				e.wantMessages("the sentence has changed")
			})
		}
	}
}

func TestAnEditNamesItsVersion(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "We utilize it.")
	actions := b.actions(b.at("utilize"))
	b.splice(0, 0, "Typed, but not yet sent. ")
	b.choose(actions, "Simplify")
	b.wantText("Typed, but not yet sent. We utilize it.")
	e.wantMessages("did not apply the edit")
}

func TestCancellingARewrite(t *testing.T) {
	e := start(t)
	gate := e.model.hold()
	b := e.open("a.md", "We utilize it.")
	answer := b.ask(b.at("utilize"))
	<-gate.started
	e.notify("$/cancelRequest", object{"id": 2})
	<-gate.cancelled
	if _, err := answer(); !hasCode(err, -32800) {
		t.Errorf("got %v, want RequestCancelled", err)
	}
	b.choose(b.actions(b.at("utilize")), "Simplify")
	e.wantMessages()
}

func TestAResultOutlivesChangesElsewhere(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "Hello.\n\nWe utilize it.")
	b.actions(b.at("utilize"))
	b.change("", "One more. ")
	b.choose(b.actions(b.at("utilize")), "Simplify")
	b.wantText("One more. Hello.\n\nWe use it.")
	if runs := len(e.model.runs()); runs != 1 {
		t.Errorf("the model ran %d times", runs)
	}
}

func TestASelectionIsRewrittenAsOneEdit(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "We utilize it. Fine.\n\n> We commence.\n\nWe commence now. They utilize it.")
	actions := b.actions(span{b.at("We").Start, b.at("They").Start}, simplifyKind)
	b.choose(actions, "Simplify 2 sentences: We use it. We start now.")
	b.wantText("We use it. Fine.\n\n> We commence.\n\nWe start now. They utilize it.")

	b = e.open("b.md", strings.Repeat("We utilize it. ", maxSentences+1))
	b.actions(b.over(b.text), simplifyKind)
	e.wantMessages("select at most 50 sentences")
}

func TestFailuresGetOneMessageAndTheServerStaysUp(t *testing.T) {
	for want, before := range map[string]func() error{
		"cannot rewrite: model.safetensors is corrupt": func() error { return errors.New("model.safetensors is corrupt") },
		"too long for the model":                       func() error { return fmt.Errorf("300 tokens: %w", rewrite.ErrTooLong) },
		"internal error":                               func() error { panic("We utilize it.") },
	} {
		e := start(t)
		e.model.onRewrite(func(context.Context, rewrite.Request, func(rewrite.Progress)) error { return before() })
		b := e.open("a.md", "We utilize it.")
		if got := b.actions(b.at("utilize"), "refactor"); len(got) > 0 {
			t.Errorf("offered %q", got.titles())
		}
		e.wantMessages(want)
		if log := e.logged(); strings.Contains(log, "We utilize it.") {
			t.Errorf("the writer's text is in %s", log)
		}
		e.model.fail(nil)
		b.choose(b.actions(b.at("utilize")), "Simplify")
	}
}

func TestQuickFixesWorkWithoutTheModelAndWithoutNagging(t *testing.T) {
	e := start(t)
	e.model.fail(errors.New("no base model"))
	b := e.open("a.md", "We utilize it. They commence now.")
	b.choose(b.actions(b.at("utilize")), "Replace")
	b.choose(b.actions(b.at("commence")), "Replace")
	b.wantUnderlined()
	e.wantMessages("no base model")
}

func TestNoBetterWording(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "We like it.")
	b.actions(b.at("like"), simplifyKind)
	b.actions(b.at("like"), restructureKind)
	b.choose(b.actions(b.at("like")), "Restructure…")
	e.wantMessages("no better wording", "no suggestion: no other shape fits.", "no suggestion: no other shape fits.")
}

func TestTheFullMenuPutsOffWhatHasNothingToMend(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "Ann follows *Bob*.")
	actions := b.actions(b.at("follows"))
	if !slices.Equal(actions.titles(), []string{"Simplify…", "Formalize…", "Restructure…"}) || len(e.model.runs()) > 0 {
		t.Fatalf("offered %q after running %v", actions.titles(), e.model.tasksRun())
	}
	e.call("workspace/executeCommand", actions[2].Command, nil)
	e.await("the rewrite", func() bool { return b.text == "Bob leads *Ann*." })
	e.awaitLog(`"actions":[{"title":"Turn around: Bob leads Ann."}]`)
}

func TestAnEditorWithNoSecondMenuGetsRestructureAtOnce(t *testing.T) {
	b := newEditor(t).initialize(object{"capabilities": object{}}).open("a.md", "Ann follows Bob to utilize it.")
	actions := b.actions(b.at("follows"))
	if want := []string{"Simplify: Ann follows Bob to use it.", "Turn around: Bob leads Ann to utilize it."}; !slices.Equal(actions.titles(), want) || actions[1].Kind != restructureKind {
		t.Errorf("got %+v", actions)
	}
}

func TestAMalformedTemplateGetsOneMessage(t *testing.T) {
	e := start(t)
	e.model.onRewrite(func(_ context.Context, request rewrite.Request, _ func(rewrite.Progress)) error {
		if request.Task == rewrite.Restructure {
			return errors.New("a bracket is not closed")
		}
		return nil
	})
	b := e.open("a.md", "We utilize it.")
	for range 2 {
		if got := b.actions(b.at("We"), "refactor"); got.find("Simplify: ") < 0 {
			t.Errorf("offered %q", got.titles())
		}
	}
	e.wantMessages("a bracket is not closed")
}

func TestAChangeOfStrengthAsksTheModelAgain(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "We utilize it.")
	b.actions(b.at("utilize"))
	e.notify("workspace/didChangeConfiguration", object{"settings": object{"reword": object{"strength": "bold"}}})
	b.actions(b.at("utilize"))
	if runs := e.model.runs(); len(runs) != 2 || runs[1].Strength != "bold" {
		t.Errorf("ran %+v", runs)
	}
}

func TestADownloadIsAnnouncedAndHoldsUpNoMenu(t *testing.T) {
	e := start(t)
	gate := e.model.hold(downloaded(0, 200), downloaded(1, 200), downloaded(100, 200))
	b := e.open("a.md", "We utilize it.")
	if got := b.actions(b.at("utilize")); got.find("Replace") < 0 || got.find("Simplify") >= 0 {
		t.Errorf("during the download, offered %q", got.titles())
	}
	e.awaitLog(`"percentage":50`)
	b.actions(b.at("utilize"))
	gate.outcome <- nil
	e.wantMessages("downloading the base model", "still downloading", "the model is ready")
	e.awaitLog(`"kind":"end"`)
	b.choose(b.actions(b.at("utilize")), "Simplify")
}

func TestADownloadOutlivesItsRequestButNotItsCancelButton(t *testing.T) {
	e := start(t)
	gate := e.model.hold(downloaded(1, 2))
	b := e.open("a.md", "We utilize it.")
	answer := b.ask(b.at("utilize"), simplifyKind)
	ctx := <-gate.started
	e.notify("$/cancelRequest", object{"id": 2})
	if _, err := answer(); !hasCode(err, -32800) || ctx.Err() != nil {
		t.Fatalf("the request ended with %v, and the download with %v", err, ctx.Err())
	}
	e.notify("window/workDoneProgress/cancel", object{"token": "reword/1"})
	<-gate.cancelled
	e.awaitLog(`"kind":"end"`)
	e.wantMessages("downloading the base model")
}

func TestAFailedDownloadIsReportedOnce(t *testing.T) {
	e := start(t)
	gate := e.model.hold(downloaded(1, 2))
	b := e.open("a.md", "We utilize it.")
	answer := b.ask(b.at("utilize"), "refactor")
	gate.outcome <- errors.New("the connection was cut")
	if _, err := answer(); err != nil {
		t.Fatal(err)
	}
	e.wantMessages("downloading the base model", "the connection was cut")
}

func TestAnIdleModelIsFreed(t *testing.T) {
	e := newEditor(t)
	closed := make(chan struct{})
	e.model.closed, e.server.engine.idleTime = closed, time.Millisecond
	b := e.initialize(nil).open("a.md", "We utilize it. They commence now.")
	b.choose(b.actions(b.at("utilize")), "Simplify")
	<-closed
	b.choose(b.actions(b.at("commence")), "Simplify")
	b.wantText("We use it. They start now.")
}
