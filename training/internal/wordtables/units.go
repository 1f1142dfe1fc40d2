package wordtables

import (
	"cmp"
	"slices"
	"strings"

	"reword/analysis"
	"reword/training/internal/align"
	"reword/training/internal/dictionary"
)

const (
	mostSwaps = 2
	mostHints = 3
	// anyClass is the class of words that do not inflect and that WordNet lacks, and of most phrases.
	anyClass dictionary.Class = 0
)

// unit is a word or phrase in its dictionary form, with the evidence of all its forms.
type unit struct {
	text                 string
	uses, removed, added float64
	// seen counts what editors put in its place, in dictionary form.
	seen map[dictionary.Class]map[string]float64

	underline, score float64
	forms            string
	technical        bool
	// A labelled unit has a label, a reviewed one has its swaps from it, and a verbal one opens with a verb.
	labelled, reviewed, verbal bool
	swaps                      map[dictionary.Class][]string
	hints                      []string
}

type units map[string]*unit

func (us units) at(text string) *unit {
	if us[text] == nil {
		us[text] = &unit{text: text, seen: map[dictionary.Class]map[string]float64{}, swaps: map[dictionary.Class][]string{}}
	}
	return us[text]
}

func (u *unit) phrase() bool { return strings.ContainsAny(u.text, " -") }

// swapped is how often the unit was replaced in place.
func (u *unit) swapped() float64 {
	sum := 0.0
	for _, counts := range u.seen {
		for _, count := range counts {
			sum += count
		}
	}
	return sum
}

// dictionaryForm returns a word's lemma, or a phrase with its opening verb's.
func (k *knowledge) dictionaryForm(text string) string {
	words := strings.Fields(text)
	if len(words) == 1 || k.opensWithVerb(text) {
		words[0] = k.Lemma(words[0])
	}
	for i, word := range words {
		words[i] = k.American(word)
	}
	return strings.Join(words, " ")
}

// opensWithVerb leaves out "be", whose forms depend on the subject.
func (k *knowledge) opensWithVerb(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return k.Forms(first).Of("vzdpg") > 0.5 && k.Lemma(first) != "be"
}

// gather adds a corpus's swaps to the units, and its counts too if it is one that they are judged on.
func (k *knowledge) gather(us units, fates align.Fates, weight float64, judged bool) {
	for _, text := range sortedKeys(fates) {
		if !wordLike(text) {
			continue
		}
		f, u := fates[text], us.at(k.dictionaryForm(text))
		if judged {
			u.uses, u.removed, u.added = u.uses+f.Uses, u.removed+f.Removed, u.added+f.Added
		}
		for _, swap := range sortedKeys(f.Swaps) {
			if class, base, ok := k.uninflect(text, swap); ok && base != u.text {
				if u.seen[class] == nil {
					u.seen[class] = map[string]float64{}
				}
				u.seen[class][base] += weight * f.Swaps[swap]
			}
		}
	}
}

// head splits off the word of a phrase that inflects.
func head(text string, class dictionary.Class) (before, word, after string) {
	if class == dictionary.Noun {
		at := strings.LastIndexByte(text, ' ') + 1
		return text[:at], text[at:], ""
	}
	word, _, _ = strings.Cut(text, " ")
	return "", word, text[len(word):]
}

// uninflect returns the class in which swap can stand for text, and swap's dictionary form in it.
func (k *knowledge) uninflect(text, swap string) (class dictionary.Class, base string, ok bool) {
	if !wordLike(swap) || swap == "" {
		return 0, "", false
	}
	words := strings.Fields(swap)
	for i, word := range words {
		words[i] = k.American(word)
	}
	swap = strings.Join(words, " ")
	first, rest, _ := strings.Cut(text, " ")
	if rest != "" && !k.opensWithVerb(text) || len(k.Readings(first)) == 0 || k.Forms(first).Commonest() == 'o' {
		return anyClass, swap, true
	}
	const fitting = 0.02
	best := fitting
	for _, r := range k.Readings(first) {
		if k.American(r.Text) != k.Lemma(first) {
			continue
		}
		chance := k.Forms(first).Of(string(r.Form))
		before, word, after := head(swap, r.Class)
		if modifier := r.Class == dictionary.Adjective || r.Class == dictionary.Adverb; modifier {
			if len(words) == 1 {
				chance *= k.Forms(word).Of(map[byte]string{'a': "apg", 'r': "ro"}[r.Form])
			}
			if chance > best && r.Text == first {
				class, base, best = r.Class, swap, chance
			}
			continue
		}
		for _, other := range k.Readings(word) {
			if both := chance * k.Forms(word).Of(string(other.Form)); other.Form == r.Form && both > best {
				class, base, best = r.Class, before+other.Text+after, both
			}
		}
	}
	return class, base, best > fitting
}

