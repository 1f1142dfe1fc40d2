package analysis

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/bmatcuk/doublestar/v4"

	"reword/analysis/internal/tomlfile"
)

// settingsVersion is the newest version of the settings format that this release reads.
const settingsVersion = 1

// maxTemplates bounds the time of a restructure, which tries each.
const maxTemplates = 16

// A layer applies one source of settings over the weaker ones, and gathers its mistakes.
type layer struct {
	document string                    // absolute path, or empty
	root     string                    // the folder of a project's file; empty for what the user set
	locate   func(key []string) string // where a key was written, for messages
	mistakes []error
}

func (l *layer) apply(s *Settings, values map[string]any) error {
	if version, ok := values["version"]; ok {
		if err := checkVersion(version); err != nil {
			// The other keys may mean something else in that version.
			l.report([]string{"version"}, err)
			return errors.Join(l.mistakes...)
		}
	}
	l.applyKeys(s, values, nil, "version", "override")
	if overrides, ok := values["override"]; ok {
		l.applyOverrides(s, overrides)
	}
	return errors.Join(l.mistakes...)
}

func checkVersion(value any) error {
	version, err := strconv.Atoi(fmt.Sprint(value))
	switch {
	case err != nil || version < 1:
		return fmt.Errorf("version must be a whole number, such as %d", settingsVersion)
	case version > settingsVersion:
		return fmt.Errorf("version %d needs a newer Reword; this one reads version %d", version, settingsVersion)
	}
	return nil
}

// applyKeys applies the table found at a key. The caller deals with the keys named in others.
func (l *layer) applyKeys(s *Settings, table map[string]any, at []string, others ...string) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key := append(slices.Clip(at), name)
		set, known := setters[name]
		switch {
		case known:
			if err := set(l, s, table[name]); err != nil {
				l.report(key, fmt.Errorf("%s: %w", name, err))
			}
		case name == "severity":
			l.applySeverities(s, table[name], key)
		case name == "templates":
			l.applyTemplates(s, table[name], key)
		case !slices.Contains(others, name):
			valid := slices.Concat(slices.Sorted(maps.Keys(setters)), []string{"severity", "templates"}, others)
			l.report(key, unknownKey(name, valid))
		}
	}
}

func (l *layer) applySeverities(s *Settings, value any, at []string) {
	table, ok := value.(map[string]any)
	if !ok {
		l.report(at, errors.New(`severity must be a table, such as { complex-word = "warning" }`))
		return
	}
	severities := map[string]Severity{}
	maps.Copy(severities, s.severities)
	for _, rule := range slices.Sorted(maps.Keys(table)) {
		key := append(slices.Clip(at), rule)
		if _, ok := setters[rule]; ok {
			l.report(key, fmt.Errorf("%q is not a rule; move it above the [severity] line", rule))
		} else if _, ok := defaultSeverities[rule]; !ok {
			l.report(key, unknownKey(rule, slices.Sorted(maps.Keys(defaultSeverities))))
		} else if severity, err := ParseSeverity(fmt.Sprint(table[rule])); err != nil {
			l.report(key, fmt.Errorf("%s: %w", rule, err))
		} else {
			severities[rule] = severity
		}
	}
	s.severities = severities
}

// applyTemplates leaves the brackets to the rewriter, which knows what a tree may hold.
func (l *layer) applyTemplates(s *Settings, value any, at []string) {
	table, ok := value.(map[string]any)
	if !ok {
		l.report(at, errors.New(`templates must be a table, such as { plain = "(S(NP)(VP)(.))" }`))
		return
	}
	templates := map[string]string{}
	maps.Copy(templates, s.Templates)
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key := append(slices.Clip(at), name)
		template, isText := table[name].(string)
		switch _, isKey := setters[name]; {
		case isKey && !strings.Contains(template, "("):
			l.report(key, fmt.Errorf("%q is not a template; move it above the [templates] line", name))
		case !isText:
			l.report(key, fmt.Errorf(`%s: must be a template in quotation marks, such as "(S(NP)(VP)(.))"`, name))
		case len(templates) == maxTemplates && templates[name] == "":
			l.report(key, fmt.Errorf("%s: there may be at most %d templates", name, maxTemplates))
		default:
			templates[name] = template
		}
	}
	s.Templates = templates
}

func (l *layer) applyOverrides(s *Settings, value any) {
	misshapen := errors.New("start each override with [[override]], in double brackets")
	overrides, ok := value.([]any)
	if !ok {
		l.report([]string{"override"}, misshapen)
	}
	for i, override := range overrides {
		at := []string{"override", strconv.Itoa(i)}
		table, ok := override.(map[string]any)
		if !ok {
			l.report(at, misshapen)
			continue
		}
		matched, err := l.matches(table["files"])
		if err != nil {
			l.report(append(at, "files"), err)
		}
		target := s
		if !matched {
			target = new(Settings) // a mistake shows whichever document is being checked
		}
		l.applyKeys(target, table, at, "files")
	}
}

// matches reports whether any of an override's globs covers the document. They work
// as in .gitignore: a folder covers all that is in it, and a name with no slash
// matches at any depth. So does any glob that the user set, having no project to start from.
func (l *layer) matches(value any) (bool, error) {
	globs, ok := tomlfile.Strings(value)
	if !ok || len(globs) == 0 {
		return false, errors.New(`an override needs a list of globs, such as files = ["docs/**"]`)
	}
	name := strings.TrimLeft(filepath.ToSlash(strings.TrimPrefix(l.document, l.root)), "/")
	matched := false
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return false, fmt.Errorf("files: %q is not a valid glob", glob)
		}
		glob = strings.TrimSuffix(glob, "/")
		anchored := l.root != "" && strings.Contains(glob, "/")
		glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
		if !anchored {
			glob = "**/" + glob
		}
		matched = matched || doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name)
	}
	return matched && l.document != "", nil
}

func (l *layer) report(key []string, err error) {
	// Finding a line reads the whole file again, and nobody reads past the first few mistakes.
	const maxMistakes = 10
	if len(l.mistakes) < maxMistakes {
		l.mistakes = append(l.mistakes, fmt.Errorf("%s: %w", l.locate(key), err))
	}
}

func unknownKey(name string, valid []string) error {
	lower := strings.ToLower(name)
	nearest := slices.MinFunc(valid, func(a, b string) int {
		return levenshtein.ComputeDistance(lower, a) - levenshtein.ComputeDistance(lower, b)
	})
	return fmt.Errorf("unknown key %q; the nearest valid key is %q", name, nearest)
}
