// Package lsp is Reword's language server.
package lsp

import (
	"context"
	"errors"
	"io"
)

// Options configure a server.
type Options struct {
	// Version is the release, which the server tells the editor.
	Version string
	// Base and Model are folders that take the place of the settings "base" and "model".
	Base, Model string
}

// Serve speaks the Language Server Protocol on in and out, until the editor exits,
// in ends, or ctx is done.
func Serve(_ context.Context, _ io.Reader, _ io.Writer, _ Options) error {
	return errors.New("the language server is not written yet")
}
