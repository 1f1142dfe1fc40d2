package analysis

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"

	"reword/analysis/internal/tomlfile"
)

// AddSetting adds an entry to a list ("allow", "ban" or "dismiss") in the settings file
// at path, which it creates if need be. Comments and layout stay as they are, and the
// file is replaced whole or not at all.
func AddSetting(path, list, entry string) error {
	list, err := oneOf(list, "allow", "ban", "dismiss")
	if err != nil {
		return err
	}
	if entry = normalEntry(entry); entry == "" {
		return errors.New("the entry is empty")
	}
	if path, err = writablePath(path); err != nil {
		return err
	}
	file, err := tomlfile.ReadOrEmpty(path)
	if err != nil {
		return err
	}
	if version, ok := file.Values["version"]; ok {
		if err := checkVersion(version); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	entries, _ := tomlfile.Strings(file.Values[list])
	if slices.ContainsFunc(entries, func(old string) bool { return normalEntry(old) == entry }) {
		return nil
	}
	data, err := file.Append(list, entry)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return atomic.WriteFile(path, bytes.NewReader(data))
}

// writablePath returns the real file to replace. It follows a link, as people keep
// their own settings in a folder of dotfiles, but not one that leaves a project.
func writablePath(path string) (string, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return "", err
		}
		// The replacement takes this file's permissions; with none to copy, it would be private.
		file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
		if err != nil {
			return "", err
		}
		return path, file.Close()
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	if filepath.Base(path) == ProjectSettingsName {
		root, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil {
			return "", err
		}
		if inside, err := filepath.Rel(root, target); err != nil || !filepath.IsLocal(inside) {
			return "", fmt.Errorf("%s is a link to a file outside its project; edit that file yourself", path)
		}
	}
	if info, err := os.Stat(target); err == nil && info.Mode().Perm()&0o200 == 0 {
		return "", fmt.Errorf("%s is read-only", path)
	}
	return target, nil
}
