package synpg

import (
	"maps"
	"slices"
	"strconv"

	"reword/model"
	"reword/rewrite/syntax"
)

// growing is the state of a parse being written. It allows only what keeps the parse well bracketed and true to its template.
type growing struct {
	symbols []string
	todo    []string // the rest of the template
	written []string
	open    []string
	grown   int            // how many of the open phrases are not the template's
	left    map[string]int // the bag's unused tags
	room    int            // how many more words the parse may have before it must close
}

func (g *growing) Done() bool { return len(g.todo) == 0 }

func (g *growing) Cue() model.Cue {
	const many = 12
	unused := 0
	marks := []string{"todo:" + strconv.Itoa(min(len(g.todo), many)), "grown:" + strconv.Itoa(min(g.grown, many))}
	for _, tag := range slices.Sorted(maps.Keys(g.left)) {
		if g.left[tag] > 0 {
			marks, unused = append(marks, "left:"+tag), unused+g.left[tag]
		}
	}
	marks = append(marks, "unused:"+strconv.Itoa(min(unused, many)))
	if len(g.open) > 0 {
		marks = append(marks, "last:"+g.written[len(g.written)-1], "in:"+g.open[len(g.open)-1])
	}
	if next := slices.IndexFunc(g.todo, func(s string) bool { return s != growHere && s != closeSymbol }); next >= 0 {
		marks = append(marks, "next:"+g.todo[next])
	}
	cue := model.Cue{Marks: marks}
	if g.todo[0] != growHere {
		draft, _ := slices.BinarySearch(g.symbols, g.todo[0])
		cue.Marks, cue.Draft = append(marks, "given:"+g.todo[0]), int32(draft)
	}
	return cue
}

func (g *growing) After(token int32) model.Guide {
	const deepest = 16
	if token < 1 || int(token) >= len(g.symbols) {
		return nil
	}
	next, symbol := *g, g.symbols[token]
	opens, closes := symbol[0] == '(', symbol == closeSymbol
	switch empty := len(g.written) > 0 && g.written[len(g.written)-1][0] == '('; {
	case g.todo[0] != growHere && symbol == g.todo[0]:
		next.todo = g.todo[1:]
	case g.todo[0] != growHere, closes && empty, opens && (g.room <= 0 || g.grown == deepest), !closes && !empty && g.room <= 0:
		return nil
	case opens:
		next.grown++
	case closes && g.grown == 0:
		next.todo = g.todo[2:]
	case closes:
		next.grown--
	}
	switch next.written = append(slices.Clip(g.written), symbol); {
	case opens:
		next.open = append(slices.Clip(g.open), symbol)
	case closes:
		next.open = g.open[:len(g.open)-1]
	default:
		next.left = maps.Clone(g.left)
		next.left[symbol]--
		next.room--
	}
	return &next
}

func (g *growing) trees() []*syntax.Tree {
	stack := []*syntax.Tree{{}}
	for _, symbol := range g.written {
		parent := stack[len(stack)-1]
		switch {
		case symbol == closeSymbol:
			stack = stack[:len(stack)-1]
		case symbol[0] == '(':
			stack = append(stack, &syntax.Tree{Label: symbol[1:]})
			parent.Children = append(parent.Children, stack[len(stack)-1])
		default:
			parent.Children = append(parent.Children, &syntax.Tree{Label: symbol})
		}
	}
	return stack[0].Children
}
