package analysis

import (
	"sort"
	"strings"
	"unicode"

	"reword/analysis/internal/markup"
)

// everyRule is the key of comments that name no rule.
const everyRule = ""

// ignores holds a document's ignore comments, by rule, in source order.
type ignores struct {
	switches map[string][]ruleSwitch
	lines    map[string][]Span
}

type ruleSwitch struct {
	at  int
	off bool
}

// Ignored reports whether a reword-disable comment silences a rule where the span starts.
func (d *Document) Ignored(rule string, at Span) bool {
	latest := ruleSwitch{at: -1}
	for _, key := range [...]string{everyRule, rule} {
		lines := d.ignores.lines[key]
		if i := sort.Search(len(lines), func(i int) bool { return lines[i].End > at.Start }); i < len(lines) && lines[i].Start <= at.Start {
			return true
		}
		switches := d.ignores.switches[key]
		if i := sort.Search(len(switches), func(i int) bool { return switches[i].at > at.Start }); i > 0 && switches[i-1].at > latest.at {
			latest = switches[i-1]
		}
	}
	return latest.off
}

func readIgnores(source string, comments []markup.Span) ignores {
	if len(comments) == 0 {
		return ignores{}
	}
	found := ignores{map[string][]ruleSwitch{}, map[string][]Span{}}
	var next Span // the line after the comment
	for _, c := range comments {
		command, rules := parseDirective(source[c.Start:c.End])
		for _, rule := range rules {
			switch command {
			case "reword-disable", "reword-enable":
				found.switches[rule] = append(found.switches[rule], ruleSwitch{c.Start, command == "reword-disable"})
			case "reword-disable-next-line":
				if next.Start < c.End {
					next = lineAfter(source, c.End)
				}
				found.lines[rule] = append(found.lines[rule], next)
			}
		}
	}
	return found
}

// parseDirective reads "reword-disable rule, rule -- a reason".
func parseDirective(comment string) (command string, rules []string) {
	comment = strings.TrimLeftFunc(comment, func(r rune) bool { return !unicode.IsLetter(r) })
	if !strings.HasPrefix(comment, "reword-") {
		return "", nil
	}
	comment, _, _ = strings.Cut(comment, "--")
	fields := strings.FieldsFunc(comment, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' })
	if len(fields) == 1 {
		return fields[0], []string{everyRule}
	}
	return fields[0], fields[1:]
}

// lineAfter returns the next line that is not blank: formatters and some
// formats put a blank line after a comment.
func lineAfter(source string, at int) Span {
	endOfLine := func(from int) int {
		if n := strings.IndexAny(source[from:], "\r\n"); n >= 0 {
			return from + n
		}
		return len(source)
	}
	start := len(source) - len(strings.TrimLeft(source[endOfLine(at):], " \t\r\n>"))
	return Span{start, endOfLine(start)}
}
