package tomlfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Append returns the file's bytes with item added to the top-level list of strings
// named key, which it creates if need be. It only inserts: every old byte stays.
func (f *File) Append(key, item string) ([]byte, error) {
	if value, ok := f.Values[key]; ok {
		if _, ok := Strings(value); !ok {
			return nil, fmt.Errorf("%s is not a list of strings", key)
		}
	}
	body := f.insert(key, quote(item))
	if _, err := Parse("the new file", []byte(body)); err != nil {
		return nil, err
	}
	return []byte(f.mark + body), nil
}

// Strings converts a decoded TOML or JSON value to a list of strings.
func Strings(value any) ([]string, bool) {
	items, ok := value.([]any)
	if !ok {
		return nil, false
	}
	list := make([]string, len(items))
	for i, item := range items {
		if list[i], ok = item.(string); !ok {
			return nil, false
		}
	}
	return list, true
}

func (f *File) insert(key, quoted string) string {
	body, newline := string(f.body), "\n"
	if strings.Contains(body, "\r\n") {
		newline = "\r\n"
	}
	var parser unstable.Parser
	at := len(body) // where a new key goes: before any table, or it would join that table
	for parser.Reset(f.body); parser.NextExpression(); {
		node := parser.Expression()
		parts, start, end := keyOf(node)
		if node.Kind != unstable.KeyValue {
			at = startOfComments(body, start)
			break
		}
		if slices.Equal(parts, []string{key}) {
			return extendList(body, node.Value(), end, quoted, newline)
		}
	}
	entry := key + " = [" + quoted + "]" + newline
	if at < len(body) {
		entry += newline
	} else if body != "" && !strings.HasSuffix(body, "\n") {
		entry = newline + entry
	}
	return body[:at] + entry + body[at:]
}

// extendList follows the list's layout: all on one line, or one item a line.
func extendList(body string, list *unstable.Node, keyEnd int, quoted, newline string) string {
	var last unstable.Range
	for items := list.Children(); items.Next(); {
		last = items.Node().Raw
	}
	if last.Length == 0 {
		inside := keyEnd + strings.IndexByte(body[keyEnd:], '[') + 1
		return body[:inside] + quoted + body[inside:]
	}
	start, end := int(last.Offset), int(last.Offset+last.Length)
	indent := body[startOfLine(body, start):start]
	rest, _, _ := strings.Cut(body[end:], "\n")
	rest = strings.TrimSuffix(rest, "\r")
	punctuation, _, _ := strings.Cut(rest, "#")
	if strings.TrimSpace(indent) == "" && strings.TrimSpace(punctuation) == "," {
		lineEnd := end + len(rest)
		return body[:lineEnd] + newline + indent + quoted + "," + body[lineEnd:]
	}
	return body[:end] + ", " + quoted + body[end:]
}

func startOfLine(body string, at int) int {
	return strings.LastIndexByte(body[:at], '\n') + 1
}

// startOfComments returns the start of the line at an offset, or of the comments right above it.
func startOfComments(body string, at int) int {
	for at = startOfLine(body, at); at > 0; {
		above := startOfLine(body, at-1)
		line := strings.TrimSpace(body[above:at])
		// A line that closes a multi-line string can look like a comment.
		if !strings.HasPrefix(line, "#") || strings.Contains(line, `"""`) || strings.Contains(line, "'''") {
			break
		}
		at = above
	}
	return at
}

// quote relies on a JSON string being a TOML string too, but for the DEL character.
func quote(s string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "\x7f", `\u007f`)
}
