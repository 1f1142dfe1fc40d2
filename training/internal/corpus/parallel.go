package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"reword/training/internal/textfile"
)

// A fileSet is one table, or files that pair up line by line.
type fileSet struct {
	stem  string // the words that the files' names share
	split split
	table string
	// Each side has its plain files, and its numbered ones, which are references.
	plain, numbered [2][]string
	// backward reads GYAFC from formal to informal.
	backward bool
}

const (
	sourceSide = iota
	targetSide
)

var (
	sideWords = [2]*regexp.Regexp{
		regexp.MustCompile(`^(src|source|orig|original|complex|informal)()$`),
		regexp.MustCompile(`^(dst|tgt|trg|target|simp|simple|formal|ref)(\d*)$`),
	}
	gyafcSides      = [2]string{"informal", "formal"}
	referenceNumber = regexp.MustCompile(`^(ref)?\d+$`)
)

// sideOf reads a name such as train.src, tgt-valid.txt, test.simp.3 or formal.ref0.
func sideOf(name string) (stem string, side int, numbered, ok bool) {
	words := slices.DeleteFunc(wordsOfName(name), func(word string) bool { return word == "txt" || word == "gz" })
	if last := len(words) - 1; last > 0 && referenceNumber.MatchString(words[last]) {
		if stem, side, _, ok = sideOf(strings.Join(words[:last], ".")); ok {
			return stem, side, true, true
		}
	}
	for i, word := range slices.Backward(words) {
		for side, pattern := range sideWords {
			if match := pattern.FindStringSubmatch(word); match != nil {
				return strings.Join(slices.Delete(words, i, i+1), "."), side, match[2] != "", true
			}
		}
	}
	return "", 0, false, false
}

// setsIn groups the files of a folder whose names start with a prefix.
func setsIn(folder, prefix string) (sets []fileSet) {
	entries, _ := os.ReadDir(folder) // what is not a folder has none
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(folder, entry.Name())
		if entry.IsDir() || strings.HasPrefix(name, ".") || !strings.HasPrefix(name, prefix) {
			continue
		}
		if tableParsers[extension(name)] != nil {
			sets = append(sets, fileSet{split: splitNamed(name[len(prefix):]), table: path})
			continue
		}
		stem, side, numbered, ok := sideOf(name)
		if !ok {
			continue
		}
		i := slices.IndexFunc(sets, func(s fileSet) bool { return s.table == "" && s.stem == stem })
		if i < 0 {
			i, sets = len(sets), append(sets, fileSet{stem: stem, split: splitNamed(name[len(prefix):])})
		}
		if numbered {
			sets[i].numbered[side] = append(sets[i].numbered[side], path)
		} else {
			sets[i].plain[side] = append(sets[i].plain[side], path)
		}
	}
	if whole := slices.DeleteFunc(slices.Clone(sets), fileSet.isStray); len(whole) > 0 {
		return whole
	}
	return sets
}

// setWith returns the parallel files that a file is one of.
func setWith(path string) (fileSet, bool) {
	for _, set := range setsIn(filepath.Dir(path), "") {
		if files := set.files(); len(files) > 1 && slices.Contains(files, filepath.Clean(path)) {
			set.backward = filepath.Base(path) == gyafcSides[targetSide]
			return set, true
		}
	}
	return fileSet{}, false
}

func (s fileSet) isSplit() bool { return s.split != unsplit }

func (s fileSet) isGYAFC() bool {
	side, _, _ := strings.Cut(filepath.Base(s.anyFile()), ".")
	return s.table == "" && s.stem == "" && slices.Contains(gyafcSides[:], side)
}

// isStray is true of a lone file such as formal.tok, but not of train.src, which has lost its partner.
func (s fileSet) isStray() bool {
	if s.table != "" || len(s.files()) > 1 {
		return false
	}
	return s.split == unsplit || splitNamed(filepath.Ext("."+s.stem)) == unsplit
}

func (s fileSet) files() []string {
	return slices.Concat(s.plain[sourceSide], s.plain[targetSide], s.numbered[sourceSide], s.numbered[targetSide])
}

func (s fileSet) anyFile() string { return append(s.files(), s.table)[0] }

func (s fileSet) read() (contents, error) {
	if s.table != "" {
		return readTable(s.table)
	}
	from, to := sourceSide, targetSide
	if s.backward {
		from, to = to, from
	}
	folder := filepath.Dir(s.anyFile())
	sources, targets := s.plain[from], s.numbered[to]
	if len(targets) == 0 {
		if s.isGYAFC() && (len(s.numbered[from]) > 0 || splitNamed(filepath.Base(folder)) > train) {
			return contents{}, fmt.Errorf("%s lacks %s.ref0: in GYAFC's tune and test, informal and formal are not pairs; name the file of sources", folder, gyafcSides[to])
		}
		targets = s.plain[to]
	}
	switch {
	case len(sources) == 0 || len(targets) == 0:
		return contents{}, fmt.Errorf("%s has no partner: parallel files have names such as train.src and train.dst", s.anyFile())
	case len(sources) > 1:
		return contents{}, fmt.Errorf("%s and %s both look like the source; name the files as SOURCE%cTARGET", sources[0], sources[1], os.PathListSeparator)
	}
	c, err := readParallel(sources[0], targets)
	if s.isGYAFC() {
		c.layout, c.task = fmt.Sprintf("GYAFC, %s to %s", gyafcSides[from], gyafcSides[to]), formalize
	} else if strings.HasPrefix(s.stem, "v0v4.") {
		c.layout, c.task = "Newsela, Zhang and Lapata's splits", simplify
	}
	return c, err
}

// readParallel reads a file of sources and files of targets, line by line.
func readParallel(source string, targets []string) (contents, error) {
	c := contents{layout: "parallel files"}
	var files [][]string
	for _, path := range append([]string{source}, targets...) {
		lines, err := textfile.Read(path)
		if err != nil {
			return c, err
		}
		files = append(files, lines)
	}
	count := 0 // of lines, leaving out those at the end that are blank in every file
	for _, lines := range files {
		count = max(count, lastFilled(lines))
	}
	for i, lines := range files {
		if len(lines) < count {
			other := max(1, i)
			if i == 0 {
				other = slices.IndexFunc(files, func(lines []string) bool { return lastFilled(lines) == count })
			}
			return c, fmt.Errorf("%s has %d lines, but %s has %d: they must pair up line by line", source, lastFilled(files[0]), targets[other-1], lastFilled(files[other]))
		}
	}
	for i := range count {
		cells := make([]string, len(files))
		for j, lines := range files {
			cells[j] = lines[i]
		}
		header := i == 0 && roleOf(cells[0]) == sourceColumn && roleOf(cells[1]) == targetColumn
		if !header && lastFilled(cells) > 0 {
			c.addOrSkip(unsplit, cells[0], cells[1:]...)
		}
	}
	return c, nil
}

// lastFilled returns the number of texts up to the last that is not blank.
func lastFilled(texts []string) int {
	n := len(texts)
	for n > 0 && tidy(texts[n-1]) == "" {
		n--
	}
	return n
}
