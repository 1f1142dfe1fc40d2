package analysis

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"reword/analysis/internal/tomlfile"
)

// ProjectSettingsName is the name of a project's settings file.
const ProjectSettingsName = ".reword.toml"

// SettingsFor returns the settings for the document at path, which need not exist,
// and is empty for text that has no file. From weakest to strongest, they come from
// the defaults, the editor's settings (decoded JSON, or nil), the user's own file, and
// the nearest .reword.toml above the document.
//
// An error names each mistake by file and line. The settings returned with it hold
// everything that could be understood, so that an editor can carry on.
func SettingsFor(path string, editor map[string]any) (Settings, error) {
	if path != "" {
		var err error
		if path, err = filepath.Abs(path); err != nil {
			return DefaultSettings(), err
		}
	}
	settings := DefaultSettings()
	user, project := SettingsFiles(path)
	fromEditor := layer{document: path, locate: func([]string) string { return "editor settings" }}
	err := errors.Join(
		fromEditor.apply(&settings, editor),
		applyFile(&settings, user, layer{document: path}),
		applyFile(&settings, project, layer{document: path, root: filepath.Dir(project)}),
	)
	return settings, err
}

// SettingsFiles returns the paths of the user's own settings file, which need not
// exist, and of the nearest .reword.toml above the document at path. Either is empty
// if there is none.
func SettingsFiles(path string) (user, project string) {
	if dir, err := os.UserConfigDir(); err == nil {
		user = filepath.Join(dir, "reword", "config.toml")
	}
	if path == "" {
		return user, ""
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return user, ""
	}
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		file := filepath.Join(dir, ProjectSettingsName)
		if _, err := os.Lstat(file); err == nil {
			return user, file
		}
	}
	return user, ""
}

func applyFile(s *Settings, path string, l layer) error {
	if path == "" {
		return nil
	}
	file, err := tomlfile.ReadOrEmpty(path)
	if err != nil {
		return err
	}
	l.locate = func(key []string) string { return fmt.Sprintf("%s:%d", path, file.Line(key)) }
	return l.apply(s, file.Values)
}
