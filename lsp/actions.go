package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"reword/analysis"
)

// maxFindingsInMenu keeps the menu for a large selection readable.
const maxFindingsInMenu = 10

// An offer is a code action in the making. It proposes edits, or else runs a command.
type offer struct {
	title     string
	kind      protocol.CodeActionKind
	finding   *analysis.Finding
	preferred bool

	proposal *proposal
	command  string
	argument any
}

// A kindFilter is a request's "only". The empty one allows every kind.
type kindFilter []protocol.CodeActionKind

func (only kindFilter) allows(kind protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(k protocol.CodeActionKind) bool {
		return k == "" || strings.HasPrefix(string(kind)+".", string(k)+".")
	})
}

func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	v, at, err := s.viewAt(ctx, params.TextDocument.URI, params.Range)
	if v == nil {
		return []protocol.CommandOrCodeAction{}, err
	}
	only := kindFilter(params.Context.Only)
	var fixes, rewrites, exceptions []offer
	if only.allows(protocol.CodeActionKindQuickFix) {
		findings := v.findingsAt(at)
		findings = findings[:min(len(findings), maxFindingsInMenu)]
		fixes, exceptions = v.replacementOffers(findings), v.exceptionOffers(findings)
	}
	// An editor asks by itself whenever the cursor rests. A bare one names no trigger.
	if params.Context.TriggerKind != protocol.CodeActionTriggerKindAutomatic {
		rewrites = s.rewriteOffers(ctx, v, at, only, len(fixes)+len(exceptions) == 0)
	} else {
		s.cursorRests(v, at)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return s.actions(ctx, v, slices.Concat(fixes, rewrites, exceptions))
}

// actions turns offers into code actions for the latest text, which may be newer than v's.
func (s *server) actions(ctx context.Context, v *view, offers []offer) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	if len(offers) == 0 {
		return actions, nil
	}
	latest, err := s.latestView(ctx, v.key)
	if errors.Is(err, errNotOpen) {
		return actions, nil
	} else if err != nil {
		return nil, err
	}
	lostRewrite := false
	for _, o := range offers {
		action := &protocol.CodeAction{Title: o.title, Kind: &o.kind}
		if o.finding != nil && latest == v {
			action.Diagnostics = []protocol.Diagnostic{v.diagnostic(*o.finding)}
		}
		if o.preferred {
			action.IsPreferred = new(true)
		}
		if o.proposal == nil {
			action.Command = newCommand(o.title, o.command, o.argument)
		} else if fitted, ok := latest.fit(o.proposal); !ok {
			lostRewrite = lostRewrite || o.kind != protocol.CodeActionKindQuickFix
			continue
		} else if s.can.applyEdit {
			// An edit in the action would be applied as it is, however late the writer chose it.
			action.Command = newCommand(o.title, commandApply, commandArgument{URI: v.key, Proposal: o.proposal})
		} else {
			action.Edit = s.workspaceEdit(latest, fitted)
		}
		actions = append(actions, action)
	}
	if lostRewrite {
		s.show(protocol.MessageTypeInfo, sentenceChanged)
	}
	return actions, nil
}

func (v *view) replacementOffers(findings []analysis.Finding) []offer {
	var offers []offer
	for _, f := range findings {
		for i, replacement := range f.Replacements {
			title := fmt.Sprintf("Replace %s with %s", quoted(f.Plain), quoted(replacement))
			if replacement == "" {
				title = "Remove " + quoted(f.Plain)
			}
			offers = append(offers, offer{
				title: title, kind: protocol.CodeActionKindQuickFix, finding: &f, preferred: i == 0,
				proposal: v.propose(v.revise(f.Sentence, f.Edits[i])),
			})
		}
	}
	return offers
}

// exceptionOffers returns the ways to be rid of findings and keep the text.
func (v *view) exceptionOffers(findings []analysis.Finding) []offer {
	var offers []offer
	for _, f := range findings {
		dismiss := offer{
			title: "Dismiss this hard sentence", kind: protocol.CodeActionKindQuickFix, finding: &f,
			command: commandDismiss, argument: commandArgument{URI: v.key, Entry: v.document.Sentences[f.Sentence].Dismissal(f.Span)},
		}
		if f.Rule != analysis.RuleHardSentence {
			dismiss.title = "Dismiss " + quoted(f.Plain) + " here"
			allow := dismiss
			allow.title = "Allow this word: " + quoted(f.Plain)
			allow.command, allow.argument = commandAllow, commandArgument{URI: v.key, Entry: f.Plain}
			if strings.Contains(f.Plain, " ") {
				allow.title = "Allow this phrase: " + quoted(f.Plain)
			}
			offered := slices.ContainsFunc(offers, func(o offer) bool { return strings.EqualFold(o.title, allow.title) })
			if !offered && !v.bans(f.Plain) {
				offers = append(offers, allow)
			}
		}
		offers = append(offers, dismiss)
	}
	return offers
}

// bans reports whether the settings ban a word. A ban outweighs an allowance in the same file.
func (v *view) bans(word string) bool {
	return slices.ContainsFunc(analysis.Family(word), func(form string) bool { return slices.Contains(v.settings.Ban, form) })
}

func quoted(text string) string { return `"` + text + `"` }
