package corpus

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	invisible = strings.NewReplacer("\u200b", "", "\u00ad", "", "\ufeff", "", "\x00", "")
	straight  = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "…", "...", "\u2010", "-", "\u2011", "-")
)

// tidy removes the differences that nobody can see.
func tidy(text string) string {
	return strings.Join(strings.Fields(norm.NFC.String(invisible.Replace(text))), " ")
}

// forModel returns rows with straight quotes, and with their tokens rejoined if most were taken apart.
func forModel(rows []row) []row {
	tokenised := 0
	for _, r := range rows {
		if strings.HasSuffix(r.Source, " .") && strings.HasSuffix(r.References[0], " .") {
			tokenised++
		}
	}
	mend := straight.Replace
	if 2*tokenised > len(rows) {
		mend = func(text string) string { return rejoin(straight.Replace(text)) }
	}
	mended := make([]row, len(rows))
	for i, r := range rows {
		mended[i] = row{Item{mend(r.Source), make([]string, len(r.References))}, r.kind}
		for j, target := range r.References {
			mended[i].References[j] = mend(target)
		}
	}
	return mended
}

var (
	treebankBrackets = strings.NewReplacer("-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-lrb-", "(", "-rrb-", ")", "-lsb-", "[", "-rsb-", "]")
	clingsLeft       = regexp.MustCompile(`(?i)^([.,;:!?%)\]']|\.\.\.|n't|'(s|d|m|ll|re|ve))$`)
)

// rejoin undoes the Penn Treebank's tokenising.
func rejoin(text string) string {
	var out strings.Builder
	afterOpener, quoting := true, false
	for token := range strings.FieldsSeq(treebankBrackets.Replace(text)) {
		opens, closes := token == "(" || token == "[" || token == "$", clingsLeft.MatchString(token)
		switch token {
		case "``", "''", `"`:
			quoting = token == "``" || token == `"` && !quoting
			token, opens, closes = `"`, quoting, !quoting
		case "`":
			token, opens = "'", true
		}
		if !afterOpener && !closes {
			out.WriteByte(' ')
		}
		out.WriteString(token)
		afterOpener = opens
	}
	return out.String()
}
