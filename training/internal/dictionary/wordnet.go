package dictionary

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"reword/training/internal/textfile"
)

// Class is a part of speech, named by the letter of its base form.
type Class byte

// The classes that WordNet covers.
const (
	Noun      Class = 'n'
	Verb      Class = 'v'
	Adjective Class = 'a'
	Adverb    Class = 'r'
)

// Classes lists them all.
var Classes = []Class{Noun, Verb, Adjective, Adverb}

var wordNetNames = map[Class]string{Noun: "noun", Verb: "verb", Adjective: "adj", Adverb: "adv"}

// Lemma is a dictionary form of one class.
type Lemma struct {
	Text  string
	Class Class
}

// Sense is one meaning, shared by its synonyms.
type Sense struct {
	Synonyms []string
	// Field is the number of WordNet's broad field of meaning, such as animals or feelings.
	Field int
	// Specialist is set if the sense belongs to a subject such as law or chemistry.
	Specialist bool
	// Casual is set for slang, colloquialisms and obscenities.
	Casual bool
	// Similar holds, for an adjective, the senses that are close in meaning.
	Similar []*Sense
}

type wordNet struct {
	senses map[Lemma][]*Sense // commonest first
	// uses counts a lemma's senses and its occurrences in WordNet's tagged texts.
	uses      map[Lemma]float64
	irregular map[Lemma][]string
}

func readWordNet(dir string) (*wordNet, error) {
	w := &wordNet{senses: map[Lemma][]*Sense{}, uses: map[Lemma]float64{}, irregular: map[Lemma][]string{}}
	byOffset := map[Class]map[string]*Sense{}
	for _, class := range Classes {
		var files [3][][]string
		for i, pattern := range []string{"data.%s", "index.%s", "%s.exc"} {
			var err error
			if files[i], err = readFields(filepath.Join(dir, fmt.Sprintf(pattern, wordNetNames[class]))); err != nil {
				return nil, err
			}
		}
		byOffset[class] = parseSenses(files[0], byOffset[Noun])
		w.addIndex(class, files[1], byOffset[class])
		for _, fields := range files[2] {
			for _, text := range fields[1:] {
				w.irregular[Lemma{text, class}] = append(w.irregular[Lemma{text, class}], fields[0])
			}
		}
	}
	counts, err := readFields(filepath.Join(dir, "cntlist.rev"))
	for _, fields := range counts {
		text, kind, _ := strings.Cut(fields[0], "%")
		count, _ := strconv.Atoi(fields[len(fields)-1])
		if i := strings.IndexAny("12345", kind[:min(1, len(kind))]); i >= 0 {
			w.uses[Lemma{text, Class("nvara"[i])}] += float64(count)
		}
	}
	return w, err
}

// readFields splits a WordNet file's lines, without the licence and the glosses.
func readFields(path string) ([][]string, error) {
	lines, err := textfile.Lines(path)
	var rows [][]string
	for _, line := range lines {
		line, _, _ = strings.Cut(line, "|")
		if fields := strings.Fields(line); !strings.HasPrefix(line, " ") && len(fields) > 1 {
			rows = append(rows, fields)
		}
	}
	return rows, err
}

// parseSenses reads rows of: offset, field, type, word count in hex, that many
// words with ids, pointer count, and pointers of four fields each.
func parseSenses(rows [][]string, nouns map[string]*Sense) map[string]*Sense {
	senses := map[string]*Sense{}
	rows = slices.DeleteFunc(rows, func(fields []string) bool { return len(fields) < 4 })
	for _, fields := range rows {
		s := &Sense{}
		s.Field, _ = strconv.Atoi(fields[1])
		count, _ := strconv.ParseUint(fields[3], 16, 8)
		for i := 4; i < min(4+2*int(count), len(fields)); i += 2 {
			word, _, _ := strings.Cut(fields[i], "(")
			s.Synonyms = append(s.Synonyms, strings.ReplaceAll(word, "_", " "))
		}
		senses[fields[0]] = s
	}
	if nouns == nil {
		nouns = senses
	}
	for _, fields := range rows {
		s := senses[fields[0]]
		for i := 5 + 2*len(s.Synonyms); i+3 < len(fields); i += 4 {
			switch symbol, offset := fields[i], fields[i+1]; {
			case symbol == ";c":
				s.Specialist = true
			case symbol == ";u" && nouns[offset] != nil:
				s.Casual = s.Casual || slices.ContainsFunc(nouns[offset].Synonyms, isCasualUsage)
			case symbol == "&" && senses[offset] != nil:
				s.Similar = append(s.Similar, senses[offset])
			}
		}
	}
	return senses
}

func isCasualUsage(label string) bool {
	return label == "colloquialism" || label == "slang" || label == "obscenity"
}

// addIndex reads rows that start with a lemma, have its sense count third, and end with its senses.
func (w *wordNet) addIndex(class Class, rows [][]string, senses map[string]*Sense) {
	for _, fields := range rows {
		lemma := Lemma{strings.ReplaceAll(fields[0], "_", " "), class}
		count, _ := strconv.Atoi(fields[min(2, len(fields)-1)])
		for _, offset := range fields[len(fields)-max(0, min(count, len(fields))):] {
			// A sense that spells the word with a capital is a name's.
			if s := senses[offset]; s != nil && slices.Contains(s.Synonyms, lemma.Text) {
				w.senses[lemma] = append(w.senses[lemma], s)
				w.uses[lemma]++
			}
		}
	}
}
