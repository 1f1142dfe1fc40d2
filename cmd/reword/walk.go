package main

import (
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/git-pkgs/gitignore"
)

type namedFile struct {
	path   string
	walked bool // found in a folder, not named by the user
}

// filesOf yields arg itself or, for a folder, the regular files in it that git does not ignore.
func filesOf(arg string) iter.Seq2[namedFile, error] {
	return func(yield func(namedFile, error) bool) {
		if info, err := os.Stat(arg); arg == stdinPath || err != nil || !info.IsDir() {
			yield(namedFile{path: arg}, nil)
			return
		}
		rules, prefix := ignoreRulesAbove(arg)
		walker := folderWalker{rules, yield}
		walker.walk(arg, prefix)
	}
}

type folderWalker struct {
	rules *gitignore.Matcher
	yield func(namedFile, error) bool
}

// walk takes a folder both as the user would name it and as the ignore rules do.
func (w folderWalker) walk(folder, relative string) (more bool) {
	entries, err := os.ReadDir(folder)
	if err != nil && !w.yield(namedFile{}, badInput(folder, err)) {
		return false
	}
	w.rules.AddFromFile(filepath.Join(folder, ".gitignore"), relative)
	for _, entry := range entries {
		if !w.visit(entry, filepath.Join(folder, entry.Name()), path.Join(relative, entry.Name())) {
			return false
		}
	}
	return true
}

func (w folderWalker) visit(entry fs.DirEntry, name, relative string) (more bool) {
	switch {
	case entry.Name() == ".git" || w.rules.MatchPath(relative, entry.IsDir()):
	case entry.IsDir():
		return w.walk(name, relative)
	case entry.Type().IsRegular() && name != stdinPath:
		return w.yield(namedFile{path: name, walked: true}, nil)
	}
	return true
}

// ignoreRulesAbove loads the rules of the repository around folder, and returns
// folder's path within it. The user's global rules are left out, so that every
// checkout gives the same findings.
func ignoreRulesAbove(folder string) (rules *gitignore.Matcher, relative string) {
	rules = gitignore.New("")
	root, within, ok := repositoryOf(folder)
	if !ok {
		return rules, ""
	}
	rules.AddFromFile(filepath.Join(root, ".git", "info", "exclude"), "")
	for _, name := range strings.FieldsFunc(within, func(r rune) bool { return r == '/' }) {
		rules.AddFromFile(filepath.Join(root, relative, ".gitignore"), relative)
		relative = path.Join(relative, name)
	}
	if relative != "" && rules.MatchPath(relative, true) {
		return gitignore.New(""), "" // the user asked for it by name
	}
	return rules, relative
}

func repositoryOf(folder string) (root, within string, ok bool) {
	root, err := filepath.Abs(folder)
	if err != nil {
		return "", "", false
	}
	for {
		if _, err := os.Lstat(filepath.Join(root, ".git")); err == nil {
			return root, within, true
		}
		if root == filepath.Dir(root) {
			return "", "", false
		}
		root, within = filepath.Dir(root), path.Join(filepath.Base(root), within)
	}
}
