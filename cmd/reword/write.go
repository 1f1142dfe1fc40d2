package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// replaceFile changes a file from before to after, wholly or not at all. It
// keeps the file's mode, and writes through symbolic links.
func replaceFile(path, before, after string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	if info.Mode().Perm()&0o222 == 0 { // a rename would not notice
		return errors.New("it is read-only")
	}
	current, err := readFileLimited(target)
	if err != nil {
		return err
	}
	if string(current) != before {
		return errors.New("it changed while Reword was working on it")
	}
	return atomic.WriteFile(target, strings.NewReader(after))
}
