package dictionary

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"reword/training/internal/textfile"
)

// FormLetters are the parts of speech, as analysis.Entry describes them.
const FormLetters = "nsvzdpgaro"

// Forms holds a number for each of FormLetters.
type Forms [len(FormLetters)]float64

// Of returns the sum for the given letters.
func (f Forms) Of(letters string) float64 {
	sum := 0.0
	for i := range letters {
		sum += f[strings.IndexByte(FormLetters, letters[i])]
	}
	return sum
}

func (f *Forms) add(letter byte, amount float64) {
	f[strings.IndexByte(FormLetters, letter)] += amount
}

var formOfTag = map[string]byte{
	"NN": 'n', "NNS": 's', "VB": 'v', "VBP": 'v', "VBZ": 'z', "VBD": 'd', "VBN": 'p', "VBG": 'g',
	"JJ": 'a', "JJR": 'a', "JJS": 'a', "RB": 'r', "RBR": 'r', "RBS": 'r',
}

type tagged struct{ word, tag string }

func (t tagged) form() byte {
	if form, ok := formOfTag[t.tag]; ok {
		return form
	}
	return 'o'
}

// boundary stands for punctuation and for the ends of sentences.
var boundary = tagged{".", "."}

var leaf = regexp.MustCompile(`\(([^ ()]+) ([^ ()]+)\)`)

// readTagged returns the words of a Penn-style or CoNLL-U treebank.
func readTagged(path string) ([]tagged, error) {
	lines, err := textfile.Lines(path)
	words := []tagged{boundary}
	add := func(word, tag string) {
		word = strings.ToLower(strings.ReplaceAll(word, "’", "'"))
		switch last := &words[len(words)-1]; {
		case *last != boundary && (word == "n't" || len(word) > 1 && word[0] == '\''): // the checker keeps these whole
			*last = tagged{last.word + word, "clitic"}
		case tag == "" || tag[0] < 'A' || tag[0] > 'Z' || tag == "HYPH":
			words = append(words, boundary)
		default:
			words = append(words, tagged{word, tag})
		}
	}
	for _, line := range lines {
		if columns := strings.Split(line, "\t"); len(columns) == 10 && columns[4] != "_" {
			if columns[0] == "1" {
				words = append(words, boundary)
			}
			add(columns[1], columns[4])
		} else if line[0] == '(' {
			words = append(words, boundary)
			for _, m := range leaf.FindAllStringSubmatch(line, -1) {
				add(m[2], m[1])
			}
		}
	}
	return append(words, boundary), err
}

// ContextRows returns the rows of the checker's table of neighbours: for each
// common word before (<) or after (>) a word, and for each form of the other
// neighbours (#), how it changes the log odds of each form, in tenths.
func (d *Dictionary) ContextRows() []string {
	const commonUses, smoothing = 30, 6
	counts := map[string]*Forms{}
	var overall Forms
	for i := 1; i+1 < len(d.tagged); i++ {
		t := d.tagged[i]
		if t == boundary || strings.HasPrefix(t.tag, "NNP") {
			continue
		}
		overall.add(t.form(), 1)
		for side, neighbour := range map[string]string{"<": d.tagged[i-1].word, ">": d.tagged[i+1].word} {
			// A noun's or an adjective's own neighbours are too few to trust.
			if tags := d.tags[neighbour]; neighbour != "." && (tags.Of("vzdpgro") < commonUses || tags.Of("nsa") > tags.Of("vzdpgro")) {
				neighbour = "#" + string(d.Forms(neighbour).Commonest())
			}
			if counts[side+neighbour] == nil {
				counts[side+neighbour] = &Forms{}
			}
			counts[side+neighbour].add(t.form(), 1)
		}
	}
	var rows []string
	for key, count := range counts {
		row := key
		for i := range count {
			prior := overall[i] / overall.Of(FormLetters)
			chance := (count[i] + smoothing*prior) / (count.Of(FormLetters) + smoothing)
			row += fmt.Sprintf("\t%d", int(math.Round(10*math.Log(chance/prior))))
		}
		rows = append(rows, row)
	}
	return rows
}

// Commonest returns the letter of the likeliest form; a noun's if all are zero.
func (f Forms) Commonest() byte {
	best := 0
	for i := range f {
		if f[i] > f[best] {
			best = i
		}
	}
	return FormLetters[best]
}
