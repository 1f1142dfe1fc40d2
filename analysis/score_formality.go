package analysis

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"reword/analysis/internal/lexicon"
)

// FormalityFeatures calls add with each input of the linear model of a
// sentence's formality, so that the trainer fits what the checker computes.
// The names may change between releases. know gives a folded word's frequency
// and its log ratio of informal to formal uses.
func FormalityFeatures(s *Sentence, know func(word string) (zipf, casual float64), add func(name string, value float64)) {
	add("bias", 1)
	if len(s.Words) == 0 {
		return
	}
	n := float64(len(s.Words))
	add("length", math.Log(n))
	add("length "+strconv.Itoa(int(2*math.Log2(min(n, 64)))), 1)
	addPunctuationFeatures(s, add)

	each := 1 / math.Sqrt(n)
	mostCasual, mostFormal := 0.0, 0.0
	for i, w := range s.Words {
		word := lexicon.Fold(w.Text)
		zipf, casual := know(word)
		shape := strconv.Itoa(int(caseOf(w.Text)))
		mostCasual, mostFormal = max(mostCasual, casual), min(mostFormal, casual)
		if i == 0 {
			add("first case "+shape, 1)
			add("first word "+word, 0.5)
		}
		add("word "+word, each)
		add("casual mean", casual/n)
		add("casual sum", casual*each)
		add("casual "+strconv.Itoa(int(math.Round(casual))), each)
		add("case "+shape, 1/n)
		add("zipf "+strconv.Itoa(int(zipf))+" case "+shape, each)
		add("letters", math.Log(float64(len(word)))/n)
		add("letters "+strconv.Itoa(min(len(word), 12)), each)
		if len(word) > 5 && utf8.RuneStart(word[len(word)-3]) {
			add("ending "+word[len(word)-3:], each/2)
		}
		if w.Text == "i" || strings.HasPrefix(w.Text, "i'") {
			add("small i", each)
		}
		if strings.Contains(word, "'") && !strings.HasSuffix(word, "'s") {
			add("contraction", each)
		}
	}
	add("casual most", mostCasual/2)
	add("casual least", mostFormal/2)
}

// addPunctuationFeatures names each distinct run of marks between words, and the last.
func addPunctuationFeatures(s *Sentence, add func(string, float64)) {
	const longestRun = 3
	seen := map[string]bool{}
	once := func(name string) {
		if !seen[name] {
			seen[name] = true
			add(name, 0.5)
		}
	}
	straighten := strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", "…", "...", " ", "_", "\uFFFC", "")
	for i := range len(s.Words) + 1 {
		gap := s.gap(i)
		if gap == " " {
			continue
		}
		marks := []rune(straighten.Replace(gap))
		marks = marks[:min(len(marks), longestRun)]
		if i == len(s.Words) {
			once("end " + string(marks))
		}
		once("marks " + string(marks))
		for _, mark := range marks {
			if unicode.IsPunct(mark) || unicode.IsSymbol(mark) {
				once("mark " + string(mark))
			}
		}
	}
}
