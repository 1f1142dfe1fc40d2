package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	atomicfile "github.com/natefinch/atomic"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// The editor in this file shares no types and no position code with the server.

type object = map[string]any

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type diagnostic struct {
	Range         span
	Severity      int
	Code, Message string
}

type publication struct {
	URI         string
	Version     *int
	Diagnostics []diagnostic
}

type textEdit struct {
	Range   span
	NewText string
}

type workspaceEdit struct {
	Changes         map[string][]textEdit
	DocumentChanges []struct {
		TextDocument struct {
			URI     string
			Version int
		}
		Edits []textEdit
	}
}

type action struct {
	Title, Kind string
	Edit        *workspaceEdit
	Command     json.RawMessage
}

// patience only bounds a test that has already failed.
const patience = time.Minute

func fullCapabilities() object {
	return object{
		"workspace":    object{"applyEdit": true, "workspaceEdit": object{"documentChanges": true}},
		"window":       object{"workDoneProgress": true, "showMessage": object{}},
		"textDocument": object{"hover": object{"contentFormat": []string{"markdown"}}},
	}
}

type editor struct {
	t      *testing.T
	root   string
	model  *fakeModel
	server *server
	conn   jsonrpc2.Conn
	input  *io.PipeWriter // the server's
	exited chan error
	calls  atomic.Int64 // and so the id of the latest

	offered  object // the server's capabilities
	encoding string

	mu            sync.Mutex
	changed       chan struct{} // closed and replaced at each message from the server
	buffers       map[string]*buffer
	published     []publication
	messages      []string
	log           []string // every message from the server, as its method and parameters
	configuration func() (any, error)
}

// newEditor connects to a server, for a user with no settings and an empty workspace.
func newEditor(t *testing.T) *editor {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	return connect(t, t.TempDir())
}

func connect(t *testing.T, root string) *editor {
	e := &editor{t: t, root: root, model: &fakeModel{}, exited: make(chan error, 1), changed: make(chan struct{}), buffers: map[string]*buffer{}}
	serverIn, input := io.Pipe()
	output, serverOut := io.Pipe()
	e.input, e.server = input, newServer(Options{Version: "test"}, e.model.new)
	e.server.preparer.restTime = math.MaxInt64 // only the tests of preparation want it
	go func() { e.exited <- e.server.serve(t.Context(), serverIn, serverOut) }()
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{output, input}))
	e.conn.Go(context.Background(), e.handle)
	t.Cleanup(func() { _, _ = input.Close(), output.Close() })
	return e
}

// start is for the common case: a capable editor with one workspace folder.
func start(t *testing.T) *editor {
	return newEditor(t).initialize(nil)
}

func (e *editor) initialize(overrides object) *editor {
	e.t.Helper()
	params := object{"rootUri": uri.File(e.root), "capabilities": fullCapabilities()}
	for key, value := range overrides {
		params[key] = value
	}
	var result struct{ Capabilities object }
	e.call("initialize", params, &result)
	e.offered, e.encoding = result.Capabilities, fmt.Sprint(result.Capabilities["positionEncoding"])
	e.notify("initialized", object{})
	return e
}

func (e *editor) handle(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
	if request.IsCall() {
		jsonrpc2.Async(ctx) // to keep reading while the answer is written
	}
	var params struct {
		publication
		Message string
		Edit    workspaceEdit
		Actions []object
	}
	_ = json.Unmarshal(request.Params(), &params) // some requests have none
	e.mu.Lock()
	defer e.mu.Unlock()
	e.log = append(e.log, request.Method()+" "+string(request.Params()))
	switch request.Method() {
	case "textDocument/publishDiagnostics":
		e.published = append(e.published, params.publication)
	case "window/showMessage":
		e.messages = append(e.messages, params.Message)
	case "window/showMessageRequest":
		result = params.Actions[len(params.Actions)-1]
	case "workspace/configuration":
		result, err = e.configuration()
	case "workspace/applyEdit":
		result = object{"applied": e.applyEdit(params.Edit)}
	}
	close(e.changed)
	e.changed = make(chan struct{})
	return result, err
}

// applyEdit needs the lock. The server hears of the change at the next flush.
func (e *editor) applyEdit(edit workspaceEdit) bool {
	changes := map[string][]textEdit{}
	for address, edits := range edit.Changes {
		changes[address] = edits
	}
	for _, change := range edit.DocumentChanges {
		if e.buffers[change.TextDocument.URI].version != change.TextDocument.Version {
			return false
		}
		changes[change.TextDocument.URI] = change.Edits
	}
	for address, edits := range changes {
		b := e.buffers[address]
		slices.SortStableFunc(edits, func(x, y textEdit) int { return b.offset(x.Range.Start) - b.offset(y.Range.Start) })
		for _, edit := range slices.Backward(edits) {
			b.splice(b.offset(edit.Range.Start), b.offset(edit.Range.End), edit.NewText)
		}
	}
	return true
}

