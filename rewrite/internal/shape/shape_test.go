package shape

import (
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"reword/rewrite/syntax"
)

func read(t testing.TB, brackets string) *syntax.Tree {
	t.Helper()
	tree, err := syntax.Read(brackets)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// sketch shows a template: the source's words as they are, and a slot for the model as its tag.
func sketch(t *syntax.Tree) string {
	switch {
	case t.Word != "":
		return t.Word
	case t.IsTag() && len(t.Children) == 1:
		return "<" + t.Label + " " + t.Children[0].Word + ">"
	case t.IsTag():
		return "<" + t.Label + ">"
	}
	var parts []string
	for _, child := range t.Children {
		parts = append(parts, sketch(child))
	}
	return strings.Join(parts, " ")
}

// Each line of the file has a kind, a tree, and the first template of that kind, or "none".
func cases(t testing.TB) (all [][]string) {
	data, err := os.ReadFile("testdata/shapes.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		all = append(all, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return all
}

func TestEachKindProposesWhatFits(t *testing.T) {
	covered := map[string]bool{}
	for _, c := range cases(t) {
		tree, got := read(t, c[1]), "none"
		Repair(tree)
		if proposals := Propose(tree, c[0]); len(proposals) > 0 {
			got, covered[c[0]] = sketch(&syntax.Tree{Children: proposals[0].Template}), true
		}
		if got != c[2] {
			t.Errorf("%s of %q:\n got %s\nwant %s", c[0], sketch(tree), got, c[2])
		}
	}
	if len(covered) != len(Kinds) {
		t.Errorf("only these kinds have a case: %v", covered)
	}
}

// The parser can give any tree, so no tree may panic, or give a slot that the model cannot fill.
func TestAnyTreeIsSafe(t *testing.T) {
	random, all, proposed := rand.New(rand.NewPCG(4, 4)), cases(t), 0
	var words []*syntax.Tree
	for _, c := range all {
		words = append(words, read(t, c[1]).Leaves()...)
	}
	for range 1200 {
		tree := read(t, all[random.IntN(len(all))][1])
		for range 1 + random.IntN(3) {
			var phrases []*syntax.Tree
			tree.Find(func(t *syntax.Tree) bool {
				if len(t.Children) > 0 {
					phrases = append(phrases, t)
				}
				return false
			})
			phrase := phrases[random.IntN(len(phrases))]
			word, at := *words[random.IntN(len(words))], random.IntN(len(phrase.Children))
			phrase.Children = slices.Replace(phrase.Children, at, min(at+random.IntN(3), len(phrase.Children)), &word)
		}
		Repair(tree)
		_ = KeepsMeaning(tree, []*syntax.Tree{tree})
		for _, p := range Propose(tree, "") {
			proposed++
			for _, leaf := range (&syntax.Tree{Children: p.Template}).Leaves() {
				if leaf.Word == "" && len(p.Choices[leaf]) == 0 && p.guesses[leaf] == "" {
					t.Fatalf("%s has an empty %s for %s", p.Label, leaf.Label, tree)
				}
			}
		}
	}
	if proposed < 200 {
		t.Errorf("only %d templates were checked", proposed)
	}
}

// Short and senseless trees put the words that shapes look for at the very ends of a sentence.
func TestNoSmallTreePanics(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	pick := func(list []string) string { return list[random.IntN(len(list))] }
	labels := strings.Fields("S S SQ SINV SBAR SBAR-ADV FRAG NP NP-SBJ NP-SBJ NP-LGS VP VP VP PP PP-TMP ADVP")
	tags := strings.Fields("NN NNS NNP PRP PRP$ DT JJ RB IN TO CC MD VB VBD VBG VBN VBP VBZ WDT WRB")
	words := strings.Fields(",/, ,/, ,/, :/; CC/and CC/but CC/or DT/the DT/a EX/there PRP/it PRP/we PRP$/her POS/'s RB/not RB/just RB/so " +
		"IN/by IN/of IN/for IN/that IN/if IN/because IN/although TO/to WDT/which WP/who WP/what WP$/whose WRB/why WRB/when MD/can VB/be " +
		"VBZ/is VBD/was VBZ/has VBN/been VBD/made VBD/said VBN/seen VBG/having VBG/including NN/failure NN/review NNS/dogs JJ/clear")
	var grow func(depth int) string
	grow = func(depth int) string {
		if random.IntN(2) < depth {
			tag, word, _ := strings.Cut(pick(words), "/")
			if random.IntN(5) == 0 {
				tag = pick(tags)
			}
			return "(" + tag + " " + word + ")"
		}
		phrase := "(" + pick(labels)
		for range 1 + random.IntN(4) {
			phrase += grow(depth + 1)
		}
		return phrase + ")"
	}
	var brackets string
	defer func() {
		if fault := recover(); fault != nil {
			t.Errorf("%v on %s\n%s", fault, brackets, debug.Stack())
		}
	}()
	for range 4000 {
		brackets = strings.TrimSuffix(grow(0), ")") + pick([]string{")", "(. .))", "(. ?))"})
		tree := read(t, brackets)
		Repair(tree)
		Propose(tree, "")
	}
}

func TestASlotTakesOnlyFormsThatFit(t *testing.T) {
	for _, c := range []struct{ tag, leaf, takes, refuses string }{
		{"VBD", "(VBN seen)", "saw", "sees seeing heard"},
		{"VBD", "(VBN drawn)", "drew", "drawn draw"},
		{"VBD", "(VBN sung)", "sang", "sung"},
		{"VBD", "(VBN opened)", "opened", "open"},
		{"VBD", "(VBN written)", "wrote", "written"},
		{"VBN", "(VBD took)", "taken", "took"},
		{"VBN", "(VBD made)", "made", "make"},
		{"VBD", "(VBN put)", "put", "puts"},
		{"VBD", "(NN examination)", "examined", "examine examination"},
		{"VBN", "(NN theft)", "stolen", "steal"},
		{"VBG", "(NN removal)", "removing", "removed"},
		{"VBX", "(VBN released)", "release releases", "released"},
		{"RB", "(JJ steady)", "steadily", "steady"},
	} {
		forms := formsFor(c.tag, read(t, c.leaf))
		for _, form := range strings.Fields(c.takes + " " + c.refuses) {
			if slices.Contains(forms, form) != slices.Contains(strings.Fields(c.takes), form) {
				t.Errorf("%s of %s is one of %v; wrong about %q", c.tag, c.leaf, forms, form)
			}
		}
	}
}

func TestAVerbAgreesWithItsNewSubject(t *testing.T) {
	for doer, want := range map[string]string{"(NN guard)": "locks", "(NNS guards)": "lock"} {
		p := Propose(read(t, "(S (NP-SBJ (NNS Doors)) (VP (VBP are) (VP (VBN locked) (PP (IN by) (NP-LGS (DT the) "+doer+")))) (. .))"), "active")[0]
		if got := p.Choices[p.Template[0].Children[1].Children[0]]; !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %v, want %s", doer, got, want)
		}
	}
}

func TestAPronounTakesTheCaseOfItsNewPlace(t *testing.T) {
	for subject, want := range map[string]string{"I": "me", "We": "us", "You": "you", "He": "him", "She": "her", "It": "it", "They": "them"} {
		p := Propose(read(t, "(S (NP-SBJ (PRP "+subject+")) (VP (VBD was) (VP (VBN seen) (PP (IN by) (NP-LGS (PRP me))))) (. .))"), "active")[0]
		doer, receiver := p.Template[0].Children[0].Children[0], p.Template[0].Children[1].Children[1].Children[0]
		if got := slices.Concat(p.Choices[doer], p.Choices[receiver]); !slices.Equal(got, []string{"I", want}) {
			t.Errorf("%s: got %v, want I and %s", subject, got, want)
		}
	}
}

func TestTheModelMayRefuteAGuess(t *testing.T) {
	p := Propose(read(t, "(S (NP-SBJ (DT The) (NN fitter)) (VP (VP (VBD changed) (NP (DT the) (NN fuse))) (CC and) (VP (VBD tested) (NP (DT the) (NN lamp)))) (. .))"), "split")[0]
	if pronoun := p.Template[1].Leaves()[0]; !p.Accepts(pronoun, " it") || p.Accepts(pronoun, " he") {
		t.Error(`only "it" may stand for a subject of unknown sex`)
	}
}

func TestAFreeOutputMustKeepWhoDoesWhat(t *testing.T) {
	source := read(t, "(S (NP-SBJ (DT The) (NN dog)) (VP (VBD chased) (NP (DT the) (NN cat)) (PP (IN into) (NP (DT the) (NN barn)))) (. .))")
	for want, output := range map[string]string{
		"":            "(S (NP-SBJ (DT The) (NN cat)) (VP (VBD was) (VP (VBN chased) (PP (IN into) (NP (DT the) (NN barn))) (PP (IN by) (NP-LGS (DT the) (NN dog))))) (. .))",
		"doer":        "(S (NP-SBJ (DT The) (NN cat)) (VP (VBD chased) (NP (DT the) (NN dog)) (PP (IN into) (NP (DT the) (NN barn)))) (. .))",
		"is lost":     "(S (NP-SBJ (DT The) (NN dog)) (VP (VBD chased) (NP (DT the) (NN cat))) (. .))",
		"tense":       "(S (NP-SBJ (DT The) (NN dog)) (VP (VBZ chases) (NP (DT the) (NN cat)) (PP (IN into) (NP (DT the) (NN barn)))) (. .))",
		"preposition": "(S (NP-SBJ (DT The) (NN dog)) (VP (VBD chased) (NP (DT the) (NN cat)) (PP (IN from) (NP (DT the) (NN barn)))) (. .))",
	} {
		if err := KeepsMeaning(source, []*syntax.Tree{read(t, output)}); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
