package analysis

import (
	"cmp"
	"slices"
	"strings"

	"reword/analysis/internal/lexicon"
)

// vocable is all that a checker knows of one word.
type vocable struct {
	lexicon.Word
	key       string
	syllables int
	variety   lexicon.Variety
	technical bool
	// english is false for a word that could as well be a name or another language's.
	english bool
	// alone holds the word's own entries, and phrases those that it starts, by second word.
	alone   []*listing
	phrases map[string][]*listing
}

// listing is a table's entry that can become a finding.
type listing struct {
	Entry
	words   []string
	style   Style
	trained bool
}

// Shorter words need this frequency to count as English: the dictionary also has "et" and "nous".
const (
	longWord    = 7
	englishZipf = 3.3
)

// usualVocabulary is the distinct words of a long document. Maps start with room for them, since growing is slow.
const usualVocabulary = 3500

func (c *Checker) vocable(text string) *vocable {
	key := lexicon.Fold(text)
	c.mu.RLock()
	v := c.vocabulary[key]
	c.mu.RUnlock()
	if v != nil {
		return v
	}
	key = strings.Clone(key) // the cache must not hold on to a document
	word, known := lexicon.Find(key)
	v = &vocable{Word: word, key: key, syllables: countSyllables(key), variety: word.Variety(), technical: word.Technical()}
	for _, l := range slices.Concat(c.listings(Complex, key), c.listings(Informal, key)) {
		if len(l.words) == 1 {
			v.alone = append(v.alone, l)
			continue
		}
		if v.phrases == nil {
			v.phrases = map[string][]*listing{}
		}
		v.phrases[l.words[1]] = append(v.phrases[l.words[1]], l)
	}
	v.english = len(v.alone) > 0 || word.InDictionary() && (word.Zipf >= englishZipf || len(key) >= longWord)
	if known { // so that typing cannot grow the cache without bound
		c.mu.Lock()
		c.vocabulary[key] = v
		c.mu.Unlock()
	}
	return v
}

// listings returns the entries that start with a word. The user's table has the last word.
func (c *Checker) listings(style Style, key string) []*listing {
	var found []*listing
	trained := c.trained[style]
	if trained != nil {
		for _, e := range trained.underlined(key) {
			shipped, _ := c.shipped[style].entry(e.Text)
			if len(e.Swaps) == 0 {
				e.Swaps = shipped.Swaps
			}
			e.Score = cmp.Or(shipped.Score, e.Score)
			found = append(found, &listing{e, splitPhrase(e.Text), style, true})
		}
	}
	for _, e := range c.shipped[style].underlined(key) {
		if trained != nil {
			if own, _ := trained.entry(e.Text); own.Underline > e.Underline || own.kept() {
				continue
			}
		}
		found = append(found, &listing{e, splitPhrase(e.Text), style, false})
	}
	return found
}

// underlined returns the entries for a word, and for the phrases that it starts, that deserve a finding.
func (t *Table) underlined(word string) []Entry {
	var entries []Entry
	for key, fields := range t.rows.Prefixed(word) {
		rest := key[len(word):]
		if rest != "" && rest[0] > '-' { // phrases sort before longer words
			break
		}
		if (rest == "" || rest[0] == ' ' || rest[0] == '-') && hasUnderline(fields) {
			if e, err := parseEntry(key, fields); err == nil && e.Underline > 0 {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// splitPhrase cuts text at each space and hyphen.
func splitPhrase(text string) []string {
	return strings.Split(strings.ReplaceAll(text, "-", " "), " ")
}

// kept reports whether a corpus shows that its editors leave the word alone.
func (e Entry) kept() bool {
	const evidence = 3
	return e.Source >= evidence && e.Target >= e.Source
}