func (e *editor) try(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(e.t.Context(), patience)
	defer cancel()
	e.calls.Add(1)
	var raw jsonrpc2.RawMessage
	if _, err := e.conn.Call(ctx, method, params, &raw); err != nil || result == nil || len(raw) == 0 {
		return err
	}
	return json.Unmarshal(raw, result)
}

func (e *editor) call(method string, params, result any) {
	e.t.Helper()
	if err := e.try(method, params, result); err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
}

func (e *editor) notify(method string, params any) {
	e.t.Helper()
	if err := e.conn.Notify(e.t.Context(), method, params); err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
}

// await waits for a condition, which runs with the lock held.
func (e *editor) await(what string, holds func() bool) {
	e.t.Helper()
	timeout := time.After(patience)
	for {
		e.mu.Lock()
		ok, changed, log := holds(), e.changed, e.log
		e.mu.Unlock()
		if ok {
			return
		}
		select {
		case <-changed:
		case <-timeout:
			e.t.Fatalf("never saw %s; the last messages were %.300q", what, log[max(0, len(log)-5):])
		}
	}
}

func (e *editor) awaitLog(text string) {
	e.t.Helper()
	e.await(text, func() bool {
		return slices.ContainsFunc(e.log, func(line string) bool { return strings.Contains(line, text) })
	})
}

// wantMessages checks every message shown so far, each by a part of its text.
func (e *editor) wantMessages(parts ...string) {
	e.t.Helper()
	var got []string
	e.await(fmt.Sprintf("the messages %q", parts), func() bool { got = e.messages; return len(got) >= len(parts) })
	if !slices.EqualFunc(got, parts, strings.Contains) {
		e.t.Errorf("the messages are %q, want %q", got, parts)
	}
}

// publications and logged return what has come so far.
func (e *editor) publications() []publication {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.published
}

func (e *editor) logged() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return strings.Join(e.log, "\n")
}

// sync returns once the server has handled all that was sent before.
func (e *editor) sync() {
	e.t.Helper()
	e.call("textDocument/hover", object{"textDocument": object{"uri": "untitled:none"}, "position": position{}}, nil)
}

// write replaces a file in one step, so that the server never sees it half written.
func (e *editor) write(name, content string) {
	e.t.Helper()
	path := filepath.Join(e.root, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		e.t.Fatal(err)
	}
	if err := atomicfile.WriteFile(path, strings.NewReader(content)); err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) read(name string) string {
	e.t.Helper()
	content, err := os.ReadFile(filepath.Join(e.root, name))
	if err != nil {
		e.t.Fatal(err)
	}
	return string(content)
}

// A buffer is a document open in the editor.
type buffer struct {
	e       *editor
	uri     string
	text    string
	version int
	unsent  []object
	since   int // how much had been published when it was opened
}

func (e *editor) open(name, text string) *buffer {
	return e.openAs(string(uri.File(filepath.Join(e.root, name))), "", text)
}

func (e *editor) openAs(address, languageID, text string) *buffer {
	e.mu.Lock()
	b := &buffer{e: e, uri: address, text: text, since: len(e.published)}
	e.buffers[address] = b
	e.mu.Unlock()
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": address, "languageId": languageID, "version": 0, "text": text}})
	return b
}

func (b *buffer) id() object { return object{"uri": b.uri} }

func (b *buffer) close() { b.e.notify("textDocument/didClose", object{"textDocument": b.id()}) }

// walk calls visit at each place where a cursor can be, until it returns false.
func (b *buffer) walk(visit func(offset int, at position) bool) {
	var at position
	for offset, r := range b.text + " " {
		if r == '\n' && strings.HasSuffix(b.text[:offset], "\r") {
			continue
		}
		if !visit(offset, at) {
			return
		}
		switch {
		case r == '\n' || r == '\r':
			at = position{Line: at.Line + 1}
		case b.e.encoding == "utf-8":
			at.Character += utf8.RuneLen(r)
		case b.e.encoding == "utf-32":
			at.Character++
		default:
			at.Character += utf16.RuneLen(r)
		}
	}
}

func (b *buffer) position(offset int) (found position) {
	b.walk(func(o int, at position) bool { found = at; return o < offset })
	return found
}

func (b *buffer) offset(p position) (found int) {
	b.walk(func(o int, at position) bool { found = o; return at != p })
	return found
}

