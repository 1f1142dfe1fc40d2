package analysis

import (
	"strings"

	"reword/analysis/internal/lexicon"
)

// usage is what a whole document shows about its writer's vocabulary.
type usage struct {
	words, technical int
	spellings        [3]int
	// names holds listed words that have a capital inside a sentence.
	names map[string]bool
	// uses holds the distinct sentences in which a word, or a word with the next, occurs.
	uses     map[string]map[string]bool
	headings map[string]bool
}

const (
	// A word in this many distinct sentences is one of the document's terms.
	termUses = 3
	// Unless it is a noun, it must also be one word in this many.
	termSpacing = 1000
	// An entry with this much evidence is poor style however often it is used.
	certainUnderline = 0.9
	// A document is technical if one word in this many is.
	technicalSpacing = 80
)

func newUsage() *usage {
	return &usage{names: map[string]bool{}, uses: map[string]map[string]bool{}, headings: map[string]bool{}}
}

func (u *usage) observe(r *reading) {
	u.words += len(r.Words)
	for i, v := range r.vocables {
		// Oxford spells "-ize" too, and a name keeps its own spelling.
		own := !r.Quoted && !r.Words[i].Quoted
		if v.Variety() != lexicon.Either && own && !strings.Contains(v.key, "iz") && (r.opens(i) || caseOf(r.Words[i].Text) != capitalised) {
			u.spellings[v.Variety()]++
		}
		if v.Technical() {
			u.technical++
		}
		if len(v.alone) > 0 && !r.Heading && !r.opens(i) && caseOf(r.Words[i].Text) == capitalised {
			u.names[v.key] = true
		}
	}
}

func (u *usage) count(matches []match) {
	for i := range matches {
		m := &matches[i]
		term := m.term()
		if term == "" {
			continue
		}
		if u.uses[term] == nil {
			u.uses[term] = map[string]bool{}
		}
		u.uses[term][m.in.Text] = true
		if m.in.Heading {
			u.headings[term] = true
		}
	}
}

// term returns what the document must repeat for the match to be its own term,
// or "" if no repetition would excuse it.
func (m *match) term() string {
	switch {
	case len(m.words) > 1 || m.forms.Chance("ro") > 0.5:
		return ""
	case m.style == Informal:
		if m.Underline < certainUnderline && m.forms.Chance("ns") > 0.5 {
			return m.head.Lemma()
		}
	case m.Underline < certainUnderline || m.forms.Chance("ns") > 0.5:
		return m.head.Lemma()
	case m.forms.Chance("a") > 0.5 && m.after != ".":
		if next, _ := lexicon.Find(m.after); next.Forms().Chance("ns") > 0.5 {
			return m.head.key + " " + next.Lemma() // "ubiquitous computing"
		}
	}
	return ""
}

// excuses reports whether the document uses the match as a name or a term.
func (u *usage) excuses(m *match, audience Audience) bool {
	if m.banned || m.trained {
		return false
	}
	if m.Technical && (audience == AudienceTechnical || u.technical*technicalSpacing >= u.words) {
		return true
	}
	if len(m.words) == 1 && u.names[m.head.key] && caseOf(m.in.Words[m.first].Text) == capitalised {
		return true
	}
	term := m.term()
	uses := len(u.uses[term])
	frequent := m.forms.Chance("ns") > 0.5 || uses*termSpacing >= u.words
	return uses >= termUses && frequent || uses > 1 && u.headings[term]
}

// variety returns the spelling that the document mostly uses.
func (u *usage) variety() lexicon.Variety {
	if u.spellings[lexicon.British] > u.spellings[lexicon.American] {
		return lexicon.British
	}
	return lexicon.American
}
