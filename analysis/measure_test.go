//go:build measure

package analysis_test

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"reword/analysis"
)

// These tests give the figures in docs/scores.md, from data that the project does not hold.
var (
	dataDir = flag.String("data", "", "the data folder that docs/scores.md describes")
	part    = flag.String("part", "test", "the part of CWI 2018 to measure: dev or test")
	goRoot  = flag.String("goroot", "", "the folder that go env GOROOT prints")
)

func readRows(t *testing.T, name string) [][]string {
	t.Helper()
	file, err := os.Open(filepath.Join(*dataDir, name))
	if err != nil {
		t.Fatalf("%v: name the data folder with -args -data DIR", err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]string
	lines := bufio.NewScanner(text)
	for lines.Scan() {
		rows = append(rows, strings.Split(lines.Text(), "\t"))
	}
	if err := lines.Err(); err != nil {
		t.Fatal(err)
	}
	return rows
}

func number(t *testing.T, field string) float64 {
	t.Helper()
	n, err := strconv.ParseFloat(field, 64)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func line(t *testing.T, text string) *analysis.Document {
	t.Helper()
	d, err := analysis.PlainSentence(text)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// cwiWords returns CWI 2018's rows for single words.
func cwiWords(t *testing.T, part string) [][]string {
	return slices.DeleteFunc(readRows(t, "eval/cwi2018-unstated."+part+".tsv.gz"), func(row []string) bool {
		return strings.Contains(row[4], " ")
	})
}

func macroF1(rows [][]string, threshold float64) float64 {
	var agreed [2]float64
	missed := 0.0
	for _, row := range rows {
		if hard := row[9] == "1"; hard != (analysis.Complexity(row[4]) >= threshold) {
			missed++
		} else if hard {
			agreed[1]++
		} else {
			agreed[0]++
		}
	}
	return agreed[0]/(2*agreed[0]+missed) + agreed[1]/(2*agreed[1]+missed)
}

func TestMeasureComplexity(t *testing.T) {
	dev := cwiWords(t, "dev")
	threshold, best := 0.0, 0.0
	for step := range 100 {
		if f1 := macroF1(dev, float64(step)/100); f1 > best {
			threshold, best = float64(step)/100, f1
		}
	}
	rows := cwiWords(t, *part)
	f1 := macroF1(rows, threshold)
	t.Logf("CWI 2018 %s, %d single words: macro F1 %.3f at %.2f, the best threshold on dev", *part, len(rows), f1, threshold)
	if f1 < 0.80 {
		t.Error("the goal is 0.80")
	}
}

// ranks gives tied values the mean of their ranks.
func ranks(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	result := make([]float64, len(values))
	for i, value := range values {
		first, _ := slices.BinarySearch(sorted, value)
		end, _ := slices.BinarySearchFunc(sorted, value, func(a, b float64) int { return cmp.Or(cmp.Compare(a, b), -1) })
		result[i] = float64(first+end) / 2
	}
	return result
}

func TestMeasureFormality(t *testing.T) {
	c := shipped(t)
	var ours, theirs []float64
	for _, row := range readRows(t, "eval/pavlick.test.tsv.gz") {
		whole, _ := c.Score(line(t, row[2]))
		ours, theirs = append(ours, whole.Formality), append(theirs, number(t, row[0]))
	}
	spearman := stat.Correlation(ranks(ours), ranks(theirs), nil)
	t.Logf("pavlick.test, %d sentences: Spearman %.3f", len(ours), spearman)
	if spearman < 0.78 {
		t.Error("the goal is 0.78")
	}
}

// TestMeasureRecall checks model-written sentences, each with a plainly hard or casual word in brackets.
func TestMeasureRecall(t *testing.T) {
	text, err := os.ReadFile("testdata/plainly-hard-or-casual.txt")
	if err != nil {
		t.Fatal(err)
	}
	c, total := shipped(t), 0
	var missed []string
	for marked := range strings.Lines(string(text)) {
		before, rest, _ := strings.Cut(marked, "[")
		word, _, _ := strings.Cut(rest, "]")
		d := line(t, strings.NewReplacer("[", "", "]", "").Replace(strings.TrimSpace(marked)))
		total++
		if !slices.ContainsFunc(c.Check(d, analysis.DefaultSettings()), func(f analysis.Finding) bool {
			return f.Start < len(before)+len(word) && f.End > len(before)
		}) {
			missed = append(missed, word)
		}
	}
	t.Logf("caught %d of %d; missed %q", total-len(missed), total, missed)
	if 10*len(missed) > total {
		t.Error("the goal is 90%")
	}
}

// TestMeasureLearnerRecall asks how many of the words that most of CWI's judges found hard get an underline.
func TestMeasureLearnerRecall(t *testing.T) {
	const mostJudges = 0.75
	c := shipped(t)
	for _, audience := range []analysis.Audience{analysis.AudienceGeneral, analysis.AudiencePlain} {
		var missed []string
		total := 0
		for _, row := range cwiWords(t, *part) {
			if number(t, row[10]) < mostJudges {
				continue
			}
			total++
			found := c.Check(line(t, row[1]), analysis.Settings{Audience: audience, CheckQuotes: true})
			if !slices.ContainsFunc(found, func(f analysis.Finding) bool {
				return f.Rule == analysis.RuleComplexWord && strings.Contains(f.Plain, row[4])
			}) {
				missed = append(missed, row[4])
			}
		}
		t.Logf("%s audience: caught %d of %d; missed %v", audience, total-len(missed), total, missed)
		if len(missed) == total {
			t.Error("nothing was caught")
		}
	}
}

// TestMeasureNoise counts word findings on the Markdown that comes with Go.
func TestMeasureNoise(t *testing.T) {
	c := shipped(t)
	words, findings := 0, map[string]int{}
	err := filepath.WalkDir(*goRoot, func(path string, _ os.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".md" {
			return err
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		d, err := analysis.Parse(string(source), analysis.Markdown)
		if err != nil {
			return err
		}
		for _, s := range d.Sentences {
			words += len(s.Words)
		}
		for _, f := range c.Check(d, analysis.DefaultSettings()) {
			if f.Rule != analysis.RuleHardSentence {
				findings[strings.ToLower(f.Plain)]++
			}
		}
		return nil
	})
	if err != nil {
		t.Fatalf("%v: name Go's folder with -args -goroot DIR", err)
	}
	total := 0
	for _, count := range findings {
		total += count
	}
	rate := 1000 * float64(total) / float64(words)
	t.Logf("%d word findings in %d words, %.1f per 1,000: %v", total, words, rate, findings)
	if rate > 10 {
		t.Error("the goal is at most 10")
	}
}
