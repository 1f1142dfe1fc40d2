package lsp

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"reword/rewrite"
)

// startPreparing is start, for a server that prepares as soon as the cursor rests.
func startPreparing(t *testing.T) *editor {
	e := newEditor(t)
	e.server.preparer.restTime = 0
	return e.initialize(nil)
}

// rest does what VS Code does when the cursor stops.
func (b *buffer) rest(at span) {
	b.e.t.Helper()
	b.e.call("textDocument/codeAction", object{"textDocument": b.id(), "range": at, "context": object{"triggerKind": 2}}, nil)
}

func (e *editor) awaitPreparation() {
	for p := &e.server.preparer; ; time.Sleep(time.Millisecond) {
		p.mu.Lock()
		done := p.current == nil
		p.mu.Unlock()
		if done {
			return
		}
	}
}

func TestAPreparedMenuNeedsNoModel(t *testing.T) {
	e := startPreparing(t)
	b := e.open("a.md", "I'm gonna utilize it. They commence now.")
	b.rest(b.at("it."))
	e.awaitPreparation()
	b.hover("commence")
	e.awaitPreparation()
	want := []rewrite.Task{rewrite.Simplify, rewrite.Formalize, rewrite.Simplify}
	if got := e.model.tasksRun(); !slices.Equal(got, want) {
		t.Fatalf("prepared %v", got)
	}
	b.choose(b.actions(b.at("commence")), "Simplify: ")
	b.choose(b.actions(b.at("gonna")), "Formalize: ")
	b.wantText("I'm going to utilize it. They start now.")
	if got := e.model.tasksRun(); !slices.Equal(got, want) {
		t.Errorf("in the end, ran %v", got)
	}
}

func TestWhenNothingIsPrepared(t *testing.T) {
	for name, c := range map[string]struct {
		settings, text string
		missing        bool
	}{
		"no finding":         {text: "We like it."},
		"half a sentence":    {text: "We utilize the"},
		"turned off":         {text: "We utilize it.", settings: "prepare-rewrites = false"},
		"no model yet":       {text: "We utilize it.", missing: true},
		"a project's wishes": {text: "We utilize it.", missing: true, settings: "prepare-rewrites = true\nmodel = '.'"},
	} {
		e := startPreparing(t)
		e.model.missing = c.missing
		e.write(".reword.toml", c.settings)
		b := e.open("a.md", c.text)
		end := b.over(c.text).End
		b.rest(span{end, end})
		e.awaitPreparation()
		if got := e.model.tasksRun(); len(got) > 0 || strings.Contains(e.logged(), methodModel) {
			t.Errorf("%s: ran %v", name, got)
		}
		e.wantMessages()
	}
}

func TestPreparationGivesWay(t *testing.T) {
	for name, interrupt := range map[string]func(*buffer){
		"to typing":          func(b *buffer) { b.change("", "Now ") },
		"to closing":         (*buffer).close,
		"to the cursor":      func(b *buffer) { b.rest(b.at("Fine")) },
		"to another rewrite": func(b *buffer) { b.best("simplify", b.at("commence")) },
	} {
		t.Run(name, func(t *testing.T) {
			e := startPreparing(t)
			gate := e.model.hold()
			b := e.open("a.md", "We utilize it. They commence now. Fine.")
			b.rest(b.at("utilize"))
			ctx := <-gate.started
			interrupt(b)
			if e.sync(); ctx.Err() == nil {
				t.Error("it ran on")
			}
			e.wantMessages()
		})
	}
}

func TestARequestTakesOverItsOwnPreparation(t *testing.T) {
	e := startPreparing(t)
	gate := e.model.hold()
	b := e.open("a.md", "We utilize it.")
	b.rest(b.at("utilize"))
	ctx := <-gate.started
	b.rest(b.at("it."))
	wait := b.ask(b.at("utilize"))
	v, err := e.server.latestView(t.Context(), e.server.documents.all()[0].key)
	if err != nil {
		t.Fatal(err)
	}
	// The request does this too, but there is no telling when.
	if e.server.preparer.makeWayFor(v.order(tasks[0], 0).key); ctx.Err() != nil {
		t.Fatal("the preparation was cancelled")
	}
	gate.outcome <- nil
	if got, err := wait(); err != nil || got.find("Simplify: ") < 0 || len(e.model.runs()) != 1 {
		t.Errorf("got %q, %v, after %d runs", got.titles(), err, len(e.model.runs()))
	}
}

func TestPreparationKeepsToItsBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p preparer
		var spent time.Duration
		for began := time.Now(); time.Since(began) < time.Hour; time.Sleep(restTime) {
			p.spend(&preparation{}, resultKey{}, func() { time.Sleep(time.Second); spent += time.Second })
		}
		if share := time.Hour / restShare; spent < share || spent > share+burstTime+time.Second {
			t.Errorf("a restless hour took %v of the model", spent)
		}
	})
}
