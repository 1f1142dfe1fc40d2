package shape

import (
	"slices"
	"strings"

	"reword/analysis"
	"reword/rewrite/internal/kin"
	"reword/rewrite/syntax"
)

// formsFor returns the forms of a word, or of its verb or adverb, whose spelling does not rule out a tag.
func formsFor(tag string, leaf *syntax.Tree) (forms []string) {
	word := strings.ToLower(leaf.Word)
	verbs := []string{word}
	if tag == "RB" {
		return kin.Adverbs(word)
	} else if !leaf.IsVerb() {
		verbs = kin.Actions(word)
	}
	for _, verb := range verbs {
		forms = append(forms, kin.Forms(verb)...)
	}
	// The dictionary may file "releases" under the noun alone.
	for _, form := range forms {
		if tag == syntax.Present && !strings.HasSuffix(form, "ing") && analysis.Zipf(form+"s") > 0 && !slices.Contains(forms, form+"s") {
			forms = append(forms, form+"s")
		}
	}
	return slices.DeleteFunc(forms, func(form string) bool { return !fitsTag(form, tag) })
}

func fitsTag(form, tag string) bool {
	const regularForms = 4 // walk, walks, walked and walking
	family := kin.Forms(form)
	gerund := strings.HasSuffix(form, "ing") && slices.ContainsFunc(family, func(other string) bool { return len(other) < len(form) })
	past := strings.HasSuffix(form, "ed") && !slices.Contains(family, form+"s")
	switch {
	case tag == "VBG" || gerund:
		return tag == "VBG" && gerund
	case tag == syntax.Present:
		return !past
	case isThirdSingular(form):
		return false
	case tag == "VB":
		return !past
	case !past && form != "got" && slices.ContainsFunc(family, isStrongParticiple):
		if (tag == "VBN") != isStrongParticiple(form) {
			return false
		}
	}
	// Only a few verbs, such as "put" and "come", have a past that is spelled as their base.
	base := slices.ContainsFunc(family, func(other string) bool {
		return other == form+"s" || other == form+"es" || other == strings.TrimSuffix(form, "y")+"ies"
	})
	unchanging := len(family) < regularForms || strings.HasSuffix(form, "t") && !slices.Contains(family, form+"ed") && !strings.HasSuffix(form, "ght")
	return !base || unchanging || tag == "VBN" && (strings.HasSuffix(form, "come") || strings.HasSuffix(form, "run")) || slices.Contains([]string{"found", "saw", "fell"}, form)
}

func isThirdSingular(form string) bool {
	return strings.HasSuffix(form, "s") && !strings.HasSuffix(form, "ss") && !strings.HasSuffix(form, "us")
}

// isStrongParticiple reports whether a form is a participle and never a past tense: "drawn", "done", "sung".
func isStrongParticiple(form string) bool {
	family := kin.Forms(form)
	if slices.Contains(family, form+"ing") {
		return false // "open" and "own" are bases
	}
	ending := slices.ContainsFunc(strings.Fields("en wn orn orne done gone"), func(ending string) bool { return strings.HasSuffix(form, ending) })
	return ending || strings.Contains(form, "u") && slices.Contains(family, strings.Replace(form, "u", "a", 1))
}
