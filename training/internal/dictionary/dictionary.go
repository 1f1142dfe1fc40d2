// Package dictionary derives parts of speech, inflections and spellings from
// WordNet, spelling lists and treebanks.
package dictionary

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"reword/training/internal/textfile"
)

// Sources name the files that a Dictionary is made from.
type Sources struct {
	// WordNet is a folder of WordNet 3.0's database files.
	WordNet string
	// Spelling is a folder with SCOWL's american-english and british-english, and each with -large.
	Spelling  string
	Treebanks []string
}

// Reading says that a word is one form of a lemma.
type Reading struct {
	Lemma
	Form   byte
	weight float64
}

// Dictionary knows English words, all in lower case.
type Dictionary struct {
	wordNet *wordNet
	tagged  []tagged
	tags    map[string]Forms
	// listed holds the spelling lists' words, and names those with a capital.
	listed, names     map[string]bool
	british, american map[string]string // each from the other spelling
	readings          map[string][]Reading
	inflected         map[Reading]string
	inflections       map[string][]string
}

// Read makes a dictionary.
func Read(s Sources) (*Dictionary, error) {
	d := &Dictionary{
		tags: map[string]Forms{}, listed: map[string]bool{}, names: map[string]bool{},
		british: map[string]string{}, american: map[string]string{},
		readings: map[string][]Reading{}, inflected: map[Reading]string{}, inflections: map[string][]string{},
	}
	var err error
	if d.wordNet, err = readWordNet(s.WordNet); err != nil {
		return nil, err
	}
	for _, path := range s.Treebanks {
		words, err := readTagged(path)
		if err != nil {
			return nil, err
		}
		d.tagged = append(d.tagged, words...)
	}
	for _, t := range d.tagged {
		if !strings.HasPrefix(t.tag, "NNP") {
			forms := d.tags[t.word]
			forms.add(t.form(), 1)
			d.tags[t.word] = forms
		}
	}
	for _, size := range []string{"", "-large"} {
		american, err := d.readSpellingList(filepath.Join(s.Spelling, "american-english"+size))
		if err != nil {
			return nil, err
		}
		british, err := d.readSpellingList(filepath.Join(s.Spelling, "british-english"+size))
		if err != nil {
			return nil, err
		}
		d.pairSpellings(american, british)
	}
	for _, text := range d.Words() {
		for _, class := range Classes {
			if len(d.Senses(Lemma{text, class})) > 0 {
				d.inflect(Lemma{text, class})
			}
		}
	}
	for _, readings := range d.readings {
		slices.SortStableFunc(readings, func(a, b Reading) int { return cmp.Compare(b.weight, a.weight) })
	}
	return d, nil
}

// Words returns the words that the spelling lists have in lower case, sorted.
func (d *Dictionary) Words() []string { return slices.Sorted(maps.Keys(d.listed)) }

// Listed reports whether word is one of Words.
func (d *Dictionary) Listed(word string) bool { return d.listed[word] }

// Name reports whether the spelling lists have the word with a capital.
func (d *Dictionary) Name(word string) bool { return d.names[word] }

// Senses returns a lemma's senses, commonest first.
func (d *Dictionary) Senses(l Lemma) []*Sense { return d.wordNet.senses[l] }

// Readings returns what a word can be, likeliest first.
func (d *Dictionary) Readings(word string) []Reading { return d.readings[word] }

// Lemma returns a word's likeliest dictionary form, in American spelling.
func (d *Dictionary) Lemma(word string) string {
	if readings := d.readings[word]; len(readings) > 0 && d.Forms(word).Commonest() != 'o' {
		word = readings[0].Text
	}
	return d.American(word)
}

// Inflect returns a form of a lemma, or "" if it is unknown.
func (d *Dictionary) Inflect(l Lemma, form byte) string {
	return d.inflected[Reading{Lemma: l, Form: form}]
}

// Inflections returns the other forms of a dictionary form, in all its classes.
func (d *Dictionary) Inflections(text string) []string { return d.inflections[text] }

// Forms returns the chance of each of a word's forms; all zero if it is unknown.
func (d *Dictionary) Forms(word string) Forms {
	const dictionaryWeight = 3 // in treebank uses
	forms, total := d.tags[word], 0.0
	for _, r := range d.readings[word] {
		total += r.weight
	}
	for _, r := range d.readings[word] {
		forms.add(r.Form, dictionaryWeight*r.weight/total)
	}
	if total == 0 && d.listed[word] && forms.Of(FormLetters) == 0 {
		forms.add(formByEnding(word), 1)
	}
	if sum := forms.Of(FormLetters); sum > 0 {
		for i := range forms {
			forms[i] /= sum
		}
	}
	return forms
}

func formByEnding(word string) byte {
	switch {
	case strings.Contains(word, "'"):
		return 'o'
	case strings.HasSuffix(word, "ly"):
		return 'r'
	case strings.HasSuffix(word, "ing"):
		return 'g'
	case strings.HasSuffix(word, "ed"):
		return 'p'
	case strings.HasSuffix(word, "est"), strings.HasSuffix(word, "ble"):
		return 'a'
	case strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss"):
		return 's'
	}
	return 'n'
}

func (d *Dictionary) readSpellingList(path string) (map[string]bool, error) {
	lines, err := textfile.Lines(path)
	list := map[string]bool{}
	for _, word := range lines {
		switch lower := strings.ToLower(word); {
		case strings.HasSuffix(word, "'s"):
		case lower == word || strings.HasPrefix(word+"'", "I'"):
			list[lower], d.listed[lower] = true, true
		default:
			d.names[lower] = true
		}
	}
	return list, err
}
