package main

import (
	"context"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"reword/analysis"
	"reword/rewrite"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"reword": main,
		"reword-shouting": func() {
			openRewriter = func(options rewrite.Options) rewriter { return shouter{Options: options} }
			main()
		},
	})
}

// A shouter stands in for the model: it puts flagged words in capitals, and some sentences make it misbehave.
type shouter struct {
	rewriter
	rewrite.Options
}

func (shouter) Close() error { return nil }

func (s shouter) Rewrite(ctx context.Context, request rewrite.Request) (rewrite.Result, error) {
	sentence := &request.Document.Sentences[request.Sentence]
	switch {
	case strings.Contains(sentence.Text, "too long"):
		return rewrite.Result{}, rewrite.ErrTooLong
	case strings.Contains(sentence.Text, "meanwhile"):
		return shout(request), os.WriteFile("busy.md", []byte("Saved from an editor.\n"), 0o600)
	case strings.Contains(sentence.Text, "either"):
		result := shout(request)
		quieter := []analysis.Edit{{Span: result.Suggestions[0].Edits[0].Span, Text: "use"}}
		result.Suggestions = append(result.Suggestions, rewrite.Suggestion{Label: "Quieter", Edits: quieter})
		return result, nil
	case strings.Contains(sentence.Text, "interrupt"):
		self, _ := os.FindProcess(os.Getpid())
		if err := self.Signal(os.Interrupt); err != nil {
			return rewrite.Result{}, err
		}
		<-ctx.Done()
		return rewrite.Result{}, ctx.Err()
	case strings.Contains(sentence.Text, "options"):
		return rewrite.Result{}, errors.New(strings.Join([]string{
			string(request.Task), filepath.Base(s.Base), filepath.Base(s.Model),
			strings.Join(request.Avoid, "+"), strings.Join(request.Keep, "+"), strconv.FormatBool(request.Unconstrained),
		}, "|"))
	}
	return shout(request), nil
}

func shout(request rewrite.Request) rewrite.Result {
	sentence := &request.Document.Sentences[request.Sentence]
	suggestion := rewrite.Suggestion{Text: sentence.Text, Score: -1.5, Label: "Louder"}
	for _, word := range request.Flagged {
		at := strings.Index(sentence.Text, word)
		edit := analysis.Edit{Span: sentence.Locate(at, at+len(word)), Text: strings.ToUpper(word)}
		suggestion.Text, suggestion.Edits = strings.Replace(suggestion.Text, word, edit.Text, 1), append(suggestion.Edits, edit)
	}
	if suggestion.Edits == nil {
		return rewrite.Result{}
	}
	return rewrite.Result{Avoided: request.Flagged, Suggestions: []rewrite.Suggestion{suggestion}}
}

func scriptParams(folder string, setup func(*testscript.Env) error) testscript.Params {
	return testscript.Params{
		Dir: folder, Setup: setup, UpdateScripts: *update, RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "bytes": writeBytes, "mode": wantMode},
	}
}

// exits STATUS PROGRAM ARGUMENT... runs a program that must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// bytes FILE TEXT writes text with Go's escapes, for what an archive cannot show.
func writeBytes(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
}

// mode FILE PREFIX checks the start of a file's mode, such as -rw-r----- or L.
func wantMode(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Lstat(ts.MkAbs(args[0]))
	ts.Check(err)
	if !strings.HasPrefix(info.Mode().String(), args[1]) {
		ts.Fatalf("mode %s, want %s", info.Mode(), args[1])
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, scriptParams("testdata/scripts", func(env *testscript.Env) error {
		env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
		env.Setenv("HF_HUB_OFFLINE", "1")
		return nil
	}))
}
