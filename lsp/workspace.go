package lsp

import (
	"context"
	"encoding/json"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
)

// workspace holds what the editor says of its folders and its settings.
type workspace struct {
	mu      sync.Mutex
	folders []string
	initial map[string]any // from "initialize"
	current map[string]any // those, with the latest settings over them; replaced, never changed
	updates int
}

func (w *workspace) addFolder(folder string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if folder != "" {
		w.folders = append(w.folders, folder)
	}
}

func (w *workspace) removeFolder(folder string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.folders = slices.DeleteFunc(w.folders, func(f string) bool { return f == folder })
}

// folderOf returns the innermost workspace folder that holds a file, or "".
func (w *workspace) folderOf(path string) (found string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, folder := range w.folders {
		if inside, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(inside) && len(folder) > len(found) {
			found = folder
		}
	}
	return found
}

func (w *workspace) editorSettings() map[string]any {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.current
}

func (w *workspace) setInitialSettings(raw []byte) {
	settings := decodeObject(raw)
	if section, ok := settings[serverName].(map[string]any); ok {
		settings = section
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.initial, w.current = settings, settings
}

// beginUpdate returns the function that sets the editor's settings, and reports whether
// they changed. It does nothing if a later update has begun, as answers can come in any order.
func (w *workspace) beginUpdate() func(settings map[string]any) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.updates++
	update := w.updates
	return func(settings map[string]any) bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		next := map[string]any{}
		maps.Copy(next, w.initial)
		maps.Copy(next, settings)
		if update != w.updates || maps.EqualFunc(next, w.current, reflect.DeepEqual) {
			return false
		}
		w.current = next
		return true
	}
}

// decodeObject takes anything but a JSON object for an empty one, and null for "not set".
func decodeObject(raw []byte) map[string]any {
	var object map[string]any
	if json.Unmarshal(raw, &object) != nil {
		return nil
	}
	dropNulls(object)
	return object
}

func dropNulls(object map[string]any) {
	for key, value := range object {
		if value == nil {
			delete(object, key)
		} else if inner, ok := value.(map[string]any); ok {
			dropNulls(inner)
		}
	}
}

func (s *server) DidChangeConfiguration(_ context.Context, params *protocol.DidChangeConfigurationParams) error {
	section, sent := decodeObject(params.Settings)[serverName].(map[string]any)
	if !sent && s.can.configuration {
		s.pullEditorSettings()
	} else if s.workspace.beginUpdate()(section) {
		s.settingsChanged()
	}
	return nil
}

func (s *server) pullEditorSettings() {
	if !s.can.configuration {
		return
	}
	set := s.workspace.beginUpdate()
	s.background(func() {
		request := &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new(serverName)}}}
		if answer, err := s.client.Configuration(s.ctx, request); err == nil && len(answer) == 1 && set(decodeObject(answer[0])) {
			s.settingsChanged()
		}
	})
}

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, folder := range params.Event.Removed {
		s.workspace.removeFolder(pathOf(string(folder.URI)))
	}
	for _, folder := range params.Event.Added {
		s.workspace.addFolder(pathOf(string(folder.URI)))
	}
	return nil
}

// settingsChanged brings every open document up to date.
func (s *server) settingsChanged() {
	s.analyser.forgetCheckers()
	s.documents.invalidate()
	// An editor that refuses a refresh catches up at the next keystroke.
	if s.can.pullDiagnostics && s.can.refreshDiagnostics {
		s.background(func() { _ = s.client.DiagnosticRefresh(s.ctx) })
	}
	if s.can.refreshHints {
		s.background(func() { _ = s.client.InlayHintRefresh(s.ctx) })
	}
}
