package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// inFolder makes files in a new current folder. In their texts, | ends a line.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(strings.ReplaceAll(text, "|", "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func showItems(items []Item) string {
	var shown []string
	for _, item := range items {
		shown = append(shown, item.Source+">"+strings.Join(item.References, "+"))
	}
	return strings.Join(shown, "|")
}

// wantOpened compares a corpus as "layout: train / dev / test", or else a part of the error.
func wantOpened(t *testing.T, path, task, want string) {
	t.Helper()
	c, err := Open(path, task)
	if part, failing := strings.CutPrefix(want, "error: "); failing {
		if err == nil || !strings.Contains(filepath.ToSlash(err.Error()), part) {
			t.Errorf("%s: got the error %v, want %q", path, err, part)
		}
		return
	}
	var pairs []string
	for _, p := range c.Train {
		pairs = append(pairs, strings.TrimSuffix(p.Source+">"+p.Target+"="+p.Kind, "="))
	}
	got := strings.TrimRight(fmt.Sprintf("%s: %s / %s / %s", c.Layout, strings.Join(pairs, "|"), showItems(c.Dev), showItems(c.Test)), " /")
	if err != nil || got != want {
		t.Errorf("%s: error %v\n got %s\nwant %s", path, err, got, want)
	}
}

func wantTestSet(t *testing.T, path, want string) {
	t.Helper()
	items, err := OpenTest(path, "")
	if got := showItems(items); err != nil && !strings.Contains(err.Error(), want) || err == nil && got != want {
		t.Errorf("%s: error %v\n got %s\nwant %s", path, err, got, want)
	}
}

func TestGYAFC(t *testing.T) {
	files := map[string]string{"GYAFC_Corpus/README": "", "GYAFC_Corpus/Combo/train/informal": "no", "GYAFC_Corpus/Combo/train/formal": "No."}
	for folder, topic := range map[string]string{"Entertainment_Music": "song", "Family_Relationships": "mom"} {
		folder = "GYAFC_Corpus/" + folder
		files[folder+"/train/informal"], files[folder+"/train/formal"] = "luv "+topic+"|", "Love "+topic+"|"
		files[folder+"/train/informal.tok"], files[folder+"/train/formal.tok"] = "x", "x"
		for _, split := range []string{"tune", "test"} {
			at := folder + "/" + split + "/"
			files[at+"informal"], files[at+"formal"] = "ur "+split, "The "+topic
			for i := range 2 {
				files[fmt.Sprint(at, "formal.ref", i)], files[fmt.Sprint(at, "informal.ref", i)] = fmt.Sprint("Your", i), fmt.Sprint("da", i)
			}
			files[at+"model_outputs/formal.rule_based"] = "x"
		}
	}
	inFolder(t, files)
	const tune, test, music = "ur tune>Your0+Your1", "ur test>Your0+Your1", "GYAFC_Corpus/Entertainment_Music"
	whole := "GYAFC, informal to formal: luv song>Love song|luv mom>Love mom / " + tune + "|" + tune + " / " + test + "|" + test
	wantOpened(t, "GYAFC_Corpus", formalize, whole)
	wantOpened(t, ".", formalize, whole)
	wantOpened(t, music, formalize, "GYAFC, informal to formal: luv song>Love song / "+tune+" / "+test)
	wantOpened(t, music+"/train", formalize, "GYAFC, informal to formal: luv song>Love song")
	wantOpened(t, music+"/train/formal", formalize, "GYAFC, formal to informal: Love song>luv song")
	wantOpened(t, music, simplify, "error: is for --task formalize, not simplify")
	wantTestSet(t, music, test)
	wantTestSet(t, music+"/tune", tune)
	wantTestSet(t, music+"/test/formal", "The song>da0+da1")

	inFolder(t, map[string]string{"tune/informal": "a", "tune/formal": "b", "tune/informal.ref0": "c"})
	wantTestSet(t, "tune", "lacks formal.ref0")
}

