package corpus

import (
	"fmt"
	"slices"
	"strings"

	"reword/training/internal/textfile"
)

// The labels of a verdict, which Pair.Kind holds.
const (
	OK   = "ok"
	Weak = "weak"
	Bad  = "bad"
)

// BundledVerdicts returns the model-written examples of sound and faulty rewrites that come with Reword.
func BundledVerdicts() []Pair {
	data, err := bundled.ReadFile("bundled/verify.tsv")
	if err != nil {
		panic(err)
	}
	pairs, err := parseVerdicts("verify.tsv", strings.Split(string(data), "\n"))
	if err != nil {
		panic(err)
	}
	return pairs
}

// ReadVerdicts reads lines of a label, a source and a rewrite, between tabs.
func ReadVerdicts(path string) ([]Pair, error) {
	lines, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return parseVerdicts(path, lines)
}

func parseVerdicts(name string, lines []string) (pairs []Pair, err error) {
	for i, line := range lines {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		label := strings.ToLower(Plain(cells[0]))
		switch {
		case len(cells) == 3 && slices.Contains([]string{OK, Weak, Bad}, label):
			pairs = append(pairs, Pair{Plain(cells[1]), Plain(cells[2]), label})
		case label != "" && (i > 0 || len(cells) != 3): // the first line may be a header
			return nil, fmt.Errorf("%s:%d: want ok, weak or bad, then a source and a rewrite, between tabs", name, i+1)
		}
	}
	if len(pairs) == 0 {
		return nil, fmt.Errorf("%s: the corpus has no pairs", name)
	}
	return pairs, nil
}

// Plain spells text as the model reads it, with straight quotes and single spaces.
func Plain(text string) string { return straight.Replace(tidy(text)) }
