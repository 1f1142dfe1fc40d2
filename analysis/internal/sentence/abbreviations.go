package sentence

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// abbreviation says what may follow a word's full stop within the same sentence.
type abbreviation uint8

const (
	ordinary     abbreviation = iota
	neverLast                 // Dr. Lee; e.g. Paris
	beforeName                // J. Lee; the U.S. Senate
	beforeNumber              // No. 5; elsewhere it is an ordinary word
	oftenLast                 // tape, etc. Then
)

var abbreviations = sync.OnceValue(func() map[string]abbreviation {
	kinds := map[string]abbreviation{}
	for kind, words := range map[abbreviation]string{
		neverLast: `mr mrs mx messrs mme mlle prof drs e.g i.e eg ie cf viz vs incl excl esp approx a.k.a w.r.t p.s n.b attn`,
		beforeName: `dr st mt ft gen gov sen rep pres rev hon capt col lt sgt maj cpl adm cmdr fr jr sr inc ltd co corp bros
			dept univ assn ave blvd rd v al fig figs eq eqs eqn sec sect ch chap vol vols pp ref refs ed eds thm ph.d`,
		beforeNumber: `no nos art para op ex ext pt ver tab sat sun wed mar`,
		oftenLast: `etc a.m p.m jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thur thurs fri min max avg est misc
			oz lb lbs yd mi sq hr hrs yr yrs mo tsp tbsp tel govt ca resp ibid spp sp ms`,
	} {
		for word := range strings.FieldsSeq(words) {
			kinds[word] = kind
		}
	}
	return kinds
})

func abbreviationOf(word string) abbreviation {
	word = strings.TrimLeft(word, "'’")
	if word == "Ms" {
		return neverLast
	}
	if kind, found := abbreviations()[strings.ToLower(word)]; found {
		return kind
	}
	if r, size := utf8.DecodeRuneInString(word); size == len(word) && unicode.IsLetter(r) {
		if unicode.IsUpper(r) {
			return beforeName
		}
		return oftenLast
	}
	if len(word) >= 2 && len(word) <= 5 && strings.Trim(strings.ToLower(word), "bcdfghjklmnpqrstvwxz") == "" && word != strings.ToUpper(word) {
		return oftenLast // no vowel: bldg, Mgmt
	}
	if !strings.Contains(word, ".") {
		return ordinary
	}
	for part := range strings.SplitSeq(word, ".") {
		if r, size := utf8.DecodeRuneInString(part); size != len(part) || !unicode.IsLetter(r) {
			return ordinary
		}
	}
	return beforeName // U.S.
}

var sentenceOpeners = sync.OnceValue(func() map[string]bool {
	openers := map[string]bool{}
	for word := range strings.FieldsSeq(`A An The This That These Those There Here It Its I We You He She They My Our Your His Her Their
		And But Or So Yet Then Thus However Also Instead Otherwise Therefore Now Today Please Thanks Thank Note See Use Let
		If When While Although Though Because Since As After Before Once Unless In On At For From With Without To By Of
		What Which Who Why How Where Do Does Did Is Are Was Were Can Could Would Should Don Not No Yes
		All Any Both Each Every Many Most Some Such One Other Another`) {
		openers[word] = true
	}
	return openers
})

// isSentenceOpener reports whether a token has a capital only because it starts a sentence.
func isSentenceOpener(token string) bool {
	end := strings.IndexFunc(token, func(r rune) bool { return !unicode.IsLetter(r) })
	if end < 0 {
		return sentenceOpeners()[token]
	}
	return token[end] != '.' && sentenceOpeners()[token[:end]]
}
