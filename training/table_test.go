package training

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reword/analysis"
	"reword/training/internal/corpus"
)

// findingsWith saves a table as "reword train" does, and lists what it makes the checker find.
func findingsWith(t *testing.T, table *analysis.Table, text string) string {
	t.Helper()
	dir := t.TempDir()
	if err := table.Save(filepath.Join(dir, analysis.Complex.FileName())); err != nil {
		t.Fatal(err)
	}
	checker, err := analysis.NewChecker(dir)
	if err != nil {
		t.Fatal(err)
	}
	d, err := analysis.Parse(text, analysis.PlainText)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, f := range checker.Check(d, analysis.DefaultSettings()) {
		found = append(found, f.Text+">"+strings.Join(f.Replacements, "|"))
	}
	return strings.Join(found, ", ")
}

func TestTableLearnsAHouseStyle(t *testing.T) {
	var pairs []corpus.Pair
	for _, row := range [][2]string{
		{"We zorblify the report.", "We check the report."},
		{"Each customer gets a card.", "Each member gets a card."},
		{"Ask the customer to wait.", "Ask the member to wait."},
		{"I will circle back on Monday.", "I will reply on Monday."},
		{"Please circle back soon.", "Please reply soon."},
		{"The form is quite long.", "The form is long."},
	} {
		pairs = append(pairs, corpus.Pair{Source: row[0], Target: row[1]})
	}
	table, err := buildTable(analysis.Complex, append(pairs, corpus.Bundled("simplify")[:2000]...), tableSources{})
	if err != nil {
		t.Fatal(err)
	}
	if table.PMI("zorblify") <= 0.2 || table.PMI("check") >= 0 {
		t.Errorf("PMI is %.2f for zorblify and %.2f for check", table.PMI("zorblify"), table.PMI("check"))
	}
	got := findingsWith(t, table, "Zorblify it and circle back. Customers utilize a quite small circle. Call the additional customer back.")
	if want := "Zorblify>Check, circle back>reply, Customers>, utilize>use, customer>member"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTableLearnsFromUnpairedText(t *testing.T) {
	write := func(text string) []string {
		path := filepath.Join(t.TempDir(), "text.txt")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return []string{path}
	}
	extra := tableSources{
		SourceText: write("We zorblify the house for Quux.\r\nThey zorblify a house with Quux.\r\nYou zorblify my house, Quux."),
		TargetText: write("We paint the shed for them.\nThey paint a shed with us.\nYou paint my shed, too.\n"),
	}
	table, err := buildTable(analysis.Complex, nil, extra)
	if err != nil {
		t.Fatal(err)
	}
	if got := findingsWith(t, table, "We zorblify the house for Quux."); got != "zorblify>" || table.PMI("zorblify") <= 0.3 {
		t.Errorf("found %q, with PMI %.2f", got, table.PMI("zorblify"))
	}
	for want, bad := range map[string]tableSources{
		"both sides":  {SourceText: extra.SourceText},
		"has no text": {SourceText: extra.SourceText, TargetText: write("\n")},
		"pairs or":    {},
	} {
		if _, err := buildTable(analysis.Complex, nil, bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
