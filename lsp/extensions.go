package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"reword/rewrite"
)

// What the server adds to the protocol, for clients with a picker and a status item of their own.
const (
	methodSuggest = "reword/suggest"
	methodScores  = "reword/scores"
	methodModel   = "$/reword/model"
)

// Request answers the methods that the protocol does not name.
func (s *server) Request(ctx context.Context, method string, params any) (any, error) {
	raw, _ := params.(protocol.LSPAny)
	switch method {
	case methodSuggest:
		return s.suggest(ctx, raw)
	case methodScores:
		return s.scores(ctx, raw)
	}
	return s.UnimplementedServer.Request(ctx, method, params)
}

func invalidParams(format string, args ...any) error {
	return jsonrpc2.NewError(jsonrpc2.InvalidParams, fmt.Sprintf(format, args...))
}

type suggestParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Range        protocol.Range                  `json:"range"`
	Task         rewrite.Task                    `json:"task"`
	Template     string                          `json:"template,omitzero"`
}

type suggestResult struct {
	Suggestions []suggestion `json:"suggestions"`
	Reason      string       `json:"reason,omitzero"`
}

type suggestion struct {
	Label   string           `json:"label"`
	Text    string           `json:"text"`
	Range   protocol.Range   `json:"range"`
	Parts   []part           `json:"parts"`
	Command protocol.Command `json:"command"`
}

// A part is a stretch of the source. One that changes has the other two fields.
type part struct {
	Text    string  `json:"text"`
	NewText *string `json:"newText,omitzero"`
	Edit    *int    `json:"edit,omitzero"`
}

// startRewriting reads the parameters of reword/suggest.
func (s *server) startRewriting(ctx context.Context, raw []byte) (task, *rewriting, error) {
	var params suggestParams
	if err := protocol.Unmarshal(raw, &params); err != nil {
		return task{}, nil, invalidParams("%v", err)
	}
	i := slices.IndexFunc(tasks, func(t task) bool { return t.name == params.Task })
	if i < 0 {
		return task{}, nil, invalidParams("the task must be simplify, formalize or restructure, not %q", params.Task)
	}
	t := tasks[i]
	if t.template = params.Template; t.template != "" && t.name != rewrite.Restructure {
		return task{}, nil, invalidParams("only restructure takes a template")
	}
	v, at, err := s.viewAt(ctx, params.TextDocument.URI, params.Range)
	if err != nil {
		return task{}, nil, err
	} else if v == nil {
		return task{}, nil, s.requestFailed(errNotOpen)
	}
	return t, s.newRewriting(v, at, true), nil
}

func (s *server) suggest(ctx context.Context, raw []byte) (*suggestResult, error) {
	t, r, err := s.startRewriting(ctx, raw)
	if err != nil {
		return nil, err
	}
	choices, err := r.choices(ctx, t)
	if err != nil {
		return nil, s.requestFailed(modelError(err))
	} else if len(choices) == 0 {
		return &suggestResult{Reason: asSentence(r.whyNone())}, nil
	}
	latest, err := s.latestView(ctx, r.view.key)
	if errors.Is(err, errNotOpen) {
		return nil, protocol.ErrContentModified
	} else if err != nil {
		return nil, err
	}
	result := &suggestResult{}
	for _, c := range choices {
		if fitted, ok := latest.fit(c.proposal); ok {
			result.Suggestions = append(result.Suggestions, latest.suggestion(c, fitted))
		}
	}
	if len(result.Suggestions) == 0 {
		result.Reason = asSentence(sentenceChanged)
	}
	return result, nil
}

func (v *view) suggestion(c choice, fitted *proposal) suggestion {
	source := v.document.Source
	start, end := fitted.Revisions[0].reach().Start, fitted.Revisions[len(fitted.Revisions)-1].reach().End
	var parts []part
	at := start
	keepUpTo := func(offset int) {
		if at < offset {
			parts = append(parts, part{Text: source[at:offset]})
		}
	}
	for number, group := range fitted.groups() {
		for _, e := range group {
			keepUpTo(e.Start)
			parts, at = append(parts, part{source[e.Start:e.End], &e.Text, &number}), e.End
		}
	}
	keepUpTo(end)
	return suggestion{
		Label: c.label, Text: c.text, Range: v.text.Range(start, end), Parts: parts,
		Command: newCommand(c.label, commandApply, commandArgument{URI: v.key, Proposal: fitted}),
	}
}

// requestFailed leaves it to the client to show an error.
func (s *server) requestFailed(err error) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	if crash, ok := errors.AsType[*panicError](err); ok {
		s.reportCrash(crash)
	}
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), asSentence(err.Error()))
}

// asSentence is for a message that starts with the server's own words.
func asSentence(message string) string {
	return strings.ToUpper(message[:1]) + withoutLinks(message[1:])
}

type scoresResult struct {
	Grade     float64 `json:"grade"`
	Formality float64 `json:"formality"`
	Words     int     `json:"words"`
}

func (s *server) scores(ctx context.Context, raw []byte) (*scoresResult, error) {
	var params struct {
		TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	}
	if err := protocol.Unmarshal(raw, &params); err != nil {
		return nil, invalidParams("%v", err)
	}
	v, _, err := s.viewAt(ctx, params.TextDocument.URI, protocol.Range{})
	if v == nil || len(v.document.Sentences) == 0 {
		return nil, err
	}
	whole, _ := v.checker.Score(v.document)
	if whole.Words == 0 {
		return nil, nil
	}
	return &scoresResult{whole.Grade, whole.Formality, whole.Words}, nil
}

func (s *server) modelChanged(state modelState) {
	_ = s.conn.Notify(s.ctx, methodModel, state) // fails only as the session ends
}
