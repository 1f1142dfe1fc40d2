package graph

import (
	"runtime"
	"testing"
	"weak"

	"reword/model/internal/kernel"
)

func TestAnUnusedGraphIsFreed(t *testing.T) {
	g, err := Compile(func(g *Graph) { g.Keep(g.Feed(new(kernel.NewMat(1, 1)))) })
	if err != nil {
		t.Fatal(err)
	}
	unused := weak.Make(g)
	runtime.GC()
	if runtime.GC(); unused.Value() != nil {
		t.Error("the graph outlived its last use")
	}
}
