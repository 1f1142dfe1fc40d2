package main

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

var diffColors = map[byte]string{'-': red, '+': green, '@': cyan}

// printDiff prints a unified diff that "git apply" and "patch -p1" accept.
func printDiff(out io.Writer, colors painter, path, before, after string) error {
	label := strings.TrimPrefix(filepath.ToSlash(filepath.Clean(printable(path))), "/")
	if strings.Contains(label, " ") {
		label += "\t" // else patch ends the name at the space
	}
	var diff strings.Builder
	for line := range strings.Lines(udiff.Unified("a/"+label, "b/"+label, before, after)) {
		diff.WriteString(colors.paint(diffColors[line[0]], strings.TrimSuffix(line, "\n")) + "\n")
	}
	_, err := io.WriteString(out, diff.String())
	return err
}
