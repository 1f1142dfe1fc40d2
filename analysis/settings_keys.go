package analysis

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"reword/analysis/internal/tomlfile"
)

// setters holds the plain keys of the settings format. Each leaves the settings as
// they were if it refuses the value.
var setters = map[string]func(l *layer, s *Settings, value any) error{
	"audience": func(_ *layer, s *Settings, value any) error {
		return setChoice(&s.Audience, value, AudiencePlain, AudienceGeneral, AudienceTechnical, AudienceAcademic)
	},
	"tone": func(_ *layer, s *Settings, value any) error {
		return setChoice(&s.Tone, value, ToneCasual, ToneNeutral, ToneFormal)
	},
	"strength": func(_ *layer, s *Settings, value any) error {
		return setChoice(&s.Strength, value, StrengthCareful, StrengthBalanced, StrengthBold)
	},
	"prepare-rewrites": func(_ *layer, s *Settings, value any) error {
		prepare := !s.SkipPreparation
		err := setSwitch(&prepare, value)
		s.SkipPreparation = !prepare
		return err
	},
	"allow":          func(_ *layer, s *Settings, value any) error { return addEntries(&s.Allow, &s.Ban, value) },
	"ban":            func(_ *layer, s *Settings, value any) error { return addEntries(&s.Ban, &s.Allow, value) },
	"dismiss":        func(_ *layer, s *Settings, value any) error { return addEntries(&s.dismissed, new([]string), value) },
	"check-quotes":   func(_ *layer, s *Settings, value any) error { return setSwitch(&s.CheckQuotes, value) },
	"check-comments": func(_ *layer, s *Settings, value any) error { return setSwitch(&s.CheckComments, value) },
	"model":          func(l *layer, s *Settings, value any) error { return l.setFolder(&s.Model, value) },
	"base": func(l *layer, s *Settings, value any) error {
		if l.root != "" {
			// Loading a base writes its packed copy to the user's cache, outside the project.
			return errors.New("a project cannot choose the base model; set it in your own settings file, or pass --base")
		}
		return l.setFolder(&s.Base, value)
	},
}

func oneOf[T ~string](name string, choices ...T) (T, error) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		if strings.EqualFold(strings.TrimSpace(name), string(choice)) {
			return choice, nil
		}
		names[i] = string(choice)
	}
	return "", fmt.Errorf("%q is not one of %s", name, strings.Join(names, ", "))
}

func setChoice[T ~string](field *T, value any, choices ...T) error {
	choice, err := oneOf(fmt.Sprint(value), choices...)
	if err == nil {
		*field = choice
	}
	return err
}

func setSwitch(field *bool, value any) error {
	on, ok := value.(bool)
	if !ok {
		return errors.New("must be true or false, without quotation marks")
	}
	*field = on
	return nil
}

// addEntries adds to list, and takes the same entries out of opposite, so that the
// stronger layer has the last word. Both stay sorted.
func addEntries(list, opposite *[]string, value any) error {
	entries, ok := tomlfile.Strings(value)
	if !ok {
		return errors.New(`must be a list of strings, such as ["utilize", "in order to"]`)
	}
	for _, entry := range entries {
		if entry = normalEntry(entry); entry != "" {
			*list = append(*list, entry)
		}
	}
	slices.Sort(*list)
	*list = slices.Compact(*list)
	*opposite = slices.DeleteFunc(*opposite, func(entry string) bool {
		_, found := slices.BinarySearch(*list, entry)
		return found
	})
	return nil
}

// normalEntry gives one spelling to the ways in which a word or phrase gets typed.
func normalEntry(entry string) string {
	entry = strings.ReplaceAll(norm.NFC.String(entry), "’", "'")
	return strings.Join(strings.Fields(strings.ToLower(entry)), " ")
}

// setFolder always stores an absolute path, which nothing can take for the name of a
// model to download. A project may name only its own folders: on Windows, opening
// \\host\share would reach the network.
func (l *layer) setFolder(field *string, value any) error {
	folder, ok := value.(string)
	switch {
	case !ok:
		return errors.New("must be the path of a folder, in quotation marks")
	case folder == "":
	case l.root != "":
		if !filepath.IsLocal(folder) || strings.HasPrefix(folder, "~/") {
			return fmt.Errorf("%q must be a relative path that stays inside the project", folder)
		}
		if err := checkLinks(l.root, folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%q must be a folder with no links out of the project: %w", folder, err)
		}
		folder = filepath.Join(l.root, folder)
	case strings.HasPrefix(folder, "~/"):
		home, err := os.UserHomeDir()
		if err != nil {
			return err
		}
		folder = filepath.Join(home, folder[len("~/"):])
	case !filepath.IsAbs(folder):
		return fmt.Errorf("%q must be an absolute path, or start with ~/", folder)
	}
	*field = folder
	return nil
}

// checkLinks fails if a project's folder, or a file in it, is a link that leaves the project.
// Opening a document would otherwise read whatever it names, such as a device with no end.
func checkLinks(root, folder string) error {
	project, err := os.OpenRoot(root)
	if err != nil {
		return err
	}
	defer func() { _ = project.Close() }()
	entries, err := fs.ReadDir(project.FS(), filepath.ToSlash(filepath.Clean(folder)))
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink == 0 {
			continue
		}
		if _, err := project.Stat(filepath.Join(folder, entry.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return err
}
