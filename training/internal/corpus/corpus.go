// Package corpus reads pairs of a sentence and its rewrite.
package corpus

import (
	"embed"
	"fmt"
	"hash/fnv"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"reword/training/internal/textfile"
)

// Pair is a sentence and its rewrite, with straight quotes and single spaces, as the model reads text.
type Pair struct {
	Source, Target string
	// Kind names the sort of change, such as "active", if the corpus says.
	Kind string
}

//go:embed bundled/simplify.tsv bundled/formalize.tsv bundled/restructure.tsv
var bundled embed.FS

// Bundled returns the model-written pairs that come with Reword for a task, or none.
func Bundled(task string) []Pair {
	data, err := bundled.ReadFile("bundled/" + task + ".tsv")
	if err != nil {
		return nil
	}
	pairs, err := parse(task+".tsv", strings.Split(string(data), "\n"))
	if err != nil {
		panic(err)
	}
	return pairs
}

// Read reads lines of source, tab, target. A name that ends in .gz is unzipped.
func Read(path string) ([]Pair, error) {
	lines, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return parse(path, lines)
}

var (
	plain = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "…", "...", "\u2010", "-", "\u2011", "-", "\u200b", "", "\u00ad", "", "\ufeff", "")
	// A spreadsheet wraps a cell in quotes and doubles those inside.
	quotedCell = regexp.MustCompile(`^"([^"]|"")*"$`)
	sourceName = regexp.MustCompile(`(?i)^(source|src|original|input|before|complex|informal)([ _](text|sentence))?$`)
	targetName = regexp.MustCompile(`(?i)^(target|tgt|dst|rewrite|output|after|simple|simplified|formal)([ _](text|sentence))?$`)
)

func parse(name string, lines []string) ([]Pair, error) {
	var pairs []Pair
	source := 0 // the column, unless a header says otherwise
	for i, line := range lines {
		if line = strings.TrimRight(line, " \t"); strings.TrimSpace(line) == "" {
			continue
		}
		cells := strings.Split(line, "\t")
		kind := ""
		if len(cells) == 3 {
			kind, cells = clean(cells[2]), cells[:2]
		}
		if len(cells) != 2 {
			return nil, fmt.Errorf("%s:%d: want a source, one tab and a target, but the line has %d tabs between texts", name, i+1, len(cells)-1)
		}
		pair := Pair{clean(cells[source]), clean(cells[1-source]), kind}
		if pair.Source == "" || pair.Target == "" {
			return nil, fmt.Errorf("%s:%d: the source or the target is empty", name, i+1)
		}
		switch first := len(pairs) == 0; {
		case first && sourceName.MatchString(pair.Source) && targetName.MatchString(pair.Target):
		case first && targetName.MatchString(pair.Source) && sourceName.MatchString(pair.Target):
			source = 1 - source
		default:
			pairs = append(pairs, pair)
		}
	}
	if len(pairs) == 0 {
		return nil, fmt.Errorf("%s: the corpus has no pairs", name)
	}
	return pairs, nil
}

func clean(cell string) string {
	if strings.HasPrefix(cell, `"`) && strings.Contains(cell[1:], `""`) && quotedCell.MatchString(cell) {
		cell = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
	}
	return strings.Join(strings.Fields(plain.Replace(norm.NFC.String(cell))), " ")
}

// HoldOut sets aside one source in forty, with all its targets. A source's side does not depend on the other pairs.
// A small corpus cannot spare any.
func HoldOut(pairs []Pair) (train, heldOut []Pair) {
	const every, smallCorpus = 40, 1000
	if len(pairs) < smallCorpus {
		return pairs, nil
	}
	for _, pair := range pairs {
		hash := fnv.New32a()
		_, _ = hash.Write([]byte(pair.Source))
		if hash.Sum32()%every == 0 {
			heldOut = append(heldOut, pair)
		} else {
			train = append(train, pair)
		}
	}
	return train, heldOut
}
