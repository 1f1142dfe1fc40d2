package analysis

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"reword/analysis/internal/lexicon"
)

const (
	// A swap is offered only if the word has this chance of being in the swap's form.
	sureOfForm      = 0.85
	maxReplacements = 3
	maxHints        = 4
)

func (m *match) offerSwaps(f *Finding, d *Document, p *policy, variety lexicon.Variety) {
	for _, swap := range m.Swaps {
		text := respell(swap.Text, variety)
		if len(f.Replacements) == maxReplacements || m.forms.Chance(swap.Forms) < sureOfForm ||
			p.banned.occursIn(text) || !m.fits(text) {
			continue
		}
		text = m.recase(text)
		if edits, ok := m.edits(d, text); ok && !slices.Contains(f.Replacements, text) {
			f.Replacements = append(f.Replacements, text)
			f.Edits = append(f.Edits, edits)
		}
	}
	f.Hints = slices.Clone(f.Replacements)
	for _, hint := range m.Hints {
		hint = respell(hint, variety)
		offered := slices.ContainsFunc(f.Hints, func(h string) bool { return slices.Contains(Family(h), hint) })
		if len(f.Hints) < maxHints && !offered && !p.banned.occursIn(hint) {
			f.Hints = append(f.Hints, hint)
		}
	}
}

func respell(text string, variety lexicon.Variety) string {
	words := strings.Fields(text)
	for i, word := range words {
		w, _ := lexicon.Find(word)
		if words[i] = w.Spelled(variety); word == "i" {
			words[i] = "I"
		}
	}
	return strings.Join(words, " ")
}

func among(word, list string) bool {
	return word != "" && strings.Contains(" "+list+" ", " "+word+" ")
}

const (
	determiners    = "a an the this that these those its their our your his her my any no every each"
	degreeWords    = "very more most less least so too as quite how highly fairly"
	quantifiers    = "enough more many much most some several few"
	particles      = "up out off down back away over"
	objectPronouns = "it them him her me us you"
)

// fits reports whether English grammar lets text stand between the match's neighbours.
func (m *match) fits(text string) bool {
	words := strings.Fields(strings.ToLower(text))
	first, last := words[0], words[len(words)-1]
	modifier := m.forms.Chance("ar") > 0.5
	graded := among(m.before, degreeWords)
	switch {
	case first == m.before || last == m.after:
		return false
	case m.repeats(text): // "start and commence"
		return false
	case among(first, quantifiers+" "+determiners) && (graded || among(m.before, determiners)): // "an enough reason"
		return false
	case len(words) > 1 && among(last, particles) && among(m.after, objectPronouns): // "speed up it"
		return false
	case modifier && among(m.before, "more most less") && countSyllables(text) == 1: // "more hard"
		return false
	case len(words) == 2 && strings.Contains(m.head.key, "'") && !m.expands(last):
		return false
	case m.Forms == "r" && among(m.after, determiners): // "somewhat a hack"
		return false
	case modifier && graded && len(words) > 1: // "very very big"
		return false
	}
	return true
}

// expands reports whether a contraction can be written out with this last word.
func (m *match) expands(last string) bool {
	next, _ := lexicon.Find(m.after)
	switch {
	case last == "not": // "do not you"
		return !among(m.after, "i you he she it we they there that this") && !strings.HasSuffix(m.in.Text, "?")
	case strings.HasSuffix(m.head.key, "'s"): // "is" or "has"?
		return last == "is" && next.Forms().Chance("dpr") < 0.2
	case strings.HasSuffix(m.head.key, "'d"): // "would" or "had"?
		return last == "would" && next.Forms().Chance("v") > sureOfForm
	}
	return true
}

// repeats reports whether text is already a word close by.
func (m *match) repeats(text string) bool {
	const reach = 2
	near := m.in.Words[max(m.first-reach, 0):min(m.end+reach, len(m.in.Words))]
	return len(text) > 2 && slices.ContainsFunc(near, func(w Word) bool { return strings.EqualFold(w.Text, text) })
}

// recase gives text the letter case and apostrophes of the words that it replaces.
func (m *match) recase(text string) string {
	if m.curly {
		text = strings.ReplaceAll(text, "'", "’")
	}
	original := caseOf(m.in.Words[m.first].Text)
	switch {
	case m.shouted, original == allCapitals && !m.initialism(text):
		return strings.ToUpper(text)
	case original == capitalised && len(m.in.Words) > 1 && m.titled:
		words := strings.Fields(text)
		for i, word := range words {
			if i == 0 || len(word) > 3 || among(word, particles) {
				words[i] = capitalise(word)
			}
		}
		return strings.Join(words, " ")
	case original == capitalised, original == allCapitals && m.first == 0: // "BTW" opens a sentence
		return capitalise(text)
	}
	return text
}

func capitalise(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// edits replace the match with text, and make an article before it agree.
func (m *match) edits(d *Document, text string) ([]Edit, bool) {
	first, last := m.in.Words[m.first], m.in.Words[m.end-1]
	edits, ok := d.Replace(m.in, first.At, last.At+len(last.Text), text)
	if !ok || m.first == 0 || strings.Trim(m.in.gap(m.first), " \"“‘'(") != "" {
		return edits, ok
	}
	article := m.in.Words[m.first-1]
	letterName := article.Text == "A" && !m.in.opens(m.first-1) && !m.shouted && !m.titled // "plan A"
	if !among(strings.ToLower(article.Text), "a an") || letterName {
		return edits, true
	}
	sound, _ := lexicon.Find(splitPhrase(lexicon.Fold(text))[0])
	wanted := article.Text[:1]
	if sound.TakesAn() {
		wanted += "n"
		if m.shouted {
			wanted = "AN"
		}
	}
	if len(wanted) == len(article.Text) {
		return edits, true
	}
	mended, ok := d.Replace(m.in, article.At, article.At+len(article.Text), wanted)
	return append(mended, edits...), ok
}

// initialism is true of "BTW" and "ASAP", whose capitals are no emphasis to carry over to text.
func (m *match) initialism(text string) bool {
	const longest = 4
	return m.style == Informal && len(m.words) == 1 && len(m.head.key) <= longest &&
		(!m.head.InDictionary() || strings.Contains(text, " "))
}
