package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reword/rewrite"
)

// interrupter is a writer who presses Ctrl-C at the prompt.
type interrupter struct {
	interrupt func()
	done      <-chan struct{}
}

func (i interrupter) Read([]byte) (int, error) {
	i.interrupt()
	<-i.done
	return 0, io.EOF
}

func TestCtrlCAtAPromptKeepsEarlierAnswers(t *testing.T) {
	original := openRewriter
	t.Cleanup(func() { openRewriter = original })
	openRewriter = func(rewrite.Options) rewriter { return shouter{} }
	path := filepath.Join(t.TempDir(), "a.md")
	if err := os.WriteFile(path, []byte("We utilize it. They commence.\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	root := newRootCommand()
	root.SetArgs([]string{"simplify", "--interactive", path})
	root.SetIn(io.MultiReader(strings.NewReader("y\n"), interrupter{cancel, t.Context().Done()}))
	root.SetErr(io.Discard)
	err := root.ExecuteContext(ctx)
	if text, _ := os.ReadFile(path); !errors.Is(err, context.Canceled) || string(text) != "We UTILIZE it. They commence.\n" {
		t.Errorf("the file holds %q after %v", text, err)
	}
}
