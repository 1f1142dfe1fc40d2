package dictionary

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReadInflectsAndPairsSpellings(t *testing.T) {
	const words = "begin began begun begins beginning hop hopped hope hoped put Paris "
	files := map[string]string{
		"data.verb": "  a licence line\n" +
			"01 30 v 01 begin 0 000 | a\n02 38 v 01 hop 0 000 | b\n03 37 v 01 hope 0 000 | c\n04 35 v 01 put 0 000 | d\n",
		"index.verb":       "begin v 1 0 1 0 01\nhop v 1 0 1 0 02\nhope v 1 0 1 0 03\nput v 1 0 1 0 04\n",
		"verb.exc":         "began begin\nbegun begin\n",
		"american-english": strings.ReplaceAll(words+"color", " ", "\n"),
		"british-english":  strings.ReplaceAll(words+"colour", " ", "\n"),
		"trees":            "(S (PRP We) (VBD began) (VBN begun) (VBD put) (VBD put))\n",
	}
	dir := t.TempDir()
	for _, name := range strings.Fields("data.noun data.adj data.adv index.noun index.adj index.adv noun.exc adj.exc adv.exc " +
		"cntlist.rev american-english-large british-english-large") {
		files[name] = ""
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	d, err := Read(Sources{WordNet: dir, Spelling: dir, Treebanks: []string{filepath.Join(dir, "trees")}})
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range [][3]string{
		{"begin", "d", "began"}, {"begin", "p", "begun"}, {"begin", "g", "beginning"}, {"begin", "z", "begins"},
		{"hop", "d", "hopped"}, {"hope", "p", "hoped"}, {"put", "d", "put"}, {"hop", "z", ""},
	} {
		if got := d.Inflect(Lemma{row[0], Verb}, row[1][0]); got != row[2] {
			t.Errorf("form %s of %s is %q, want %q", row[1], row[0], got, row[2])
		}
	}
	if d.Lemma("hoped") != "hope" || d.British("color") != "colour" || d.Lemma("colour") != "color" || !d.Name("paris") || d.Listed("paris") {
		t.Error("a lemma, a spelling or a name is wrong")
	}
}
