package lsp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"reword/lsp/internal/text"
	"reword/lsp/internal/wire"
)

// didOpen decodes for itself, because the library respells a URI as it decodes it, and
// some editors know a document only by their own spelling.
func (s *server) didOpen(raw []byte) error {
	var params struct {
		TextDocument struct {
			URI, LanguageID, Text string
			Version               int32
		}
	}
	if err := json.Unmarshal(raw, &params); err != nil {
		return err
	}
	item := params.TextDocument
	key, err := uri.Parse(item.URI)
	if err != nil {
		return err
	}
	// Neovim sends no line feed at all for a file whose lines end in a carriage return.
	convention := text.Convention{Encoding: s.can.encoding, OnlyLF: s.can.neovim && !strings.HasSuffix(item.Text, "\r")}
	opened := snapshot{
		key: key, uri: uri.URI(item.URI), path: pathOf(item.URI),
		languageID: item.LanguageID, version: item.Version, text: text.New(item.Text, convention),
	}
	// Watch before the settings are read, or a change in between would be missed.
	s.watcher.watch(key, opened.path, s.workspace.folderOf(opened.path))
	s.documents.add(opened)
	return nil
}

// didChange decodes for itself too: the library takes a change with a bad range for the whole new text.
func (s *server) didChange(raw []byte) {
	var params struct {
		TextDocument struct {
			URI     uri.URI
			Version int32
		}
		ContentChanges []struct {
			Range *protocol.Range
			Text  string
		}
	}
	if err := json.Unmarshal(raw, &params); err != nil {
		// The text is no longer known, and an edit made for the old one would damage it.
		s.forget(params.TextDocument.URI)
		go s.show(protocol.MessageTypeWarning, "the editor sent a change that could not be read. Open the document again to have it checked.")
		return
	}
	s.preparer.stop()
	s.documents.update(params.TextDocument.URI, func(next *snapshot) {
		next.version = params.TextDocument.Version
		for _, change := range params.ContentChanges {
			start, end := 0, len(next.text.String())
			if change.Range != nil {
				start, end = next.text.Offsets(*change.Range)
			}
			next.replace(start, end, change.Text)
		}
	})
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.forget(params.TextDocument.URI)
	return nil
}

func (s *server) forget(key uri.URI) {
	s.preparer.stop()
	s.documents.remove(key)
	s.watcher.unwatch(key)
}

// skippedMessage deals with a message past the size limit. Unless it only opened a
// file, it changed one, and there is no telling which.
func (s *server) skippedMessage(ends []byte) {
	message := fmt.Sprintf("a document is too large to check: the limit for a message is %d MiB.", wire.MaxMessage>>20)
	if !bytes.Contains(ends, []byte(`didOpen"`)) {
		for _, open := range s.documents.all() {
			s.forget(open.key)
		}
		message += " Open your other documents again to have them checked."
	}
	go s.show(protocol.MessageTypeWarning, message)
}

// pathOf returns the file that a URI names, or "" if there is none.
func pathOf(address string) string {
	u, err := uri.Parse(address)
	if address == "" || err != nil || !u.IsFile() || strings.Trim(u.Path(), "/") == "" {
		return ""
	}
	return filepath.Clean(u.FsPath())
}
