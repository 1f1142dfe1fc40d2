package rewrite

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reword/rewrite/internal/shape"
	"reword/rewrite/syntax"
)

// Template is a name that Request.Template may hold.
type Template struct {
	Name string
	// Summary says what it does. For the writer's own, it is the brackets.
	Summary string
}

// Templates lists the named templates: Reword's, then the writer's own, which hide any of the same name.
func Templates(own map[string]string) (all []Template) {
	for _, kind := range shape.Kinds {
		if _, hidden := own[kind.Name]; !hidden {
			all = append(all, Template{kind.Name, kind.Summary})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		all = append(all, Template{name, own[name]})
	}
	return all
}

// CheckTemplates returns the error that a request with these templates would get, without loading the model.
func CheckTemplates(template string, own map[string]string) error {
	_, err := readShapes(template, own)
	return err
}

// shapes are what a request asks for.
type shapes struct {
	// automatic allows the shapes that Reword picks: those of one kind, or of all if kind is "".
	automatic bool
	kind      string
	brackets  []brackets
}

// brackets is a template as someone wrote it.
type brackets struct {
	label string
	trees []*syntax.Tree
}

func readShapes(template string, own map[string]string) (shapes, error) {
	var names []string
	wanted := shapes{automatic: template == ""}
	template = strings.TrimSpace(template)
	for _, t := range Templates(own) {
		names = append(names, t.Name)
		text, isOwn := own[t.Name]
		switch asked := strings.EqualFold(t.Name, template); {
		case isOwn && (asked || template == ""):
			trees, err := syntax.ReadTemplate(text)
			if err != nil {
				return wanted, fmt.Errorf("the template %q in the settings: %w", t.Name, err)
			}
			wanted.brackets = append(wanted.brackets, brackets{t.Name, trees})
		case asked:
			wanted.automatic, wanted.kind = true, t.Name
		}
	}
	switch {
	case wanted.automatic || len(wanted.brackets) > 0:
		return wanted, nil
	case !strings.ContainsAny(template, "()[]"):
		return wanted, fmt.Errorf("no template is named %q; give brackets, such as %s, or one of: %s",
			template, syntax.ExampleTemplate, strings.Join(names, ", "))
	}
	trees, err := syntax.ReadTemplate(template)
	if err != nil {
		return wanted, fmt.Errorf("the template: %w", err)
	}
	return shapes{brackets: []brackets{{"Your template", trees}}}, nil
}

// commonShapes make up the numbers when a request wants more than the usual three, as for augmenting data.
func commonShapes() (all []brackets) {
	for _, text := range []string{"(S(NP)(VP)(.))", "(S(PP)(,)(NP)(VP)(.))", "(S(ADVP)(,)(NP)(VP)(.))", "(S(SBAR)(,)(NP)(VP)(.))", "(S(NP)(,)(PP)(,)(VP)(.))"} {
		trees, _ := syntax.ReadTemplate(text)
		all = append(all, brackets{text, trees})
	}
	return all
}
