package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// initializeParams is the part of "initialize" that the server uses. The library's own
// type refuses a whole request for one odd capability, such as Lua's [] for {}.
type initializeParams struct {
	ClientInfo            struct{ Name string }
	RootURI               string
	WorkspaceFolders      []struct{ URI string }
	InitializationOptions json.RawMessage
	Capabilities          struct {
		General struct {
			PositionEncodings []protocol.PositionEncodingKind
		}
		Window struct {
			WorkDoneProgress bool
			ShowMessage      *struct{}
		}
		Workspace struct {
			ApplyEdit, Configuration bool
			WorkspaceEdit            struct{ DocumentChanges bool }
			Diagnostics, InlayHint   struct{ RefreshSupport bool }
		}
		TextDocument struct {
			Diagnostic, PublishDiagnostics *struct{}
			Hover                          struct{ ContentFormat []protocol.MarkupKind }
		}
	}
}

// capabilities say what the editor can do.
type capabilities struct {
	encoding                            protocol.PositionEncodingKind
	neovim                              bool
	applyEdit, versionedEdits           bool
	configuration, progress, markdown   bool
	pullDiagnostics, refreshDiagnostics bool
	refreshHints                        bool
	ask                                 bool // it can put a choice before the writer
}

func (p *initializeParams) capabilities() capabilities {
	workspace, document := p.Capabilities.Workspace, p.Capabilities.TextDocument
	can := capabilities{
		encoding:           protocol.PositionEncodingKindUTF16,
		neovim:             p.ClientInfo.Name == "Neovim",
		applyEdit:          workspace.ApplyEdit,
		configuration:      workspace.Configuration,
		progress:           p.Capabilities.Window.WorkDoneProgress,
		ask:                p.Capabilities.Window.ShowMessage != nil,
		markdown:           slices.Contains(document.Hover.ContentFormat, protocol.MarkupKindMarkdown),
		refreshDiagnostics: workspace.Diagnostics.RefreshSupport,
		refreshHints:       workspace.InlayHint.RefreshSupport,
	}
	// Neovim checks an edit's version, though it does not say so.
	can.versionedEdits = workspace.WorkspaceEdit.DocumentChanges || can.neovim
	// An editor that pulls, but cannot be told to pull again, would miss a change of settings.
	// Neovim does not pull for a buffer that changes while hidden.
	can.pullDiagnostics = document.Diagnostic != nil && (document.PublishDiagnostics == nil || can.refreshDiagnostics && !can.neovim)
	for _, encoding := range slices.Backward(p.Capabilities.General.PositionEncodings) {
		switch encoding {
		case protocol.PositionEncodingKindUTF8, protocol.PositionEncodingKindUTF16, protocol.PositionEncodingKindUTF32:
			can.encoding = encoding
		}
	}
	return can
}

func (s *server) initialize(raw []byte) (*protocol.InitializeResult, error) {
	var params initializeParams
	err := json.Unmarshal(raw, &params)
	if _, odd := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !odd {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	s.phase, s.can = running, params.capabilities()
	s.workspace.setInitialSettings(params.InitializationOptions)
	for _, folder := range params.WorkspaceFolders {
		s.workspace.addFolder(pathOf(folder.URI))
	}
	if len(params.WorkspaceFolders) == 0 {
		s.workspace.addFolder(pathOf(params.RootURI))
	}
	s.background(s.publishDiagnostics)

	kinds := []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}
	for _, t := range tasks {
		kinds = append(kinds, t.kind())
	}
	offered := protocol.ServerCapabilities{
		PositionEncoding: s.can.encoding,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
		},
		CodeActionProvider:     &protocol.CodeActionOptions{CodeActionKinds: kinds},
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{commandApply, commandChoose, commandAllow, commandDismiss}},
		HoverProvider:          protocol.Boolean(true),
		InlayHintProvider:      protocol.Boolean(true),
		Workspace: &protocol.WorkspaceOptions{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
			Supported:           new(true),
			ChangeNotifications: protocol.Boolean(true),
		}},
	}
	if s.can.pullDiagnostics {
		offered.DiagnosticProvider = &protocol.DiagnosticOptions{Identifier: new(serverName)}
	}
	return &protocol.InitializeResult{
		Capabilities: offered,
		ServerInfo:   protocol.ServerInfo{Name: serverName, Version: protocol.NewOptional(s.options.Version)},
	}, nil
}

const serverName = "reword"

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	s.pullEditorSettings()
	return nil
}

func (s *server) Shutdown(context.Context) error {
	s.phase = shutDown
	return nil
}

func (s *server) Exit(context.Context) error {
	if s.phase == shutDown {
		s.stop(nil)
	} else {
		s.stop(errors.New(`the editor sent "exit" before "shutdown"`))
	}
	return nil
}