// at returns a cursor at the start of some text, and over returns a selection of it.
func (b *buffer) at(text string) span { return span{b.over(text).Start, b.over(text).Start} }

func (b *buffer) over(text string) span {
	start := strings.Index(b.text, text)
	if start < 0 {
		b.e.t.Fatalf("no %q in %q", text, b.text)
	}
	return span{b.position(start), b.position(start + len(text))}
}

func (b *buffer) splice(start, end int, with string) {
	b.unsent = append(b.unsent, object{"range": span{b.position(start), b.position(end)}, "text": with})
	b.text = b.text[:start] + with + b.text[end:]
	b.version++
}

func (b *buffer) flush() {
	b.e.mu.Lock()
	params := object{"textDocument": object{"uri": b.uri, "version": b.version}, "contentChanges": b.unsent}
	unsent := len(b.unsent)
	b.unsent = nil
	b.e.mu.Unlock()
	if unsent > 0 {
		b.e.notify("textDocument/didChange", params)
	}
}

// change replaces the first occurrence of some text; "" is the start of the buffer.
func (b *buffer) change(old, with string) {
	b.e.mu.Lock()
	start := strings.Index(b.text, old)
	b.splice(start, start+len(old), with)
	b.e.mu.Unlock()
	b.flush()
}

func (b *buffer) wantText(want string) {
	b.e.t.Helper()
	if b.text != want {
		b.e.t.Errorf("the text is %q\nwant        %q", b.text, want)
	}
}

// latest needs the lock. It returns what was last published, if that is for the buffer's version.
func (b *buffer) latest() ([]diagnostic, bool) {
	for _, p := range slices.Backward(b.e.published[b.since:]) {
		if p.URI == b.uri {
			return p.Diagnostics, p.Version != nil && *p.Version == b.version
		}
	}
	return nil, false
}

func (b *buffer) diagnostics() (diagnostics []diagnostic) {
	b.e.t.Helper()
	b.e.await("diagnostics", func() (ok bool) { diagnostics, ok = b.latest(); return ok })
	return diagnostics
}

func (b *buffer) underlined(diagnostics []diagnostic) (texts []string) {
	for _, d := range diagnostics {
		texts = append(texts, b.text[b.offset(d.Range.Start):b.offset(d.Range.End)])
	}
	return texts
}

func (b *buffer) wantUnderlined(want ...string) {
	b.e.t.Helper()
	if got := b.underlined(b.diagnostics()); !slices.Equal(got, want) {
		b.e.t.Fatalf("in %q, underlined %q, want %q", b.text, got, want)
	}
}

// awaitUnderlined is for a change of settings, which brings no new version.
func (b *buffer) awaitUnderlined(want ...string) {
	b.e.t.Helper()
	b.e.await(fmt.Sprintf("underlines on %q", want), func() bool {
		diagnostics, ok := b.latest()
		return ok && slices.Equal(b.underlined(diagnostics), want)
	})
}

func (b *buffer) actionParams(at span, only ...string) object {
	context := object{"diagnostics": []any{}, "triggerKind": 1}
	if len(only) > 0 {
		context["only"] = only
	}
	return object{"textDocument": b.id(), "range": at, "context": context}
}

type menu []action

func (b *buffer) actions(at span, only ...string) (actions menu) {
	b.e.t.Helper()
	b.e.call("textDocument/codeAction", b.actionParams(at, only...), &actions)
	return actions
}

// ask requests actions, and returns a function that waits for them.
func (b *buffer) ask(at span, only ...string) func() (menu, error) {
	var actions menu
	params, done := b.actionParams(at, only...), make(chan error, 1)
	go func() { done <- b.e.try("textDocument/codeAction", params, &actions) }()
	return func() (menu, error) { err := <-done; return actions, err }
}

func (m menu) titles() (titles []string) {
	for _, a := range m {
		titles = append(titles, a.Title)
	}
	return titles
}

func (m menu) find(title string) int {
	return slices.IndexFunc(m, func(a action) bool { return strings.HasPrefix(a.Title, title) })
}

// choose runs the action whose title starts as given.
func (b *buffer) choose(actions menu, title string) {
	b.e.t.Helper()
	i := actions.find(title)
	if i < 0 {
		b.e.t.Fatalf("no %q among %q", title, actions.titles())
	}
	if edit := actions[i].Edit; edit != nil {
		b.e.mu.Lock()
		b.e.applyEdit(*edit)
		b.e.mu.Unlock()
	} else {
		b.e.call("workspace/executeCommand", actions[i].Command, nil)
	}
	b.flush()
}
