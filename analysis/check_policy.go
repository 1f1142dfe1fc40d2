package analysis

import (
	"cmp"
	"strings"

	"reword/analysis/internal/lexicon"
)

// limits say what an audience can read without a finding.
type limits struct {
	underline float64
	// A hard sentence reaches both.
	words int
	grade float64
}

var audienceLimits = map[Audience]limits{
	AudiencePlain:     {0.3, 22, 13},
	AudienceGeneral:   {0.5, 30, 18},
	AudienceTechnical: {0.6, 35, 20},
	AudienceAcademic:  {0.8, 40, 22},
}

var toneUnderline = map[Tone]float64{ToneFormal: 0.3, ToneNeutral: 0.5, ToneCasual: never}

// never is an underline threshold that no entry reaches.
const never = 2

// policy is Settings in the shape that checking needs.
type policy struct {
	Settings
	limits
	thresholds      [2]float64
	allowed, banned wordList
}

func newPolicy(s Settings) *policy {
	p := &policy{
		Settings: s,
		limits:   audienceLimits[cmp.Or(s.Audience, AudienceGeneral)],
		allowed:  newWordList(s.Allow),
		banned:   newWordList(s.Ban),
	}
	p.thresholds = [2]float64{Complex: p.underline, Informal: toneUnderline[cmp.Or(s.Tone, ToneNeutral)]}
	for _, style := range []Style{Complex, Informal} {
		if s.Severity(style.rule()) == SeverityOff {
			p.thresholds[style] = never
		}
	}
	return p
}

func (s Style) rule() string {
	if s == Informal {
		return RuleInformalWord
	}
	return RuleComplexWord
}

// wordList holds a user's words and phrases by each form of their first word.
type wordList map[string][]listedPhrase

type listedPhrase struct {
	// gaps[i] is the text between words[i] and words[i+1].
	words []map[string]bool
	gaps  []string
	// opening and closing are the marks at the ends, as in ".net" and "c++".
	opening, closing string
	// exact is the first word as the user typed it.
	exact string
}

func newWordList(entries []string) wordList {
	list := wordList{}
	for _, entry := range entries {
		s := Sentence{Text: entry, Words: Words(entry)}
		if len(s.Words) == 0 {
			continue
		}
		phrase := listedPhrase{
			opening: lexicon.Fold(s.gap(0)), closing: lexicon.Fold(s.gap(len(s.Words))), exact: lexicon.Fold(s.Words[0].Text),
		}
		for i, w := range s.Words {
			family := map[string]bool{}
			for _, member := range Family(w.Text) {
				family[member], family[member+"'s"] = true, true
			}
			phrase.words = append(phrase.words, family)
			phrase.gaps = append(phrase.gaps, s.gap(i+1))
		}
		for first := range phrase.words[0] {
			list[first] = append(list[first], phrase)
		}
	}
	return list
}

// find returns the length of the longest phrase that starts at word i, and
// whether it starts with the very word that the user listed.
func (l wordList) find(r *reading, i int) (length int, exact bool) {
	for _, phrase := range l[r.vocables[i].key] {
		if n := len(phrase.words); n >= length && phrase.startsAt(r, i) {
			exact = exact && n == length || phrase.exact == r.vocables[i].key
			length = n
		}
	}
	return length, exact
}

func (p listedPhrase) startsAt(r *reading, i int) bool {
	if i+len(p.words) > len(r.Words) {
		return false
	}
	for n := 1; n < len(p.words); n++ {
		if r.gap(i+n) != p.gaps[n-1] || !p.words[n][r.vocables[i+n].key] {
			return false
		}
	}
	return strings.HasSuffix(lexicon.Fold(r.gap(i)), p.opening) && strings.HasPrefix(lexicon.Fold(r.gap(i+len(p.words))), p.closing)
}

// occursIn reports whether folded text contains a listed word or phrase.
func (l wordList) occursIn(text string) bool {
	if len(l) == 0 {
		return false
	}
	r := reading{Sentence: &Sentence{Text: text, Words: Words(text)}}
	for _, w := range r.Words {
		r.vocables = append(r.vocables, &vocable{key: strings.ToLower(w.Text)})
	}
	for i := range r.Words {
		if length, _ := l.find(&r, i); length > 0 {
			return true
		}
	}
	return false
}
