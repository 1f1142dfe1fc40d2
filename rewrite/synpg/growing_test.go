package synpg

import (
	"math/rand/v2"
	"testing"

	"reword/model"
	"reword/rewrite/internal/shape"
	"reword/rewrite/syntax"
)

func TestWhateverTheModelPicksTheParseIsWellBracketedAndKeepsItsTemplate(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	symbols := []string{"", "(NP", "(PP", "(S", "(VP", ")", ",", ".", "DT", "NN", "VBD"}
	for range 200 {
		template, err := syntax.ReadTemplate([]string{"(S(NP)(VP)(.))", "(S(PP)(,)(NP(DT)(NN))(VP(VBD)(S)))(S)"}[random.IntN(2)])
		if err != nil {
			t.Fatal(err)
		}
		start := &growing{symbols: symbols, left: map[string]int{}, room: 12}
		for _, tree := range template {
			start.todo = append(start.todo, linearised(tree)...)
		}
		var guide model.Guide = start
		for tries := 0; !guide.Done(); tries++ {
			if next := guide.After(random.Int32N(int32(len(symbols)))); next != nil {
				guide = next
			} else if tries > 1e5 {
				t.Fatalf("stuck after %v", guide.(*growing).written)
			}
		}
		for i, tree := range guide.(*growing).trees() {
			if !shape.Matches(tree, template[i]) || tree.Find(func(t *syntax.Tree) bool { return len(t.Children) == 0 && !t.IsTag() }) != nil {
				t.Fatalf("%s grew into %s", template[i], tree)
			}
		}
	}
}
