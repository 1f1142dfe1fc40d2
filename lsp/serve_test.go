package lsp

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"reword/lsp/internal/wire"
)

func hasCode(err error, codes ...jsonrpc2.Code) bool {
	failure, ok := errors.AsType[*jsonrpc2.Error](err)
	return ok && slices.Contains(codes, failure.Code)
}

func (e *editor) sendRaw(body string) {
	e.t.Helper()
	if _, err := fmt.Fprintf(e.input, "Content-Length: %d\r\n\r\n%s", len(body), body); err != nil {
		e.t.Fatal(err)
	}
}

func TestLifecycle(t *testing.T) {
	e := newEditor(t)
	if err := e.try("textDocument/hover", object{}, nil); !hasCode(err, jsonrpc2.ServerNotInitialized) {
		t.Errorf("before initialize: %v", err)
	}
	e.initialize(nil)
	if err := e.try("initialize", object{}, nil); !hasCode(err, jsonrpc2.InvalidRequest) {
		t.Errorf("a second initialize: %v", err)
	}
	e.call("shutdown", nil, nil)
	if err := e.try("textDocument/hover", object{}, nil); !hasCode(err, jsonrpc2.InvalidRequest) {
		t.Errorf("after shutdown: %v", err)
	}
	e.notify("exit", nil)
	if err := <-e.exited; err != nil {
		t.Error(err)
	}
}

func TestExitWithoutShutdownIsAnError(t *testing.T) {
	e := start(t)
	e.notify("exit", nil)
	if <-e.exited == nil {
		t.Error("Serve returned nil")
	}
}

func TestServeNamesInputThatIsNotTheProtocol(t *testing.T) {
	err := Serve(t.Context(), strings.NewReader("my secret draft\n\n"), io.Discard, Options{})
	if err == nil || !strings.Contains(err.Error(), "not the Language Server Protocol") || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}

func TestClosingTheInputEndsARewrite(t *testing.T) {
	e := start(t)
	gate := e.model.hold()
	b := e.open("a.md", "We utilize it.")
	b.ask(b.at("utilize"))
	<-gate.started
	if err := errors.Join(e.input.Close(), <-e.exited); err != nil {
		t.Error(err)
	}
	<-gate.cancelled
}

func TestBadMessagesDoNotEndTheSession(t *testing.T) {
	e := newEditor(t).initialize(object{"rootUri": nil, "capabilities": object{"workspace": []any{}, "window": []any{}}})
	b := e.open("a.md", "We utilize it.")
	e.sendRaw(`{"jsonrpc": "2.0", "meth`)
	e.notify("$/unknown", nil)
	e.notify("$/cancelRequest", object{"id": true})
	e.notify("textDocument/didOpen", []int{1})
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": "untitled:none"}, "contentChanges": []object{{"text": "a"}}})
	for method, params := range map[string]any{
		"reword/unknown":           object{},
		"textDocument/hover":       object{"position": "here"},
		"workspace/executeCommand": object{"command": commandApply, "arguments": []int{1}},
	} {
		if e.try(method, params, nil) == nil {
			t.Errorf("%s gave no error", method)
		}
	}
	if got := (&buffer{e: e, uri: "untitled:none"}).actions(span{}); len(got) > 0 {
		t.Errorf("actions for a document that is not open: %v", got)
	}
	if got := b.actions(span{position{7, 7}, position{0, 0}}); got.find("Replace") < 0 {
		t.Errorf("a range that runs backwards from beyond the text gave %q", got.titles())
	}
	b.wantUnderlined("utilize")
}

func TestALostChangeEndsEditsToItsDocument(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "We utilize it.")
	change := object{"range": span{position{0, -1}, position{0, 0}}, "text": "Now "}
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": b.uri, "version": 1}, "contentChanges": []object{change}})
	e.wantMessages("Open the document again")
	if got := b.actions(b.at("utilize")); len(got) > 0 {
		t.Errorf("offered %q", got.titles())
	}
}

func TestAStrayByteKeepsColumnsRight(t *testing.T) {
	e := newEditor(t).initialize(withEncodings("utf-8"))
	b := &buffer{e: e, uri: "untitled:a", text: "At the caf\xe9\xe9 we utilize it."}
	e.sendRaw(`{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:a","languageId":"markdown","version":0,"text":"` + b.text + `"}}}`)
	if got := b.diagnostics(); len(got) != 1 || got[0].Range.Start.Character != strings.Index(b.text, "utilize") {
		t.Errorf("got %+v", got)
	}
}

func TestAMessagePastTheLimitIsSkipped(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "We utilize it.")
	b.wantUnderlined("utilize")
	huge := strings.Repeat("a", wire.MaxMessage)

	e.sendRaw(`{"params":{"textDocument":{"text":"` + huge + `"}},"method":"textDocument/didOpen"}`)
	e.wantMessages("too large")
	b.change("We", "You")
	b.wantUnderlined("utilize")

	// The server no longer knows the text, so it must offer no edits to it.
	e.sendRaw(`{"method":"textDocument/didChange","params":{"contentChanges":[{"text":"` + huge + `"}]}}`)
	e.wantMessages("too large", "Open your other documents again")
	if got := b.actions(b.at("utilize")); len(got) > 0 {
		t.Errorf("offered %q", got.titles())
	}
}
