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
	// uses counts the distinct sentences in which a word, or a word with the next, occurs.
	uses     map[string]int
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

// sentenceUsage is what one sentence adds to a usage.
type sentenceUsage struct {
	technical int32
	spellings [3]int32
	names     []string
}

func (r *reading) usage() (u sentenceUsage) {
	for i, v := range r.vocables {
		// Oxford spells "-ize" too, and a name keeps its own spelling.
		own := !r.Quoted && !r.Words[i].Quoted
		if v.variety != lexicon.Either && own && !strings.Contains(v.key, "iz") && (r.opens(i) || caseOf(r.Words[i].Text) != capitalised) {
			u.spellings[v.variety]++
		}
		if v.technical {
			u.technical++
		}
		if len(v.alone) > 0 && !r.Heading && !r.opens(i) && caseOf(r.Words[i].Text) == capitalised {
			u.names = append(u.names, v.key)
		}
	}
	return u
}

func newUsage(d *Document, sentences []sentenceUsage, matches []match) *usage {
	u := &usage{names: map[string]bool{}, uses: map[string]int{}, headings: map[string]bool{}}
	for i, s := range sentences {
		u.words += len(d.Sentences[i].Words)
		u.technical += int(s.technical)
		for variety, count := range s.spellings {
			u.spellings[variety] += int(count)
		}
		for _, name := range s.names {
			u.names[name] = true
		}
	}
	u.countTerms(matches)
	return u
}

func (u *usage) countTerms(matches []match) {
	type use struct {
		term     string
		sentence int
	}
	counted, firstWith := make(map[use]bool, len(matches)), make(map[string]int, len(matches))
	last, original := -1, 0
	for i := range matches {
		m := &matches[i]
		if m.term == "" {
			continue
		}
		if m.sentence != last { // a repeated sentence counts as its original
			last = m.sentence
			if _, repeated := firstWith[m.in.Text]; !repeated {
				firstWith[m.in.Text] = m.sentence
			}
			original = firstWith[m.in.Text]
		}
		if !counted[use{m.term, original}] {
			counted[use{m.term, original}] = true
			u.uses[m.term]++
		}
		if m.in.Heading {
			u.headings[m.term] = true
		}
	}
}

// asTerm returns what the document must repeat for the match to be its own term,
// or "" if no repetition would excuse it.
func (m *match) asTerm() string {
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
	uses := u.uses[m.term]
	frequent := m.forms.Chance("ns") > 0.5 || uses*termSpacing >= u.words
	return uses >= termUses && frequent || uses > 1 && u.headings[m.term]
}

// variety returns the spelling that the document mostly uses.
func (u *usage) variety() lexicon.Variety {
	if u.spellings[lexicon.British] > u.spellings[lexicon.American] {
		return lexicon.British
	}
	return lexicon.American
}
