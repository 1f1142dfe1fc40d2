package rows

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestSearchAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	key := func() string {
		letters := make([]byte, 1+random.IntN(3))
		for i := range letters {
			letters[i] = "ab '"[random.IntN(4)]
		}
		return strings.Repeat("a", 7*random.IntN(2)) + string(letters) // some share their opening
	}
	for range 300 {
		want := map[string]string{}
		for range random.IntN(90) {
			want[key()] = strings.Repeat("x\t", random.IntN(9)+markSpacing*(random.IntN(20)/19))
		}
		var text strings.Builder
		for _, k := range slices.Sorted(maps.Keys(want)) {
			text.WriteString(k + "\t" + want[k] + "\n")
		}
		table := New(text.String())
		for range 30 {
			k := key()
			fields, present := want[k]
			if got, ok := table.Find(k); got != fields || ok != present {
				t.Fatalf("Find(%q) in %q = %q, %v", k, table, got, ok)
			}
			prefixed := maps.Clone(want)
			maps.DeleteFunc(prefixed, func(other, _ string) bool { return !strings.HasPrefix(other, k) })
			if got := maps.Collect(table.Prefixed(k)); !maps.Equal(got, prefixed) {
				t.Fatalf("Prefixed(%q) in %q = %v", k, table, got)
			}
		}
	}
}