func TestNewselaArticles(t *testing.T) {
	const top = "newsela_article_corpus_2016-01-29/"
	inFolder(t, map[string]string{
		top + "articles_metadata.csv": "slug,language,title,grade_level,version,filename|",
		top + "articles/old-owls.en.0.txt": "## Owls of the north||The owls inhabit the northern forest, where they hunt mice at night. Dr. Ito counted them.||" +
			"<img src='owl.png'>||Their numbers have diminished since 1990.|",
		top + "articles/old-owls.en.2.txt": "##Owls of the far north|The owls live in the northern forest. They hunt mice at night.|Dr. Ito counted them.|" +
			"Their numbers have [fallen](http://example.com) since 1990.|",
		top + "articles/old-owls.es.0.txt":                  "Los búhos habitan el bosque del norte.",
		top + "articles/old-owls.es.1.txt":                  "Los búhos viven en el bosque del norte.",
		top + "articles/alone.en.0.txt":                     "It has no other version.",
		top + "newsela_data_share-20150302/a.5versions.txt": "",
		top + "newsela_data_share-20150302/newsela_articles_20150302.aligned.sents.txt": "DOC1\tV0\tV4\tShe did n't go -LRB- sadly -RRB- , but `` he did . ''\tShe stayed .|" +
			"DOC1\tV0\tV4\tShe did n't go -LRB- sadly -RRB- , but `` he did . ''\tHe went .|DOC2\tV0\tV1\tLost .\t|DOC2\tV1\tV2\tIt is $ 5 .\tAl 's pay .|" +
			"DOC3\tV0\tV1\tA .\tB .|DOC1071\tV0\tV1\tC .\tD .|DOC1101\tV0\tV1\tE .\tF .|",
	})
	want := "Newsela articles: The owls inhabit the northern forest, where they hunt mice at night.>The owls live in the northern forest. They hunt mice at night.|" +
		"Their numbers have diminished since 1990.>Their numbers have fallen since 1990."
	for _, path := range []string{".", top, top + "articles"} {
		wantOpened(t, path, simplify, want)
	}
	wantOpened(t, top, formalize, "error: is for --task simplify")
	wantTestSet(t, top, "has no test split")
	wantOpened(t, top+"newsela_data_share-20150302", simplify,
		`Newsela, aligned sentences: She didn't go (sadly), but "he did.">She stayed. He went.|It is $5.>Al's pay.|A.>B. / C.>D. / E .>F .`)
}

func TestArticlesAreSetAsideWhole(t *testing.T) {
	files := map[string]string{}
	for i := range 80 {
		for version, verb := range []string{"purchased", "obtained", "got"} {
			files[fmt.Sprintf("a%d.en.%d.txt", i, version)] = fmt.Sprintf("The town %s %d new buses.", verb, i)
		}
	}
	inFolder(t, files)
	if c, err := Open(".", simplify); err != nil || len(c.Train) != 76*3 || len(c.Dev) != 2*3 || len(c.Test) != 2*3 {
		t.Errorf("got %d, %d and %d pairs, and %v", len(c.Train), len(c.Dev), len(c.Test), err)
	}
}

func TestZhangAndLapata(t *testing.T) {
	const prefix = "V0V4_V1V4_V2V4_V3V4_V0V3_V0V2_V1V3.aner"
	files := map[string]string{"flat/" + prefix + ".map.t7": "\x00"}
	for _, split := range []string{"train", "valid", "test"} {
		for _, folder := range []string{"flat/", "nested/" + split + "/"} {
			files[folder+prefix+"."+split+".src"], files[folder+prefix+"."+split+".dst"] = "PERSON@1", "PERSON@1"
			files[folder+prefix+".ori."+split+".src"], files[folder+prefix+".ori."+split+".dst"] = "Hard "+split+" .|", "Easy .|"
		}
	}
	inFolder(t, files)
	for _, path := range []string{"flat", "nested", "flat/" + prefix + ".ori"} {
		wantOpened(t, path, simplify, "Newsela, Zhang and Lapata's splits: Hard train.>Easy. / Hard valid.>Easy. / Hard test .>Easy .")
	}
	wantTestSet(t, "flat/"+prefix+".ori.valid.src", "Hard valid .>Easy .")
	wantTestSet(t, "flat/"+prefix+".ori.valid", "Hard valid .>Easy .")
}

