package lsp

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"reword/analysis"
	"reword/rewrite"
)

type offered struct {
	Label, Text string
	Range       span
	Parts       []struct {
		Text, NewText string
		Edit          *int
	}
	Command struct {
		Command   string
		Arguments []any
	}
}

type answer struct {
	Suggestions []offered
	Reason      string
}

// preview writes each part that changes as {number old>new}.
func (o offered) preview() (text string) {
	for _, p := range o.Parts {
		if p.Edit == nil {
			text += p.Text
		} else {
			text += fmt.Sprintf("{%d %s>%s}", *p.Edit, p.Text, p.NewText)
		}
	}
	return text
}

// askFor requests suggestions, and returns a function that waits for them.
func (b *buffer) askFor(task string, at span) func() (answer, error) {
	var got answer
	done := make(chan error, 1)
	go func() {
		done <- b.e.try("reword/suggest", object{"textDocument": b.id(), "range": at, "task": task}, &got)
	}()
	return func() (answer, error) { err := <-done; return got, err }
}

func (b *buffer) best(task string, at span) offered {
	b.e.t.Helper()
	got, err := b.askFor(task, at)()
	if err != nil || len(got.Suggestions) == 0 || got.Reason != "" {
		b.e.t.Fatalf("got %+v, %v", got, err)
	}
	return got.Suggestions[0]
}

func (b *buffer) take(o offered, more ...any) error {
	defer b.flush()
	return b.e.try("workspace/executeCommand", object{"command": o.Command.Command, "arguments": slices.Concat(o.Command.Arguments, more)}, nil)
}

func TestTakingSomeOfASuggestionsEdits(t *testing.T) {
	const text = "Hi 👩‍💻. We *commence* and\r\nutilize it."
	for _, c := range []struct {
		more []any
		want string
	}{
		{nil, "Hi 👩‍💻. We *start* and\r\nuse it."},
		{[]any{[]int{1}}, "Hi 👩‍💻. We *commence* and\r\nuse it."},
		{[]any{[]int{0, 0}}, "Hi 👩‍💻. We *start* and\r\nutilize it."},
		{[]any{[]int{}}, text},
	} {
		b := start(t).open("a.md", text)
		got := b.best("simplify", b.at("and"))
		if got.Label != "Simplify" || got.Text != "We start and use it." || got.Range != b.over("We *commence* and\r\nutilize it.") ||
			got.preview() != "We *{0 commence>start}* and\r\n{1 utilize>use} it." {
			t.Fatalf("got %+v, or %q", got, got.preview())
		}
		for _, bad := range []any{[]int{2}, []int{-1}, "all"} {
			if err := b.take(got, bad); !hasCode(err, jsonrpc2.InvalidParams) {
				t.Errorf("taking %v gave %v", bad, err)
			}
		}
		b.change("", "Typed since. ")
		if err := b.take(got, c.more...); err != nil {
			t.Error(err)
		}
		b.wantText("Typed since. " + c.want)
	}
}

func TestEachRestructuredSentenceIsOneEdit(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "Ann follows Bob. Fine. Bob sees Ann.")
	got := b.best("restructure", b.over(b.text))
	if want := "{0 Ann>Bob} {0 follows>leads} {0 Bob>Ann}. Fine. {1 Bob>Ann} sees {1 Ann>Bob}."; got.preview() != want || got.Label != "Restructure 2 sentences" {
		t.Fatalf("got %s: %s", got.Label, got.preview())
	}
	b.change("follows", "meets")
	if err := errors.Join(b.take(got), b.take(got, []int{1})); err != nil {
		t.Error(err)
	}
	b.wantText("Ann meets Bob. Fine. Ann sees Bob.")
	e.wantMessages("the sentence has changed")
}

func TestEditsThatBelongTogether(t *testing.T) {
	edit := regexp.MustCompile(`\{([^{}>]*)>([^{}]*)\}`)
	for marked, want := range map[string]int{
		"We {commence>start} and {utilize>use} it.":        2,
		"{Commence>Start} *it* {promptly>soon}.":           2,
		"It is {an>a} **{extraordinary>great}** day.":      1,
		`It is {an>a} \emph{{extraordinary>great}} day.`:   1,
		"{Subsequently>We} left{> subsequently}.":          1,
		"We {do>utilize} it{ now>} and go{> now}.":         1,
		"Run {`a`>it} and then {that>`a`}.":                1,
		"The tool{ (>, }which is new{)>,} runs.":           1,
		"Go {prior to>before the} lunch {at the>by} noon.": 2,
	} {
		var edits []analysis.Edit
		for _, at := range edit.FindAllStringSubmatchIndex(marked, -1) {
			start := len(edit.ReplaceAllString(marked[:at[0]], "$1"))
			edits = append(edits, analysis.Edit{Span: analysis.Span{Start: start, End: start + at[3] - at[2]}, Text: marked[at[4]:at[5]]})
		}
		if got := separate(edit.ReplaceAllString(marked, "$1"), edits); len(got) != want || !slices.Equal(slices.Concat(got...), edits) {
			t.Errorf("%s: got %v, want %d groups", marked, got, want)
		}
	}
}

