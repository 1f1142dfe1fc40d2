package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"reword/training/internal/textfile"
)

var errUnknownLayout = errors.New("unknown layout: want GYAFC, Newsela, parallel files such as train.src and train.dst, or a .tsv, .csv or .jsonl file")

// read recognises what lies at a path.
func read(path string) (contents, error) {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return readFolder(path)
	case err == nil:
		if set, ok := setWith(path); ok {
			return set.read()
		}
		return readTable(path)
	}
	if paths := filepath.SplitList(path); len(paths) > 1 {
		return readParallel(paths[0], paths[1:])
	}
	if sets := setsIn(filepath.Dir(path), filepath.Base(path)+"."); errors.Is(err, fs.ErrNotExist) && len(sets) > 0 {
		return readSets(path, sets)
	}
	return contents{}, err
}

// extension returns a file's extension in lower case, looking past .gz.
func extension(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

var tableParsers = map[string]func(name string, lines []string) (contents, error){
	".tsv": parseTSV, ".csv": parseCSV, ".jsonl": parseJSON, ".ndjson": parseJSON, ".json": parseJSON,
}

// readTable reads a file that holds both sides. One with an unknown extension is taken for TSV.
func readTable(path string) (contents, error) {
	ext := extension(path)
	if slices.Contains([]string{".xlsx", ".xls", ".ods", ".parquet", ".zip", ".tar", ".tgz"}, ext) {
		return contents{}, fmt.Errorf("%s: cannot read %s files; unpack it, or save it as CSV", path, ext)
	}
	lines, err := textfile.Read(path)
	if err != nil {
		return contents{}, err
	}
	if parse, ok := tableParsers[ext]; ok {
		return parse(path, lines)
	}
	return parseTSV(path, lines)
}

// Downloads unpack into these folders. Where there are two, the first is the better to train on.
var wrappers = []string{"GYAFC_Corpus", "newsela_article_corpus_*", "articles", "newsela_data_share*", "newsela-auto", "ACL2020", "all_data", "newsela-manual", "all"}

var gyafcDomains = []string{"Entertainment_Music", "Family_Relationships"}

func readFolder(folder string) (contents, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return contents{}, err
	}
	if articles := articlesAmong(folder, entries); len(articles) > 0 {
		return readArticles(articles)
	}
	var domains contents
	for _, domain := range named(folder, entries, gyafcDomains) {
		c, err := readFolder(domain)
		if err != nil {
			return c, err
		}
		domains.merge(c, unsplit)
	}
	if domains.layout != "" {
		return domains, nil
	}
	if files := named(folder, entries, []string{"*.aligned.sents.txt*"}); len(files) > 0 {
		return readTable(files[0])
	}
	sets := setsIn(folder, "")
	for _, entry := range entries {
		if s := splitNamed(entry.Name()); s != unsplit && len(wordsOfName(entry.Name())) == 1 {
			for _, set := range setsIn(filepath.Join(folder, entry.Name()), "") {
				set.split = s
				sets = append(sets, set)
			}
		}
	}
	if !slices.ContainsFunc(sets, fileSet.isSplit) {
		for _, inner := range named(folder, entries, wrappers) {
			if c, err := readFolder(inner); !errors.Is(err, errUnknownLayout) {
				return c, err
			}
		}
	}
	if len(sets) == 0 {
		return contents{}, fmt.Errorf("%s: %w", folder, errUnknownLayout)
	}
	return readSets(folder, sets)
}

// named returns the paths of the entries that match some patterns, in the order of the patterns.
func named(folder string, entries []fs.DirEntry, patterns []string) (paths []string) {
	for _, pattern := range patterns {
		for _, entry := range entries {
			if ok, _ := filepath.Match(pattern, entry.Name()); ok && !slices.Contains([]string{".zip", ".tar"}, extension(entry.Name())) {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return paths
}

// Zhang and Lapata give each split twice: with names, and with placeholders for them.
var withNames = regexp.MustCompile(`\.aner\.ori\.(train|valid|test)$`)

func (s fileSet) keepsNames() bool { return withNames.MatchString(s.stem) }

// readSets reads one set of files for each split, or a lone set that names none.
func readSets(path string, sets []fileSet) (contents, error) {
	for _, wanted := range []func(fileSet) bool{fileSet.isSplit, fileSet.isGYAFC, fileSet.keepsNames} {
		if slices.ContainsFunc(sets, wanted) {
			sets = slices.DeleteFunc(sets, func(s fileSet) bool { return !wanted(s) })
		}
	}
	slices.SortStableFunc(sets, func(a, b fileSet) int { return cmp.Compare(a.split, b.split) })
	var all contents
	for i, set := range sets {
		if i+1 < len(sets) && sets[i+1].split == set.split {
			return all, fmt.Errorf("%s holds more than one corpus, such as %s and %s; name one", path, set.anyFile(), sets[i+1].anyFile())
		}
		c, err := set.read()
		if err != nil {
			return all, err
		}
		all.merge(c, set.split)
	}
	return all, nil
}
