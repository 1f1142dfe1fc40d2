package guard

import (
	"regexp"
	"strconv"
	"strings"
)

const (
	figurePattern = `\d+(?:[.,:/]\d+)*`
	belowTwenty   = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
	tens          = "twenty thirty forty fifty sixty seventy eighty ninety"
)

var (
	figure = regexp.MustCompile(figurePattern)
	// amountPart takes the gap before a figure or word with it, if that gap could lie within one amount.
	amountPart = regexp.MustCompile(`([ -]?)(` + figurePattern + `|\pL+)|.`)
	scales     = map[string]float64{"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
	spelled    = func() map[string]float64 {
		values := map[string]float64{}
		for i, word := range strings.Fields(belowTwenty) {
			values[word] = float64(i)
		}
		for i, word := range strings.Fields(tens) {
			values[word] = float64(20 + 10*i)
		}
		return values
	}()
)

// amounts returns a text's numbers in figures, so that "twenty-five" equals "25", and "1.5 million" equals "1,500,000".
func amounts(text string) (all []string) {
	previous := "" // the part before, if it belongs to the last amount
	for _, match := range amountPart.FindAllStringSubmatch(strings.ToLower(text), -1) {
		part, last, joins := match[2], 0.0, false
		if previous != "" && match[1] != "" {
			value, err := strconv.ParseFloat(all[len(all)-1], 64)
			last, joins = value, err == nil
		}
		value, isSpelled := spelled[part]
		switch scale := scales[part]; {
		case joins && scale > 0:
			all[len(all)-1] = inFigures(last * scale)
		case joins && spelled[previous] >= 20 && value > 0 && value < 10:
			all[len(all)-1] = inFigures(last + value)
		case part == "one": // mostly a pronoun
			part = ""
		case isSpelled || scale > 0:
			all = append(all, inFigures(value+scale))
		case figure.MatchString(part):
			all = append(all, strings.ReplaceAll(part, ",", ""))
		default:
			part = ""
		}
		previous = part
	}
	return all
}

// inFigures rounds, since 1.1 times a million is not whole in binary.
func inFigures(value float64) string { return strconv.FormatFloat(value, 'f', 0, 64) }