func TestSuggestGivesItsReasonAndShowsNothing(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "We like it.\n\n---\n")
	for _, c := range []struct{ task, at, want string }{
		{"simplify", "like", "Found no better wording."},
		{"restructure", "like", "No suggestion: no other shape fits."},
		{"simplify", "---", "There is no sentence here to rewrite."},
	} {
		if got, err := b.askFor(c.task, b.at(c.at))(); err != nil || got.Suggestions == nil || len(got.Suggestions) > 0 || got.Reason != c.want {
			t.Errorf("%v: got %+v, %v", c, got, err)
		}
	}
	if _, err := b.askFor("shorten", b.at("like"))(); !hasCode(err, jsonrpc2.InvalidParams) {
		t.Errorf("an unknown task gave %v", err)
	}

	e.model.fail(errors.New("bad [template](command:run)"))
	err := e.try("reword/suggest", object{"textDocument": b.id(), "range": b.at("like"), "task": "restructure", "template": "(S"}, nil)
	if runs := e.model.runs(); !hasCode(err, -32803) || !strings.Contains(err.Error(), "Cannot rewrite: bad [template] (") || runs[len(runs)-1].Template != "(S" {
		t.Errorf("got %v", err)
	}
	e.wantMessages()
}

func TestTypingAndCancellingDuringSuggest(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "We utilize it. They commence now. You utilize that.")

	gate := e.model.hold()
	wait := b.askFor("simplify", b.at("We"))
	<-gate.started
	e.notify("$/cancelRequest", object{"id": 2})
	<-gate.cancelled
	if _, err := wait(); !hasCode(err, -32800) {
		t.Errorf("got %v, want RequestCancelled", err)
	}

	during := func(cursor, old, with string) answer {
		gate := e.model.hold()
		wait := b.askFor("simplify", b.at(cursor))
		<-gate.started
		b.change(old, with)
		e.sync()
		gate.outcome <- nil
		got, err := wait()
		if err != nil {
			t.Fatal(err)
		}
		return got
	}
	if got := during("They", "", "New.\n\n"); len(got.Suggestions) != 1 || got.Suggestions[0].Range != b.over("They commence now.") {
		t.Errorf("after typing before the sentence, got %+v", got)
	}
	if got := during("You", "that", "this"); len(got.Suggestions) > 0 || !strings.HasPrefix(got.Reason, "The sentence has changed") {
		t.Errorf("after typing in the sentence, got %+v", got)
	}
}

func TestScores(t *testing.T) {
	e := start(t)
	scores := func(name, text string) (got *analysis.Scores) {
		e.call("reword/scores", object{"textDocument": e.open(name, text).id()}, &got)
		return got
	}
	casual, formal := scores("a.md", "Yeah, we're gonna win."), scores("b.md", "The committee subsequently approved the recommendation.")
	if casual.Words != 4 || casual.Grade >= formal.Grade || casual.Formality >= formal.Formality {
		t.Errorf("got %+v and %+v", casual, formal)
	}
	for name, text := range map[string]string{"c.md": "", "d.md": "`code`", "e.png": "We win."} {
		if got := scores(name, text); got != nil {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTheModelsStateIsReported(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "We utilize it. They commence now.")
	gate := e.model.hold(downloaded(1, 2))
	wait := b.askFor("simplify", b.at("We"))
	gate.outcome <- errors.New("no network")
	if _, err := wait(); !hasCode(err, -32803) {
		t.Errorf("got %v", err)
	}
	gate = e.model.hold(rewrite.Progress{Done: 1, Total: 4})
	wait = b.askFor("simplify", b.at("We"))
	gate.outcome <- nil
	if _, err := wait(); err != nil {
		t.Error(err)
	}
	b.best("simplify", b.at("They"))
	e.server.engine.free()
	e.sync()

	var got []string
	for _, match := range regexp.MustCompile(`\$/reword/model \{"state":"(\w+)"(?:,"percent":(\d+))?\}`).FindAllStringSubmatch(e.logged(), -1) {
		got = append(got, match[1]+match[2])
	}
	if want := []string{"loading", "downloading50", "unloaded", "loading", "loading25", "ready", "unloaded"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	e.wantMessages("downloading the base model")
}
