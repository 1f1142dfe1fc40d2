// Package syntax reads, writes and predicts constituency trees, with the labels of the Penn Treebank.
package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Tree is a phrase with children, or a tagged word. In a template it may have neither.
type Tree struct {
	Label string
	// Role is the phrase's function, such as SBJ for a subject, or "".
	Role     string
	Word     string
	Children []*Tree
}

const maxDepth = 200

var (
	escape   = strings.NewReplacer("(", "-LRB-", ")", "-RRB-")
	unescape = strings.NewReplacer("-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}")
)

// String returns the tree in brackets, on one line.
func (t *Tree) String() string {
	text := "(" + t.Label
	if t.Role != "" {
		text += "-" + t.Role
	}
	if t.Word != "" {
		text += " " + escape.Replace(t.Word)
	}
	for _, child := range t.Children {
		text += " " + child.String()
	}
	return text + ")"
}

// Template returns the top two levels, without words or roles, as in (S(NP)(VP)(.)).
func (t *Tree) Template() string {
	text := "(" + t.Label
	for _, child := range t.Children {
		text += "(" + child.Label + ")"
	}
	return text + ")"
}

// Leaves returns the tagged words in order.
func (t *Tree) Leaves() (leaves []*Tree) {
	if len(t.Children) == 0 {
		return []*Tree{t}
	}
	for _, child := range t.Children {
		leaves = append(leaves, child.Leaves()...)
	}
	return leaves
}

// Read parses one bracketed tree. An error gives the position of the fault, in characters from 1.
func Read(text string) (*Tree, error) {
	r := &reader{text: text}
	tree, err := r.tree(0)
	if r.skipSpace(); err == nil && r.at < len(text) {
		return nil, r.fault("text after the last bracket")
	}
	return tree, err
}

type reader struct {
	text string
	at   int
	// labels, if any, are the only ones allowed.
	labels []string
}

func (r *reader) fault(what string) error {
	return fmt.Errorf("character %d: %s", utf8.RuneCountInString(r.text[:r.at])+1, what)
}

func (r *reader) skipSpace() {
	r.at = len(r.text) - len(strings.TrimLeftFunc(r.text[r.at:], unicode.IsSpace))
}

func (r *reader) take(bracket byte) bool {
	if r.skipSpace(); r.at < len(r.text) && r.text[r.at] == bracket {
		r.at++
		return true
	}
	return false
}

func (r *reader) atom() string {
	r.skipSpace()
	rest := r.text[r.at:]
	if end := strings.IndexFunc(rest, func(c rune) bool { return c == '(' || c == ')' || unicode.IsSpace(c) }); end >= 0 {
		rest = rest[:end]
	}
	r.at += len(rest)
	return rest
}

func (r *reader) tree(depth int) (*Tree, error) {
	if depth > maxDepth {
		return nil, r.fault(fmt.Sprintf("more than %d levels", maxDepth))
	}
	if !r.take('(') {
		return nil, r.fault("want (")
	}
	r.skipSpace()
	start := r.at
	t := &Tree{Label: r.atom()}
	t.Word = unescape.Replace(r.atom())
	// NP-SBJ-1 is an NP with the role SBJ; -LRB- is a tag.
	if parts := strings.FieldsFunc(t.Label, func(c rune) bool { return c == '-' || c == '=' }); len(parts) > 1 && t.Word == "" {
		if t.Label = parts[0]; !unicode.IsDigit(rune(parts[1][0])) {
			t.Role = parts[1]
		}
	}
	if t.Label == "" && depth > 0 {
		return nil, r.fault("want a label")
	}
	if err := r.checkLabel(t, start); err != nil {
		return nil, err
	}
	for !r.take(')') {
		if t.Word != "" || r.at == len(r.text) {
			return nil, r.fault("want )")
		}
		child, err := r.tree(depth + 1)
		if err != nil {
			return nil, err
		}
		t.Children = append(t.Children, child)
	}
	return t, nil
}
