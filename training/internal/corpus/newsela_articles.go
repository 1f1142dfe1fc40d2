package corpus

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"reword/analysis"
	"reword/training/internal/align"
	"reword/training/internal/textfile"
)

var articleName = regexp.MustCompile(`^([^.].*)\.en\.\d\.txt$`)

// articlesAmong returns the files of each English article, from the hardest version to the simplest.
func articlesAmong(folder string, entries []fs.DirEntry) map[string][]string {
	articles := map[string][]string{}
	for _, entry := range entries { // in order of name
		if match := articleName.FindStringSubmatch(entry.Name()); match != nil {
			articles[match[1]] = append(articles[match[1]], filepath.Join(folder, entry.Name()))
		}
	}
	return articles
}

// readArticles aligns each version of an article with each simpler one.
func readArticles(articles map[string][]string) (contents, error) {
	c := contents{layout: "Newsela articles", task: simplify}
	slugs := slices.Sorted(maps.Keys(articles))
	splits := splitArticles(slugs)
	for _, slug := range slugs {
		var harder [][]string
		seen := map[[2]string]bool{}
		for _, path := range articles[slug] {
			sentences, err := articleSentences(path)
			if err != nil {
				return c, err
			}
			for _, version := range harder {
				for _, pair := range align.Sentences(version, sentences) {
					if pair[0] != pair[1] && !seen[pair] {
						seen[pair] = true
						c.addOrSkip(splits[slug], pair[0], pair[1])
					}
				}
			}
			harder = append(harder, sentences)
		}
	}
	return c, nil
}

// splitArticles sets aside whole articles, since the versions of one share sentences.
func splitArticles(slugs []string) map[string]split {
	shuffled := slices.Clone(slugs)
	slices.SortStableFunc(shuffled, func(a, b string) int { return cmp.Compare(hashOf(a), hashOf(b)) })
	splits, each := map[string]split{}, len(slugs)/holdOutEvery
	for i, slug := range shuffled {
		switch {
		case i < each:
			splits[slug] = test
		case i < 2*each:
			splits[slug] = dev
		default:
			splits[slug] = train
		}
	}
	return splits
}

// articleSentences leaves out subheadings, and sentences with an image or an address.
func articleSentences(path string) (sentences []string, err error) {
	paragraphs, err := textfile.Lines(path)
	if err != nil {
		return nil, err
	}
	for i := range paragraphs {
		paragraphs[i] = tidy(paragraphs[i])
	}
	paragraphs = slices.DeleteFunc(paragraphs, func(p string) bool { return strings.HasPrefix(p, "##") })
	d, err := analysis.Parse(strings.Join(paragraphs, "\n\n"), analysis.Markdown)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, s := range d.Sentences {
		if len(s.Words) > 0 && !strings.Contains(s.Text, analysis.Object) {
			sentences = append(sentences, s.Text)
		}
	}
	return sentences, nil
}
