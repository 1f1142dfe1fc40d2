package metrics

import (
	"regexp"
	"strings"
	"sync"
)

const maxOrder = 4

type spacingRule struct {
	pattern     *regexp.Regexp
	replacement string
}

// rules13a are those of WMT's mteval-v13a script. They apply one after another.
var rules13a = sync.OnceValue(func() []spacingRule {
	return []spacingRule{
		{regexp.MustCompile(`<skipped>`), ""},
		{regexp.MustCompile(`&quot;`), `"`},
		{regexp.MustCompile(`&amp;`), "&"},
		{regexp.MustCompile(`&lt;`), "<"},
		{regexp.MustCompile(`&gt;`), ">"},
		{regexp.MustCompile(`[^[:^punct:]',.-]`), " $0 "},
		{regexp.MustCompile(`(\D)([.,])`), "$1 $2 "},
		{regexp.MustCompile(`([.,])(\D)`), " $1 $2"},
		{regexp.MustCompile(`(\d)-`), "$1 - "},
	}
})

func tokens13a(line string) []string {
	line = " " + line + " "
	for _, rule := range rules13a() {
		line = rule.pattern.ReplaceAllString(line, rule.replacement)
	}
	return strings.Fields(line)
}

func countNGrams(tokens []string, n int) map[string]int {
	counts := make(map[string]int, len(tokens))
	for i := 0; i+n <= len(tokens); i++ {
		counts[strings.Join(tokens[i:i+n], " ")]++
	}
	return counts
}
