package training

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"reword/analysis"
	"reword/rewrite/syntax"
	"reword/training/internal/corpus"
	"reword/training/internal/textfile"
)

// readDocuments returns the sentences of a document, or of every document in a folder, as the model reads them.
func readDocuments(root string) (sentences []string, err error) {
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && path != root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules") {
			return filepath.SkipDir
		}
		format, known := analysis.FormatOf(strings.TrimSuffix(path, ".gz"), "")
		if entry.IsDir() || path != root && (!known || format.IsCode()) {
			return nil
		} else if !known {
			format = analysis.PlainText
		}
		found, err := readDocument(path, format)
		sentences = append(sentences, found...)
		return err
	})
	if err == nil && len(sentences) == 0 {
		err = fmt.Errorf("%s: found no sentences", root)
	}
	return sentences, err
}

func readDocument(path string, format analysis.Format) (sentences []string, err error) {
	lines, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	document, err := analysis.Parse(strings.Join(lines, "\n"), format)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, s := range document.Sentences {
		if !s.Heading && len(s.Words) > shortestTree {
			sentences = append(sentences, corpus.Plain(syntax.WithPlaceholders(s.Text)))
		}
	}
	return sentences, nil
}