func TestNewselaAuto(t *testing.T) {
	const manual = "notAligned\ta-b.en-1-0-0\ta-b.en-0-3-0\tNo.\tNever.|aligned\ta-b.en-1-0-0\ta-b.en-0-0-0\t\"Easy\t\"Hard|"
	files := map[string]string{
		"newsela-auto/newsela-auto/all_data/newsela-auto-all-data.json": `{"a-b.en": {
			"0": {"a-b.en-0-0-0": "Split me.", "a-b.en-0-1-0": "Merge.", "a-b.en-0-1-1": "Me."},
			"1": {"a-b.en-1-2-0": "Split.", "a-b.en-1-10-0": "Me.", "a-b.en-1-11-0": "Merge me."},
			"2": {"a-b.en-2-0-0": "Cut."}, "paragraph_alignment": [],
			"sentence_alignment": [["a-b.en-0-0-0", "a-b.en-1-10-0"], ["a-b.en-0-0-0", "a-b.en-1-2-0"], ["a-b.en-1-2-0", "a-b.en-2-0-0"],
				["a-b.en-0-1-0", "a-b.en-1-11-0"], ["a-b.en-0-1-1", "a-b.en-1-11-0"]]}}`,
		"newsela-auto/newsela-manual/all/dev.tsv":  manual,
		"newsela-auto/newsela-manual/all/test.tsv": manual,
		"broken.json": `{"a": {"0": {}, "sentence_alignment": [["a-0-0-0", "a-1-0-0"]]}}`,
	}
	inFolder(t, files)
	wantOpened(t, "newsela-auto", simplify, "Newsela-Auto: Split me.>Split. Me.|Split.>Cut.")
	wantOpened(t, "newsela-auto/newsela-manual", simplify, "error: no training split")
	wantOpened(t, "broken.json", simplify, `error: it aligns "a-0-0-0"`)
	wantTestSet(t, "newsela-auto/newsela-manual", `"Hard>"Easy`)

	for _, split := range []string{"train", "valid", "test"} {
		files["newsela-auto/newsela-auto/ACL2020/"+split+".src"], files["newsela-auto/newsela-auto/ACL2020/"+split+".dst"] = split, "b"
	}
	inFolder(t, files)
	wantOpened(t, "newsela-auto", simplify, "parallel files: train>b / valid>b / test>b")
}

func TestParallelFiles(t *testing.T) {
	inFolder(t, map[string]string{
		"a/src-train.txt": "Source|a||b|c||", "a/tgt-train.txt": "Target\r\nA\r\n\r\n\r\nC",
		"b/set.test.orig": "It’s", "b/set.test.simp.0": "x", "b/set.test.simp.1": "y",
		"c/old.txt": "a", "c/new.txt": "A",
		"d/train.src": "a|b|c", "d/train.dst": "A|B|",
		"e/train.src": "a",
		"f/one.tsv":   "a\tb", "f/two.csv": "a,b",
		"g/notes.md":  "a",
		"h/train.src": "", "h/train.dst": "|",
		"i/simple.txt": "a\tb",
		"j/train.csv":  "a,b", "j/dev.jsonl": `["c", "d"]`, "j/test.tsv": "e\tf\tg h|i\tj", "j/info.json": "{}",
	})
	for path, want := range map[string]string{
		"a":               "parallel files: a>A|c>C",
		"a/tgt-train.txt": "parallel files: a>A|c>C",
		"b":               "error: no training split",
		"b/set.test.orig": "parallel files: It's>x|It's>y",
		"d":               "error: d/train.src has 3 lines, but d/train.dst has 2",
		"e":               "error: e/train.src has no partner",
		"e/train.src":     "error: unknown layout",
		"f":               "error: more than one corpus",
		"g":               "error: g: unknown layout",
		"h":               "error: h: the corpus has no pairs",
		"i/simple.txt":    "TSV: a>b",
		"j":               "CSV: a>b / c>d / e>f+g h|i>j",
		"missing":         "error: missing",

		"c/old.txt" + string(os.PathListSeparator) + "c/new.txt": "parallel files: a>A",
	} {
		wantOpened(t, path, simplify, want)
	}
	wantTestSet(t, "b", "It’s>x+y")
	if c, _ := Open("a", ""); c.Skipped != 1 {
		t.Errorf("skipped %d lines, want 1", c.Skipped)
	}
}

