package analysis

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"reword/analysis/internal/lexicon"
)

// WordFacts are what the model of formality knows of a word. All are zero for an unknown one.
type WordFacts struct {
	Zipf, Complexity float64
	// PMI is with informal style, from pairs. Casual is the log ratio of informal to formal uses in unpaired text.
	PMI, Casual float64
	// Form is the letter of the likeliest part of speech, as in [Entry].
	Form string
}

// FormalityFeatures calls add with each input of the linear model of a
// sentence's formality, so that the trainer fits what the checker computes.
// know is asked about words as a table spells them. The names may change between releases.
func FormalityFeatures(s *Sentence, know func(word string) WordFacts, add func(name string, value float64)) {
	add("bias", 1)
	if len(s.Words) == 0 {
		return
	}
	n := float64(len(s.Words))
	each := 1 / math.Sqrt(n)
	var casual, mostCasual, mostFormal float64
	previous, previousForm := "^", "^"
	for i, w := range s.Words {
		word := lexicon.Fold(w.Text)
		facts := know(word)
		if i == 0 {
			add("first case "+strconv.Itoa(int(caseOf(w.Text))), 1)
			add("first word "+word, 0.5)
		}
		addWordFeatures(w.Text, word, facts, n, add)
		add("words "+previous+" "+word, 0.7*each)
		add("forms "+previousForm+" "+facts.Form, 0.7*each)
		previous, previousForm = word, facts.Form
		casual += facts.Casual / n
		mostCasual, mostFormal = max(mostCasual, facts.Casual), min(mostFormal, facts.Casual)
	}
	length := math.Log(n)
	add("length", length)
	add("length "+strconv.Itoa(int(2*math.Log2(min(n, 64)))), 1)
	add("characters", math.Log(float64(utf8.RuneCountInString(s.Text))))
	add("casual most", mostCasual/2)
	add("casual least", mostFormal/2)
	add("casual mean", casual)
	add("casual mean "+strconv.Itoa(int(math.Floor(4*casual))), 0.7)
	add("casual by length", casual*length/2)

	// Length and wording weigh differently in a sentence that was typed with care.
	first, _ := utf8.DecodeRuneInString(s.Text)
	care := fmt.Sprint("care ", unicode.IsUpper(first), strings.HasSuffix(s.Text, "."))
	add(care, 1)
	add(care+" length", length/2)
	add(care+" casual", casual)
	addPunctuationFeatures(s, add)
}

// addWordFeatures adds one of n words, both to means and to sums that grow as the root of n.
func addWordFeatures(text, word string, facts WordFacts, n float64, add func(string, float64)) {
	const longest = 24
	each := 1 / math.Sqrt(n)
	shape := "case " + strconv.Itoa(int(caseOf(text)))
	add("word "+word, each)
	add("form "+facts.Form, each)
	add("casual sum", facts.Casual*each)
	add("casual "+strconv.Itoa(int(math.Round(facts.Casual))), each)
	add("pmi mean", 3*facts.PMI/n)
	add("pmi "+strconv.Itoa(int(math.Round(5*max(facts.PMI, -1.5)))), each)
	add("complexity mean", 3*facts.Complexity/n)
	add("complexity "+strconv.Itoa(int(10*facts.Complexity)), each)
	add(shape, 1/n)
	add(shape+" zipf "+strconv.Itoa(int(facts.Zipf)), each)
	add("letters", math.Log(float64(len(word)+1))/n)
	add("letters "+strconv.Itoa(min(len(word), 12)), each)
	letters := []rune("_" + word + "_")
	for i := range min(len(letters)-2, longest) {
		add("part "+string(letters[i:i+3]), 0.35*each)
	}
	if text == "i" || strings.HasPrefix(text, "i") && strings.HasPrefix(word, "i'") {
		add("small i", each)
	}
	if strings.Contains(word, "'") && !strings.HasSuffix(word, "'s") {
		add("contraction", each)
	}
}

var straightMarks = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", "…", "...", " ", "_", "\uFFFC", "")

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
	for i := range len(s.Words) + 1 {
		gap := s.gap(i)
		if gap == " " {
			continue
		}
		marks := []rune(straightMarks.Replace(gap))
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
