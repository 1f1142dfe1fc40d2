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
		return string(letters)
	}
	for range 300 {
		want := map[string]string{}
		for range random.IntN(30) {
			want[key()] = strings.Repeat("x\t", random.IntN(9))
		}
		var table Sorted
		for _, k := range slices.Sorted(maps.Keys(want)) {
			table += Sorted(k + "\t" + want[k] + "\n")
		}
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