// spellings returns every form of a unit that the checker should match.
func (k *knowledge) spellings(u *unit) []string {
	first, rest, phrase := strings.Cut(u.text, " ")
	texts := []string{u.text}
	if !phrase {
		for _, form := range k.Inflections(first) {
			if k.Lemma(form) == first && k.Forms(form).Commonest() != 'o' {
				texts = append(texts, form)
			}
		}
	} else if u.verbal || !u.labelled && k.opensWithVerb(u.text) {
		for _, form := range []byte("zdpg") {
			if word := k.Inflect(dictionary.Lemma{Text: first, Class: dictionary.Verb}, form); word != "" {
				texts = append(texts, word+" "+rest)
			}
		}
	}
	for _, text := range texts {
		words := strings.Fields(text)
		for i, word := range words {
			words[i] = k.British(word)
		}
		texts = append(texts, strings.Join(words, " "))
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// inflectedSwaps returns a unit's swaps in the forms that text can have.
func (k *knowledge) inflectedSwaps(u *unit, text string) []analysis.Swap {
	var swaps []analysis.Swap
	add := func(text, forms string) {
		i := slices.IndexFunc(swaps, func(s analysis.Swap) bool { return s.Text == text })
		if i < 0 {
			swaps = append(swaps, analysis.Swap{Text: text, Forms: forms})
		} else if swaps[i].Forms != "" && !strings.Contains(swaps[i].Forms, forms) {
			swaps[i].Forms += forms
		}
	}
	first, _, _ := strings.Cut(text, " ")
	lemma, _, _ := strings.Cut(u.text, " ")
	if k.American(first) == lemma {
		for _, swap := range u.swaps[anyClass] {
			add(swap, "")
		}
		for _, swap := range u.swaps[dictionary.Adverb] {
			add(swap, "ro")
		}
		for _, swap := range u.swaps[dictionary.Adjective] {
			add(swap, "a")
			if len(u.swaps[dictionary.Verb]) == 0 && k.Forms(first).Of("pg") > 0 {
				add(swap, "pg") // "convoluted" is an adjective however it is tagged
			}
		}
	}
	for _, class := range []dictionary.Class{dictionary.Noun, dictionary.Verb} {
		for _, swap := range u.swaps[class] {
			before, word, after := head(swap, class)
			for _, r := range k.Readings(k.American(first)) {
				if r.Class != class || r.Text != lemma {
					continue
				}
				inflected := k.Inflect(dictionary.Lemma{Text: word, Class: class}, r.Form)
				switch {
				case class == dictionary.Verb && word == "be", r.Form == 'p' && (word == "get" || word == "have"):
					// These need the subject, or have no passive.
				case r.Form == byte(class):
					add(swap, string(r.Form))
				case inflected != "":
					add(before+k.American(inflected)+after, string(r.Form))
					if r.Form == 'p' && after == "" && strings.HasSuffix(inflected, "ed") {
						add(k.American(inflected), "a") // "a truncated file"
					}
				}
			}
		}
	}
	return swaps
}

// addUnits gives each form of each underlined unit an entry.
func (k *knowledge) addUnits(entries entrySet, us units, style analysis.Style) {
	const lowestThreshold = 0.3
	for _, key := range sortedKeys(us) {
		u := us[key]
		if u.underline < lowestThreshold {
			continue
		}
		for _, text := range k.spellings(u) {
			if own := us[k.American(text)]; own != nil && own != u && own.labelled {
				continue
			}
			e := entries.at(text)
			e.Underline, e.Forms, e.Technical = u.underline, u.forms, u.technical
			e.Score = u.score
			if style == analysis.Complex && !u.phrase() {
				e.Score = cmp.Or(k.complexity[text], u.score)
			}
			e.Swaps, e.Hints = k.inflectedSwaps(u, text), u.hints[:min(len(u.hints), mostHints)]
		}
	}
}

// chooseSwaps keeps the replacements that editors agree on, or that one editor and a reference work do.
func (k *knowledge) chooseSwaps(u *unit, vouched func(dictionary.Class, string) bool) {
	all := map[string]float64{}
	for _, class := range append([]dictionary.Class{anyClass}, dictionary.Classes...) {
		for _, swap := range align.Ranked(u.seen[class]) {
			count, backed := u.seen[class][swap], vouched(class, swap)
			share := count / max(u.removed, u.swapped())
			sure := count >= 2 && share >= 0.4 || backed && count >= 1 && share >= 0.25
			if sure && len(u.swaps[class]) < mostSwaps {
				u.swaps[class] = append(u.swaps[class], swap)
			}
			if backed || count >= 2 && share >= 0.1 || count >= 1 && share >= 0.5 {
				all[swap] += count
			}
		}
	}
	u.hints = align.Ranked(all)
}

// synonyms returns WordNet's words for the unit's first senses in a class.
func (k *knowledge) synonyms(u *unit, class dictionary.Class, senses int) []string {
	var found []string
	all := k.Senses(dictionary.Lemma{Text: u.text, Class: class})
	for _, sense := range all[:min(senses, len(all))] {
		found = append(found, sense.Synonyms...)
		if len(sense.Similar) == 1 { // the plain adjective that a rare one is a kind of
			found = append(found, sense.Similar[0].Synonyms...)
		}
	}
	return found
}
