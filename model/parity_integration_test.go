//go:build integration

package model

import "testing"

func TestFlanT5SmallAgreesWithTransformers(t *testing.T) {
	const name = "google/flan-t5-small"
	assertAgreesWithTransformers(t, openExact(t, name), references(name))
}

func TestTheBareBaseFollowsAnInstructionAndABan(t *testing.T) {
	base := must(OpenBase(t.Context(), "", nil))
	defer func() { _ = base.Close() }()
	gen := must(NewGenerator(base))
	must(0, gen.Read(t.Context(), nil, "Translate to German: The house is small."))
	ban := Constraint{Avoid: []string{"KLEIN"}}
	results := must(gen.Search(t.Context(), Beam{Width: 4}, Constraint{}, ban))
	if got := results[0][0].Text; got != "Das Haus ist klein." {
		t.Errorf("unconstrained: %q", got)
	}
	if got := results[1][0].Text; !ban.Allows(got) {
		t.Errorf("constrained: %q", got)
	}
}
