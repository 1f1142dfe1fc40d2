package main

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"reword/analysis"
	"reword/rewrite"
)

// A job is one sentence to rewrite.
type job struct {
	rewrite.Request
	offset int // of the request's document in the input
}

func (j job) span() analysis.Span {
	s := j.Document.Sentences[j.Sentence]
	return analysis.Span{Start: j.offset + s.Start, End: j.offset + s.End}
}

func (j job) shifted(edits []analysis.Edit) []analysis.Edit {
	edits = slices.Clone(edits)
	for i := range edits {
		edits[i].Start += j.offset
		edits[i].End += j.offset
	}
	return edits
}

// jobsFor picks the sentences that the task's rules flag or that hold an
// --avoid word. With --lines it picks them all. Restructure takes the rest too, but only to mend them.
func (c *rewriteCommand) jobsFor(in *input) []job {
	settings := in.settings
	settings.Ban = slices.Concat(settings.Ban, c.avoid)
	settings.Allow = slices.DeleteFunc(slices.Clone(settings.Allow), func(entry string) bool { return slices.Contains(c.avoid, entry) })

	var jobs []job
	for _, p := range in.parts {
		picked, flagged := map[int]bool{}, map[int][]string{}
		for _, f := range in.checker.Check(p.Document, settings) {
			if f.Rule == analysis.RuleHardSentence {
				picked[f.Sentence] = picked[f.Sentence] || slices.Contains(c.rules, f.Rule)
			} else if slices.Contains(c.rules, f.Rule) || c.avoids(f.Plain) {
				picked[f.Sentence], flagged[f.Sentence] = true, append(flagged[f.Sentence], f.Plain)
			}
		}
		for i, sentence := range p.Sentences {
			asked := c.lines || picked[i]
			if asked || c.name == rewrite.Restructure && mayRestructure(p.Document, sentence, settings) {
				jobs = append(jobs, job{offset: p.offset, Request: rewrite.Request{
					Task: c.name, Document: p.Document, Sentence: i,
					Flagged: flagged[i], Avoid: settings.Ban, Keep: settings.Allow, Unconstrained: c.unconstrained,
					Strength: cmp.Or(analysis.Strength(c.strength), settings.Strength), Count: c.count,
					Template: c.template, Templates: settings.Templates, OnlyMends: !asked && c.template == "",
				}})
			}
		}
	}
	return jobs
}

// mayRestructure leaves alone headings, other people's words, and what an ignore comment covers.
func mayRestructure(d *analysis.Document, s analysis.Sentence, settings analysis.Settings) bool {
	return !s.Heading && (!s.Quoted || settings.CheckQuotes) && !d.Ignored(analysis.RuleHardSentence, s.Span)
}

// avoids reports whether a phrase is, in some inflection, one of those given to --avoid.
func (c *rewriteCommand) avoids(phrase string) bool {
	return slices.ContainsFunc(c.avoid, func(entry string) bool {
		return slices.EqualFunc(analysis.Words(entry), analysis.Words(normalEntry(phrase)), func(listed, found analysis.Word) bool {
			return slices.Contains(analysis.Family(listed.Text), found.Text)
		})
	})
}

func normalEntries(entries []string) []string {
	var normal []string
	for _, entry := range entries {
		if entry = normalEntry(entry); entry != "" {
			normal = append(normal, entry)
		}
	}
	return normal
}

// normalEntry spells a word or phrase as the lists in the settings do.
func normalEntry(entry string) string {
	entry = strings.ReplaceAll(norm.NFC.String(entry), "’", "'")
	return strings.Join(strings.Fields(strings.ToLower(entry)), " ")
}
