package analysis

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const tableFixture = "testdata/table-v1"

func fixtureText(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(tableFixture, Complex.FileName()))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestVersion1TableOverlaysTheShippedOne(t *testing.T) {
	c, err := NewChecker(tableFixture)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := c.Table(Complex).PMI("Blorp"), math.Log((4.0/14)/(5.0/26)); math.Abs(got-want) > 1e-12 {
		t.Errorf("PMI = %v, want %v", got, want)
	}
	if c.Table(Complex).PMI("commence") != 0 || c.Table(Informal).PMI("gonna") < 0.5 {
		t.Error("PMI should come from the folder's table, and from the shipped one where it has none")
	}
	d, err := PlainSentence("Blorp it, utilize it, and we will circle back and commence.")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range c.Check(d, Settings{}) {
		got = append(got, f.Text+">"+strings.Join(f.Replacements[:min(1, len(f.Replacements))], ""))
	}
	// The table's corpus keeps "utilize".
	if want := "Blorp>Fix, circle back>reply, commence>start"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTableSavesAsItWasRead(t *testing.T) {
	text := fixtureText(t)
	for _, resaved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), strings.TrimSpace(text), text + "\n"} {
		read, err := parseTable(resaved, Complex)
		if err != nil {
			t.Fatal(err)
		}
		var entries []Entry
		for key := range read.rows.Prefixed("") {
			e, _ := read.entry(key)
			entries = append([]Entry{e}, entries...)
		}
		table, err := NewTable(Complex, entries)
		if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(t.TempDir(), "table")
		if err := table.Save(path); err != nil {
			t.Fatal(err)
		}
		if saved, _ := os.ReadFile(path); string(saved) != text {
			t.Errorf("saved %q, want %q", saved, text)
		}
	}
}

func TestBadTablesNameTheirFault(t *testing.T) {
	text := fixtureText(t)
	for bad, want := range map[string]string{
		"":                                  "not a Reword PMI table",
		text[:strings.Index(text, "\nthe")]: "has 3 rows but its header says 5",
		strings.Replace(text, "\t1\t", "\t2\t", 1):      "update Reword",
		strings.Replace(text, "complex", "informal", 1): `is for "informal" words`,
		strings.Replace(text, "words=4", "words=x", 1):  "line 1",
		strings.Replace(text, "the\t4", "the\tx", 1):    `line 5: "x" is not a count`,
		strings.Replace(text, "0.90", "NaN", 1):         "line 2",
		strings.Replace(text, "the\t", "a\t", 1):        "out of order",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "simplify.pmi"), []byte(bad), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := NewChecker(dir); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "simplify.pmi") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := NewChecker(filepath.Join(t.TempDir(), "missing")); err == nil {
		t.Error("a missing folder should be an error")
	}
}

// The checker trusts the shipped tables, so this test is what checks them.
func TestShippedTablesAreSound(t *testing.T) {
	for style, text := range map[Style]string{Complex: shippedComplex, Informal: shippedInformal} {
		if _, err := parseTable(text, style); err != nil || strings.Contains(text, "\r") {
			t.Errorf("%s: damaged, or checked out with CRLF: %v", style, err)
		}
	}
}

func FuzzTable(f *testing.F) {
	f.Add(fixtureText(f))
	f.Fuzz(func(t *testing.T, text string) {
		table, err := parseTable(text, Complex)
		if err != nil {
			return
		}
		c, _ := NewChecker("")
		c.trained[Complex] = table
		for key := range table.rows.Prefixed("") {
			if pmi := table.PMI(key); math.IsNaN(pmi) || math.IsInf(pmi, 0) {
				t.Fatalf("PMI(%q) = %v", key, pmi)
			}
			if d, err := PlainSentence("A " + key + " is here."); err == nil {
				c.Check(d, Settings{})
			}
		}
	})
}

func BenchmarkLoadTable(b *testing.B) {
	for b.Loop() {
		if _, err := parseTable(shippedComplex, Complex); err != nil {
			b.Fatal(err)
		}
	}
}
