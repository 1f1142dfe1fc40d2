// Reword marks complex and informal words and rewrites sentences, on the
// command line and as a language server. It also trains its own models.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
)

const (
	exitClean       = 0
	exitFindings    = 1
	exitCouldNotRun = 2
	exitInterrupted = 130
)

// A command returns these when it has already said all there is to say.
var (
	errFindings = errors.New("there are findings")
	errReported = errors.New("some inputs failed")
)

func main() {
	os.Exit(run())
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once

	switch err := newRootCommand().ExecuteContext(ctx); {
	case err == nil:
		return exitClean
	case ctx.Err() != nil:
		if !errors.Is(err, context.Canceled) {
			fmt.Fprintln(os.Stderr, "reword:", err)
		}
		return exitInterrupted
	case errors.Is(err, errFindings):
		return exitFindings
	case errors.Is(err, errReported):
		return exitCouldNotRun
	default:
		fmt.Fprintln(os.Stderr, "reword:", err)
		return exitCouldNotRun
	}
}
