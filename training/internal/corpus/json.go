package corpus

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// parseJSON reads one value after another, as in JSON Lines, or one array of them.
func parseJSON(name string, lines []string) (contents, error) {
	c, data := contents{layout: "JSON Lines"}, []byte(strings.Join(lines, "\n"))
	if bytes.Contains(data, []byte(`"`+autoAlignment+`":`)) {
		return parseNewselaAuto(name, data)
	}
	const spaces = " \t\n"
	decoder := json.NewDecoder(bytes.NewReader(data))
	if rest, ok := bytes.CutPrefix(bytes.TrimLeft(data, spaces), []byte("[")); ok && !bytes.HasPrefix(bytes.TrimLeft(rest, spaces), []byte(`"`)) {
		c.layout = "JSON"
		_, _ = decoder.Token() // the bracket just seen
	}
	// fault names the line of the first value at or after an offset.
	fault := func(at int64, err error) error {
		start := len(data) - len(bytes.TrimLeft(data[at:], spaces+","))
		return fmt.Errorf("%s:%d: %w", name, 1+bytes.Count(data[:start], []byte("\n")), err)
	}
	for decoder.More() {
		at := decoder.InputOffset()
		var value any
		if err := decoder.Decode(&value); err != nil {
			return c, fault(at, fmt.Errorf("not JSON: %w", err))
		}
		if err := c.addJSON(value); err != nil {
			return c, fault(at, err)
		}
	}
	at := decoder.InputOffset()
	if rest := string(bytes.Trim(data[at:], spaces)); c.layout == "JSON" && rest != "]" || c.layout != "JSON" && rest != "" {
		return c, fault(at, errors.New("not JSON: its brackets do not match"))
	}
	return c, nil
}

// addJSON adds an object with a source and targets, or an array of them in that order.
func (c *contents) addJSON(value any) error {
	var source, kind any
	var targets []any
	switch v := value.(type) {
	case []any:
		if len(v) > 0 {
			source, targets = v[0], v[1:]
		}
	case map[string]any:
		keys := slices.Sorted(maps.Keys(v))
		columns, err := namedColumns(keys)
		if err != nil {
			return err
		}
		if source = v[keys[columns.source]]; columns.kind >= 0 {
			kind = v[keys[columns.kind]]
		}
		for _, column := range columns.targets {
			if list, ok := v[keys[column]].([]any); ok {
				targets = append(targets, list...)
			} else {
				targets = append(targets, v[keys[column]])
			}
		}
	default:
		return errors.New(`want an object such as {"source": "...", "target": "..."}`)
	}
	var texts []string
	for _, part := range append([]any{kind, source}, targets...) {
		text, ok := part.(string)
		if !ok && part != nil {
			return fmt.Errorf("want text, but found %.40s", fmt.Sprint(part))
		}
		texts = append(texts, text)
	}
	if !c.add(unsplit, texts[1], texts[2:], texts[0]) {
		return errors.New("the source or the target is empty")
	}
	return nil
}
