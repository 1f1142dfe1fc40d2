package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"reword/analysis"
)

// The commands behind code actions. The server runs them all, so a bare editor can use them.
const (
	commandApply   = "reword.apply"
	commandAllow   = "reword.allow"
	commandDismiss = "reword.dismiss"
)

// savedLists names the setting that each command adds to.
var savedLists = map[string]string{commandAllow: "allow", commandDismiss: "dismiss"}

const sentenceChanged = "the sentence has changed, so the edit was dropped. Ask again."

// commandArgument goes to the editor in a code action, and comes back as it was.
type commandArgument struct {
	URI      uri.URI   `json:"uri"`
	Proposal *proposal `json:"proposal,omitempty"`
	Entry    string    `json:"entry,omitempty"`
}

func newCommand(title, name string, argument commandArgument) protocol.Command {
	encoded, _ := json.Marshal(argument) // strings and integers always encode
	return protocol.Command{Title: title, Command: name, Arguments: []protocol.LSPAny{encoded}}
}

func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	var argument commandArgument
	if len(params.Arguments) != 1 || json.Unmarshal(params.Arguments[0], &argument) != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "a command takes the one argument that its code action gave it")
	}
	var err error
	if list, ok := savedLists[params.Command]; ok {
		err = s.saveEntry(argument.URI, list, argument.Entry) // before reading on, so that quitting cannot overtake it
		readOn(ctx)
	} else if params.Command == commandApply && argument.Proposal != nil {
		readOn(ctx)
		err = s.apply(ctx, argument.URI, argument.Proposal)
	} else {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, fmt.Sprintf("no command %q takes that argument", params.Command))
	}
	// Editors show a failed request raw, with its method and code.
	if err != nil && ctx.Err() == nil {
		s.showError(err)
	}
	return protocol.LSPAny("null"), ctx.Err()
}

// apply sends the editor a proposal, fitted to its latest text. The edit names that
// text's version, so the editor refuses it if a keystroke is still on its way here.
func (s *server) apply(ctx context.Context, key uri.URI, p *proposal) error {
	for {
		v, err := s.latestView(ctx, key)
		if err != nil {
			return err
		}
		edits, ok := v.fit(p)
		if !ok {
			s.show(protocol.MessageTypeInfo, sentenceChanged)
			return nil
		}
		if s.documents.latest(key) != v.snapshot {
			continue // the writer typed during the analysis
		}
		result, err := s.client.ApplyEdit(ctx, &protocol.ApplyWorkspaceEditParams{Label: new("Reword"), Edit: *s.workspaceEdit(v, edits)})
		if err == nil && (result == nil || !result.Applied) {
			s.show(protocol.MessageTypeInfo, "the editor did not apply the edit; the text may have changed. Ask again.")
		}
		return err
	}
}

// saveEntry adds to a list in the settings file that governs a document. With no such
// file, it starts one in the document's workspace folder, or else uses the user's own.
func (s *server) saveEntry(key uri.URI, list, entry string) error {
	document := s.documents.latest(key)
	if document == nil {
		return errNotOpen
	}
	user, project := analysis.SettingsFiles(document.path)
	if folder := s.workspace.folderOf(document.path); project == "" && folder != "" {
		project = filepath.Join(folder, analysis.ProjectSettingsName)
	}
	file := cmp.Or(project, user)
	if file == "" {
		return errors.New("nowhere to save settings: there is no workspace folder, and no home folder")
	}
	if err := analysis.AddSetting(file, list, entry); err != nil {
		return fmt.Errorf("nothing was saved: %w", err)
	}
	s.settingsChanged()
	return nil
}
