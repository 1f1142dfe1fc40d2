package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"reword/analysis"
)

// The commands behind code actions. The server runs them all, so a bare editor can use them.
const (
	commandApply   = "reword.apply"
	commandChoose  = "reword.choose"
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

func newCommand(title, name string, argument any) protocol.Command {
	encoded, _ := json.Marshal(argument) // strings and integers always encode
	return protocol.Command{Title: title, Command: name, Arguments: []protocol.LSPAny{encoded}}
}

func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	const done = "null"
	var argument commandArgument
	if len(params.Arguments) == 0 || json.Unmarshal(params.Arguments[0], &argument) != nil {
		return nil, invalidParams("a command takes the argument that the server gave it")
	}
	switch list, saves := savedLists[params.Command]; {
	case saves:
		err := s.saveEntry(argument.URI, list, argument.Entry) // before reading on, so that quitting cannot overtake it
		readOn(ctx)
		s.showFailure(err)
	case params.Command == commandApply && argument.Proposal != nil:
		chosen, err := chosenEdits(argument.Proposal, params.Arguments[1:])
		if err != nil || len(chosen.Revisions) == 0 {
			return protocol.LSPAny(done), err
		}
		readOn(ctx)
		s.showFailure(s.apply(ctx, argument.URI, chosen))
	case params.Command == commandChoose:
		t, r, err := s.startRewriting(ctx, params.Arguments[0])
		if err != nil {
			return nil, err
		}
		// Some editors block until a command returns, or give up on it within seconds.
		s.background(func() { s.showFailure(s.choose(t, r)) })
	default:
		return nil, invalidParams("no command %q takes that argument", params.Command)
	}
	return protocol.LSPAny(done), ctx.Err()
}

// showFailure is for a command's error. Editors show a failed request raw, with its method and code.
func (s *server) showFailure(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		s.showError(err)
	}
}

// chosenEdits narrows a proposal to the list of edit numbers that a client may add to the arguments.
func chosenEdits(p *proposal, more []protocol.LSPAny) (*proposal, error) {
	if len(more) == 0 {
		return p, nil
	}
	var numbers []int
	count := len(p.groups())
	if json.Unmarshal(more[0], &numbers) != nil || slices.ContainsFunc(numbers, func(n int) bool { return n < 0 || n >= count }) {
		return nil, invalidParams("the second argument must be a list of edit numbers, from 0 to %d", count-1)
	}
	return p.only(numbers), nil
}

// apply sends the editor a proposal, fitted to its latest text. The edit names that
// text's version, so the editor refuses it if a keystroke is still on its way here.
func (s *server) apply(ctx context.Context, key uri.URI, p *proposal) error {
	for {
		v, err := s.latestView(ctx, key)
		if err != nil {
			return err
		}
		fitted, ok := v.fit(p)
		if !ok {
			s.show(protocol.MessageTypeInfo, sentenceChanged)
			return nil
		}
		if s.documents.latest(key) != v.snapshot {
			continue // the writer typed during the analysis
		}
		params := &protocol.ApplyWorkspaceEditParams{Edit: *s.workspaceEdit(v, fitted)}
		if !s.can.neovim { // which would print it
			params.Label = new("Reword")
		}
		result, err := s.client.ApplyEdit(ctx, params)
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
