package corpus

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const sample = "We utilize it.\tWe use it.\nThe café's \"big\" sign\tIts sign\n"

func readBytes(t *testing.T, name, data string) ([]Pair, error) {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(data), 0o644); err != nil {
		t.Fatal(err)
	}
	c, err := Open(path, "")
	return c.Train, err
}

func TestFilesAsPeopleSaveThemGiveTheSamePairs(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, _ = writer.Write([]byte(sample))
	_ = writer.Close()
	want := []Pair{{"We utilize it.", "We use it.", ""}, {`The café's "big" sign`, "Its sign", ""}}
	for name, data := range map[string]string{
		"clean":        sample,
		"windows":      "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"old mac":      strings.ReplaceAll(sample, "\n", "\r"),
		"utf-16":       utf16,
		"zipped.gz":    zipped.String(),
		"header":       "Source\tTarget\n\n" + strings.TrimSpace(sample),
		"target first": "after\tbefore\nWe use it.\tWe utilize it.\nIts sign\tThe café's \"big\" sign\n",
		"spreadsheet":  "We utilize it.\tWe use it.\t\n\t\t\n\"The café's \"\"big\"\" sign\"\tIts sign\t\n",
		"typed":        " We\u00a0utilize  it. \tWe use it.\nThe cafe\u0301’s “big” sign\tIts sign\n",
	} {
		if got, err := readBytes(t, name, data); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestAMalformedLineIsNamed(t *testing.T) {
	for data, want := range map[string]string{
		sample + "\nno tab\n":   "pairs.tsv:4: want a source and a target",
		sample + "\tonly one\n": "pairs.tsv:3: the source or the target is empty",
		"a\tb\ncaf\xe9\tb\n":    "pairs.tsv:2: not UTF-8",
		"\n":                    "pairs.tsv: the corpus has no pairs",
	} {
		if _, err := readBytes(t, "pairs.tsv", data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

func TestHoldOutKeepsASourceOnOneSide(t *testing.T) {
	var pairs []Pair
	for i := range 2000 {
		pairs = append(pairs, Pair{fmt.Sprint("source ", i/2), fmt.Sprint("target ", i), ""})
	}
	train, heldOut := HoldOut(pairs)
	if len(heldOut) < 20 || len(heldOut) > 100 || len(train)+len(heldOut) != len(pairs) {
		t.Fatalf("%d to train on, %d held out", len(train), len(heldOut))
	}
	for _, held := range heldOut {
		if slices.ContainsFunc(train, func(p Pair) bool { return p.Source == held.Source }) {
			t.Errorf("%q is on both sides", held.Source)
		}
	}
}

func TestTheBundledCorporaParse(t *testing.T) {
	for _, task := range []string{"simplify", "formalize"} {
		if n := len(Bundled(task)); n < 4000 {
			t.Errorf("%s has %d pairs", task, n)
		}
	}
	if pairs := Bundled("restructure"); len(pairs) < 2000 || slices.ContainsFunc(pairs, func(p Pair) bool { return p.Kind == "" }) {
		t.Errorf("restructure has %d pairs, or one without a kind", len(pairs))
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		sample, "source,target\na,\"b\"", `{"source": "a", "target": ["b"]}`, "DOC1\tV0\tV1\ta .\tb .", "aligned\ta-1-0-0\ta-0-0-0\tb\ta",
		`{"a": {"0": {"a-0-0-0": "a", "a-1-0-0": "b"}, "sentence_alignment": [["a-0-0-0", "a-1-0-0"]]}}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		for _, parse := range tableParsers {
			c, _ := parse("fuzz", strings.Split(data, "\n"))
			for _, p := range pairsOf(slices.Concat(c.rows[:]...)) {
				if p.Source == "" || p.Target == "" || strings.ContainsAny(p.Source+p.Target, "\t\r\n") {
					t.Errorf("bad pair %q", p)
				}
			}
		}
	})
}
