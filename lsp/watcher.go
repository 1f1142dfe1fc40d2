package lsp

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
	"go.lsp.dev/uri"

	"reword/analysis"
)

// settleTime lets a program finish saving: it may empty a file before it fills it.
const settleTime = 50 * time.Millisecond

// A watcher notices changes to the settings files of open documents, and costs nothing
// in between. The editor cannot be asked to do it: Neovim watches no files on Linux.
type watcher struct {
	system *fsnotify.Watcher               // nil if the system has none to spare
	paths  atomic.Pointer[map[string]bool] // whose changes matter

	mu        sync.Mutex
	documents map[uri.URI]watchedDocument
}

type watchedDocument struct {
	path, workspaceFolder string
	settingsPaths         []string
}

func startWatcher(ctx context.Context, changed func()) *watcher {
	w := &watcher{documents: map[uri.URI]watchedDocument{}}
	var err error
	if w.system, err = fsnotify.NewWatcher(); err == nil {
		go w.run(ctx, changed)
	}
	return w
}

// run takes no lock: on Windows, adding a folder waits for events to be read.
func (w *watcher) run(ctx context.Context, changed func()) {
	defer func() { _ = w.system.Close() }()
	settled := time.AfterFunc(math.MaxInt64, func() {
		w.findFilesAgain()
		changed()
	})
	defer settled.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-w.system.Events:
			if paths := w.paths.Load(); paths != nil && (*paths)[filepath.Clean(event.Name)] {
				settled.Reset(settleTime)
			}
		case <-w.system.Errors: // events were lost
			settled.Reset(settleTime)
		}
	}
}

func (w *watcher) watch(key uri.URI, path, workspaceFolder string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.documents[key] = watchedDocument{path, workspaceFolder, settingsPaths(path, workspaceFolder)}
	w.updateFolders()
}

func (w *watcher) unwatch(key uri.URI) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.documents, key)
	w.updateFolders()
}

func (w *watcher) findFilesAgain() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for key, d := range w.documents {
		d.settingsPaths = settingsPaths(d.path, d.workspaceFolder)
		w.documents[key] = d
	}
	w.updateFolders()
}

// updateFolders watches folders, not files, since a file may not exist yet and saving often replaces it.
func (w *watcher) updateFolders() {
	if w.system == nil {
		return
	}
	paths, wanted := map[string]bool{}, map[string]bool{}
	for _, d := range w.documents {
		for _, path := range d.settingsPaths {
			paths[path], wanted[filepath.Dir(path)] = true, true
		}
	}
	w.paths.Store(&paths)
	// A folder that cannot be watched has its settings noticed at the next keystroke.
	for _, folder := range w.system.WatchList() {
		if !wanted[folder] {
			_ = w.system.Remove(folder)
		}
		delete(wanted, folder)
	}
	for folder := range wanted {
		_ = w.system.Add(folder)
	}
}

// settingsPaths returns the files that hold a document's settings, and the places where
// a new one would take over. It goes no higher than it must: upper folders are busy.
func settingsPaths(document, workspaceFolder string) []string {
	user, project := analysis.SettingsFiles(document)
	var paths []string
	for _, file := range slices.DeleteFunc([]string{user, project}, func(file string) bool { return file == "" }) {
		if target, err := filepath.EvalSymlinks(file); err == nil {
			paths = append(paths, target)
		}
		paths = append(paths, firstMissing(file))
	}
	if document == "" {
		return paths
	}
	home, _ := os.UserHomeDir()
	for dir := filepath.Dir(document); ; dir = filepath.Dir(dir) {
		file := filepath.Join(dir, analysis.ProjectSettingsName)
		paths = append(paths, file)
		above := filepath.Dir(dir)
		if file == project || dir == workspaceFolder || slices.Contains([]string{home, os.TempDir(), filepath.Dir(above)}, above) {
			return paths
		}
	}
}

// firstMissing returns path, or the outermost of its folders that has yet to be made.
func firstMissing(path string) string {
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		if _, err := os.Stat(dir); err == nil {
			break
		}
	}
	return path
}
