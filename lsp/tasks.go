package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"reword/analysis"
	"reword/rewrite"
)

// A task is one kind of rewrite that the server offers.
type task struct {
	name  rewrite.Task
	verb  string   // starts an action's title
	rules []string // the findings that it mends

	template string // the shape asked for, if any
}

var tasks = []task{
	{name: rewrite.Simplify, verb: "Simplify", rules: []string{analysis.RuleComplexWord, analysis.RuleHardSentence}},
	{name: rewrite.Formalize, verb: "Formalize", rules: []string{analysis.RuleInformalWord}},
	{name: rewrite.Restructure, verb: "Restructure", rules: []string{analysis.RuleHardSentence}},
}

func (t task) kind() protocol.CodeActionKind {
	return protocol.CodeActionKindRefactorRewrite + "." + protocol.CodeActionKind(t.name)
}

// mends reports whether the task has something to mend among some findings.
func (t task) mends(findings []analysis.Finding) bool {
	return slices.ContainsFunc(findings, func(f analysis.Finding) bool { return slices.Contains(t.rules, f.Rule) })
}

// A resultKey holds all that a rewrite depends on, but not the sentence's place, so a
// result outlives changes elsewhere.
type resultKey struct {
	task         rewrite.Task
	folders      modelFolders
	session      int
	source, text string
	wishes       string
}

// An order is a request to the model, with the key to keep its result under.
type order struct {
	rewrite.Request
	key resultKey
}

func (o order) sentenceStart() int { return o.Document.Sentences[o.Sentence].Start }

func (v *view) order(t task, index int) order {
	r := rewrite.Request{
		Task: t.name, Document: v.document, Sentence: index, Template: t.template,
		Avoid: v.settings.Ban, Keep: v.settings.Allow, Strength: v.settings.Strength, Templates: v.settings.Templates,
	}
	for _, f := range v.findingsIn(index, index+1) {
		if f.Rule != analysis.RuleHardSentence && slices.Contains(t.rules, f.Rule) {
			r.Flagged = append(r.Flagged, f.Plain)
		}
	}
	// What comes just before a sentence decides what must be escaped at its start.
	const lead = 4
	sentence := v.document.Sentences[index]
	return order{r, resultKey{
		task: t.name, folders: modelFolders{v.settings.Base, v.settings.Model}, session: v.session,
		source: strings.Clone(v.document.Source[max(0, sentence.Start-lead):sentence.End]),
		text:   strings.Clone(sentence.Text),
		wishes: fmt.Sprintf("%q", []any{r.Flagged, r.Avoid, r.Keep, r.Strength, r.Template, r.Templates}),
	}}
}
