package guard

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"reword/analysis"
)

var (
	negators = set(`no not never none nobody nothing nowhere neither nor cannot nope nah idk idc dunno
		dont doesnt didnt cant wont isnt arent wasnt werent hasnt havent hadnt shouldnt wouldnt couldnt aint`)
	// These words hold a negation that a rewrite may spell out: "lacks", "does not have".
	negativeStems = strings.Fields(`without unless absen lack fail refus declin prohibit forbid ban bar preclud prevent
		refrain abstain avoid omit neglect exclu exempt except devoid void seldom rare hardly barely scarce zero
		deny denie ignor miss cease stop free only regardless neither optional absolv waive withh
		disagree disallow disapprov disbelie discontinu dishonest dislik disregard dissatisf dissimilar distrust mistrust`)
	// In "inform" and "increase" the prefix negates nothing; in adjectives and what is made of them, it does.
	negatedWord      = regexp.MustCompile(`^(un|non)|^i[nmlr].{3,}(ble|bly|ent|ant|ate|ive|al|ous|ect|id|ar|ete|ure|ite|ity|ly|ence|acy)$`)
	negativePrefixes = strings.Fields("un in im il ir dis non mis")
)

func isNegator(word string) bool {
	return negators[strings.TrimSuffix(word, "'s")] || strings.HasSuffix(word, "n't")
}

// positiveOf returns "safe" for "unsafe", and "" for a word with no negative prefix.
func positiveOf(word string) string {
	for _, prefix := range negativePrefixes {
		if rest, ok := strings.CutPrefix(word, prefix); ok && len(rest) > 3 && analysis.Zipf(rest) > 0 {
			return rest
		}
	}
	return ""
}

func holdsNegation(word string) bool {
	return word == "non" || positiveOf(word) != "" && negatedWord.MatchString(word) || strings.HasSuffix(word, "less") && word != "less" ||
		slices.ContainsFunc(negativeStems, func(stem string) bool {
			return strings.HasPrefix(word, stem) && (len(stem) > 3 || slices.Contains(analysis.Family(stem), word))
		})
}

func count(words []string, match func(string) bool) (n int) {
	for _, word := range words {
		if match(word) {
			n++
		}
	}
	return n
}

func (s *Source) negation(out text) error {
	lost, added := s.beyond(out), out.beyond(s.text)
	gained := count(added, isNegator) - count(lost, isNegator)
	switch {
	case gained > count(lost, holdsNegation):
		return errors.New("a negation is new")
	case -gained > count(added, holdsNegation):
		return errors.New("a negation is lost")
	case gained != 0:
		return nil
	}
	for _, sides := range [][2][]string{{lost, added}, {added, lost}} {
		for _, word := range sides[0] {
			if positive := positiveOf(word); slices.Contains(sides[1], positive) && !out.has(strings.TrimSuffix(word, positive)+" "+positive) {
				return fmt.Errorf("%q and %q are opposites", word, positive)
			}
		}
	}
	return nil
}
