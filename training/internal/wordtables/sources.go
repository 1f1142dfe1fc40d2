// Package wordtables learns the tables that the checker reads: those that ship, and a user's own.
package wordtables

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"reword/training/internal/align"
	"reword/training/internal/dictionary"
	"reword/training/internal/textfile"
)

// Sources name the folders that the shipped tables are learned from.
// docs/scores.md says where each file comes from.
type Sources struct {
	Data, WordNet, Spelling, Labels string
	// Simplify and Formalize are the bundled pairs.
	Simplify, Formalize []align.Pair
}

// register is a kind of text.
type register int

const (
	forum register = iota
	chat
	everyday
	formal
	guides
	software
	registers
)

var registerFiles = [registers][]string{
	forum:    {"informal-reddit"},
	chat:     {"informal-chat"},
	everyday: {"tatoeba", "common-voice"},
	formal:   {"formal-textbooks", "formal-wikipedia", "formal-factbook", "textbooks-other", "state-of-the-union"},
	guides:   {"us-government-guides", "open-guides"},
	software: {"python-peps"},
}

// publicPairs add evidence for swaps and complexity, but not for PMI: they drop too much.
var publicPairs = []string{"onestop", "wiki-auto", "swipe", "wiki-doc", "wiki-medical", "iterater", "plainlanguage-gov"}

// knowledge is everything that has been read and counted.
type knowledge struct {
	Sources
	*dictionary.Dictionary
	web, subtitles wordCounts
	texts          [registers]wordCounts
	allTexts       wordCounts
	sentences      [registers][][]string
	// Inside sentences: a word's uses with a capital, and without.
	capital, small wordCounts
	afterA         wordCounts
	afterAn        wordCounts
	public         []align.Pair
	// plainer holds the plain-language guides' replacements.
	plainer      map[string][]string
	vocabulary   []string
	technical    map[string]bool
	zipfs        map[string]float64
	complexity   map[string]float64
	articleVotes map[string]float64
	// err is the first error in reading, after which nothing more is read.
	err error
}

func read(s Sources) (*knowledge, error) {
	k := &knowledge{Sources: s, plainer: map[string][]string{}, zipfs: map[string]float64{}}
	k.Dictionary, k.err = dictionary.Read(dictionary.Sources{
		WordNet: s.WordNet, Spelling: s.Spelling,
		Treebanks: []string{k.path("treebank/masc.train.ptb.gz"), k.path("treebank/gum.train.ptb.gz"), k.path("treebank/ewt.train.conllu.gz")},
	})
	k.readFrequencies(&k.web, "text/frequencies.tsv.gz")
	k.readFrequencies(&k.subtitles, "text/frequencies-subtitles.tsv.gz")
	for r, names := range registerFiles {
		for _, name := range names {
			for _, row := range k.rows("text/"+name+".txt.gz", 1) {
				k.addSentence(register(r), align.Tokens(row[0]))
			}
		}
	}
	k.Simplify = append(k.pairs("simplify/edited-real.tsv.gz"), s.Simplify...)
	k.Formalize = append(k.pairs("formalize/edited-real.tsv.gz"), s.Formalize...)
	for _, name := range publicPairs {
		k.public = append(k.public, k.pairs("simplify/"+name+".tsv.gz")...)
	}
	for _, row := range k.rows("lexicon/plain-words.tsv", 2) {
		if text := align.Fold(row[0]); wordLike(text) {
			k.plainer[text] = append(k.plainer[text], strings.Split(align.Fold(row[1]), "|")...)
		}
	}
	return k, k.err
}

func (k *knowledge) path(name string) string { return filepath.Join(k.Data, filepath.FromSlash(name)) }

func (k *knowledge) rows(name string, columns int) (rows [][]string) {
	if k.err == nil {
		rows, k.err = textfile.Rows(k.path(name), columns)
	}
	return rows
}

func (k *knowledge) number(name, field string) float64 {
	n, err := strconv.ParseFloat(field, 64)
	if err != nil && k.err == nil {
		k.err = fmt.Errorf("%s: %q is not a number", k.path(name), field)
	}
	return n
}

func (k *knowledge) pairs(name string) []align.Pair {
	var pairs []align.Pair
	for _, row := range k.rows(name, 2) {
		pairs = append(pairs, align.NewPair(row[0], row[1]))
	}
	return pairs
}

func (k *knowledge) readFrequencies(counts *wordCounts, name string) {
	for _, row := range k.rows(name, 2) {
		counts.add(row[0], k.number(name, row[1]))
	}
}

func (k *knowledge) addSentence(r register, tokens []string) {
	for i, token := range tokens {
		if token == align.Break {
			continue
		}
		tokens[i] = align.Fold(token)
		word := k.American(tokens[i])
		k.texts[r].add(word, 1)
		k.allTexts.add(word, 1)
		if i == 0 || r <= chat { // where case and articles are not to be trusted
			continue
		}
		if strings.ContainsFunc(token, unicode.IsUpper) {
			k.capital.add(word, 1)
		} else {
			k.small.add(word, 1)
		}
		switch tokens[i-1] {
		case "a":
			k.afterA.add(word, 1)
		case "an":
			k.afterAn.add(word, 1)
		}
	}
	k.sentences[r] = append(k.sentences[r], tokens)
}
