package syntax

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"reword/analysis"
	"reword/model"
)

// Parser tags and parses sentences. One goroutine uses it at a time.
type Parser struct {
	tagger  *model.Tagger
	classes [][]string
}

// NewParser takes an adapter from "reword train --task parse".
func NewParser(base *model.Base, adapter *model.Adapter) (*Parser, error) {
	tagger, err := model.NewTagger(base, adapter)
	if err != nil {
		return nil, err
	}
	if len(adapter.Info.Tagging.Labels) != Heads {
		return nil, errors.New("the adapter is not a parser")
	}
	return &Parser{tagger, adapter.Info.Tagging.Labels}, nil
}

// Parse returns the likeliest tree over tokens, which Tokens makes from text.
func (p *Parser) Parse(ctx context.Context, tokens []string) (*Tree, error) {
	if len(tokens) == 0 {
		return nil, errors.New("there is nothing to parse")
	}
	logits, err := p.tagger.Tag(ctx, Spellings(tokens))
	if err != nil {
		return nil, err
	}
	return build(tokens, bestLabels(logits, p.classes)), nil
}

var typography = strings.NewReplacer("``", `"`, "''", `"`, "“", `"`, "”", `"`, "‘", "'", "’", "'", "`", "'", "{", "(", "}", ")")

// Spellings returns tokens as the model reads them, since treebanks and writers differ in their quotation marks.
func Spellings(tokens []string) []string {
	spellings := make([]string, len(tokens))
	for i, token := range tokens {
		spellings[i] = typography.Replace(token)
	}
	return spellings
}

var (
	clitic = regexp.MustCompile(`(?i)^(.+?)(n['’]t|['’](?:s|d|m|ll|re|ve))$|^(can)(not)$|^(gon|wan)(na)$|^(got)(ta)$`)
	mark   = regexp.MustCompile(`\.{2,}|-{2,}|[?!]+|\S`)
)

// WithPlaceholders writes X1, X2 and so on where a sentence has code, math or an address.
func WithPlaceholders(sentence string) string {
	parts := strings.Split(sentence, analysis.Object)
	for i := 1; i < len(parts); i++ {
		parts[i] = "X" + strconv.Itoa(i) + parts[i]
	}
	return strings.Join(parts, "")
}

// Tokens splits a sentence as the treebanks do: "don't" is "do" and "n't", and "Dr." keeps its full stop.
// Code, math and addresses become X1, X2 and so on, which the parser takes for names.
func Tokens(sentence string) (tokens []string) {
	sentence = WithPlaceholders(sentence)
	words, at := analysis.Words(sentence), 0
	for i, word := range words {
		if gap := sentence[at:word.Start]; i > 0 && word.Text == "s" && (gap == "'" || gap == "’") {
			word.Start = at // after a digit, as in "X1's", the apostrophe lies outside the word
		}
		tokens = append(tokens, mark.FindAllString(sentence[at:word.Start], -1)...)
		at = word.End
		if parts := clitic.FindStringSubmatch(word.Text); parts != nil {
			tokens = append(tokens, strings.Fields(strings.Join(parts[1:], " "))...)
			continue
		}
		if rest := sentence[at:]; i+1 < len(words) && strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, "..") {
			at++
		}
		tokens = append(tokens, sentence[word.Start:at])
	}
	return append(tokens, mark.FindAllString(sentence[at:], -1)...)
}