func TestTables(t *testing.T) {
	for _, c := range [][3]string{
		{"tsv", "Go on.\tGo.\tdirect|Be off.\tLeave.", "TSV: Go on.>Go.=direct|Be off.>Leave."},
		{"tsv", "Go on.\tGo.\tRun.", "TSV: Go on.>Go.|Go on.>Run."},
		{"tsv", "My pairs||id\tKind\tRef 1\tsource_text\tref2|7\tverb\tGo.\tGo on.|id\tKind\tRef 1\tsource_text\tref2", "TSV: Go on.>Go.=verb"},
		{"tsv", "\"Go, then.\"\tGo.", "TSV: Go, then.>Go."},
		{"tsv", "\"Go, then.\"\tGo, he said.", `TSV: "Go, then.">Go, he said.`},
		{"tsv", "Go on.\tGo.|Be off.\tLeave\tnow.", "error: x.tsv:2: the line has 3 cells, but line 1 has 2"},
		{"tsv", "1\tGo on.\tGo.", "error: column 1 holds no sentences"},
		{"tsv", "Old wording\tNew wording|Go on.\tGo.", "error: x.tsv:1: [\"Old wording\" \"New wording\"] looks like a header"},
		{"tsv", "utilize\tuse|commence\tstart", "TSV: utilize>use|commence>start"},
		{"tsv", "source\toriginal\ttarget|a\tb\tc", "error: both \"source\" and \"original\""},
		{"tsv", "source\ttarget|", "error: no pairs"},
		{"csv", "\"Go, \"\"then\"\".\",\"Go|now.\"", `CSV: Go, "then".>Go now.`},
		{"csv", "sep=;|simple;complex|Go.;Go, then.", "CSV: Go, then.>Go."},
		{"csv", "Go, then.;Go.|Be off.;Leave.", "CSV: Go, then.>Go.|Be off.>Leave."},
		{"csv", "Go, then.;Go.", "error: more than one of comma"},
		{"csv", "source,target|Go, then.,Go.", "error: x.csv:2: want a source and a target, but the line has 3 cells"},
		{"csv", "source,target|a,b|\"Go,Go.", "error: line 3"},
		{"csv", "", "error: no pairs"},
		{"jsonl", `{"id": 1, "src": "a", "tgt": "b", "kind": "k"}||{"source": "c", "references": ["d", "e"]}`, "JSON Lines: a>b=k|c>d|c>e"},
		{"json", `[|{"informal": "a", "formal": "b"},|["c", "d"]|]`, "JSON: a>b|c>d"},
		{"json", `[|{"source": "a", "target": "b"}`, "error: not JSON"},
		{"jsonl", `["a", "b"]||{"source": "a", "tar`, "error: x.jsonl:3: not JSON"},
		{"jsonl", `["a", "b"]|}|["c", "d"]`, "error: x.jsonl:2: not JSON"},
		{"jsonl", `{"x": "a", "y": "b"}`, `error: x.jsonl:1: want the names source and target, but found ["x" "y"]`},
		{"jsonl", `{"source": "a", "target": null}`, "error: x.jsonl:1: the source or the target is empty"},
		{"jsonl", `{"source": "a", "target": 3}`, "error: want text, but found 3"},
		{"xlsx", "PK", "error: save it as CSV"},
	} {
		inFolder(t, map[string]string{"x." + c[0]: c[1]})
		wantOpened(t, "x."+c[0], simplify, c[2])
	}
}
