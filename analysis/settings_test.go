package analysis

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// settingsProject returns a project folder with the given .reword.toml, for a user with no settings.
func settingsProject(t testing.TB, content string) string {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	root := t.TempDir()
	writeSettings(t, filepath.Join(root, ProjectSettingsName), content)
	return root
}

func writeSettings(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func mustSettingsFor(t *testing.T, path string, editor map[string]any) Settings {
	t.Helper()
	settings, err := SettingsFor(path, editor)
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func TestSettingsVersion1Fixture(t *testing.T) {
	fixture, err := os.ReadFile("testdata/settings/version1.toml")
	if err != nil {
		t.Fatal(err)
	}
	clean := strings.ReplaceAll(string(fixture), "\r\n", "\n")
	for name, content := range map[string]string{
		"clean":            clean,
		"saved on Windows": "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"no final newline": strings.TrimSpace(clean),
	} {
		t.Run(name, func(t *testing.T) {
			root := settingsProject(t, content)
			want := Settings{
				Audience: AudienceTechnical, Tone: ToneFormal,
				Allow: []string{"idempotent", "in order to"}, Ban: []string{"synergy"},
				CheckQuotes: true, CheckComments: true,
				Model:      filepath.Join(root, "style", "house"),
				severities: map[string]Severity{RuleComplexWord: SeverityWarning, RuleHardSentence: SeverityOff},
				dismissed:  []string{"we [commence] at dawn"},
			}
			if got := mustSettingsFor(t, filepath.Join(root, "docs", "a.md"), nil); !reflect.DeepEqual(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
			want.Tone, want.Allow, want.Ban = ToneCasual, append(want.Allow, "synergy"), []string{}
			want.severities[RuleComplexWord] = SeverityHint
			if got := mustSettingsFor(t, filepath.Join(root, "blog", "2030", "a.md"), nil); !reflect.DeepEqual(got, want) {
				t.Errorf("in the override, got %+v\nwant %+v", got, want)
			}
		})
	}
}

func TestSettingsLayers(t *testing.T) {
	root := settingsProject(t, "audience = 'plain'\nallow = ['Leverage']\n")
	user, _ := SettingsFiles("")
	writeSettings(t, user, "audience = 'academic'\ntone = 'formal'\nban = ['leverage', 'synergy']\n")
	editor := map[string]any{"tone": "casual", "check-quotes": true, "allow": []any{"Don’t  care"}}

	got := mustSettingsFor(t, filepath.Join(root, "a", "b.md"), editor)
	if got.Audience != AudiencePlain || got.Tone != ToneFormal || !got.CheckQuotes ||
		!slices.Equal(got.Allow, []string{"don't care", "leverage"}) || !slices.Equal(got.Ban, []string{"synergy"}) {
		t.Errorf("in the project: %+v", got)
	}
	if got := mustSettingsFor(t, "", editor); got.Audience != AudienceAcademic {
		t.Errorf("text with no file has the audience %q, want the user's", got.Audience)
	}

	writeSettings(t, filepath.Join(root, "a", ProjectSettingsName), "")
	t.Chdir(root)
	if got := mustSettingsFor(t, filepath.Join("a", "b.md"), nil); got.Audience != AudienceAcademic {
		t.Errorf("the audience is %q: a file beyond the nearest applied", got.Audience)
	}
}

func TestRewriteSettings(t *testing.T) {
	fixture, err := os.ReadFile("testdata/settings/version1-rewrites.toml")
	if err != nil {
		t.Fatal(err)
	}
	root := settingsProject(t, string(fixture))
	editor := map[string]any{"strength": "balanced", "templates": map[string]any{"plain": "(S)", "mine": "(SQ)"}}
	got := mustSettingsFor(t, filepath.Join(root, "a.md"), editor)
	want := map[string]string{"plain": "(S(NP)(VP)(.))", "mine": "(SQ)"}
	if got.Strength != StrengthBold || !got.SkipPreparation || !reflect.DeepEqual(got.Templates, want) {
		t.Errorf("got %+v", got)
	}

	many := map[string]any{}
	for i := range maxTemplates + 1 {
		many[strings.Repeat("a", i+1)] = "(S)"
	}
	if got, err := SettingsFor("", map[string]any{"templates": many}); err == nil || len(got.Templates) != maxTemplates {
		t.Errorf("kept %d templates, with the error %v", len(got.Templates), err)
	}
}

func TestOverrideGlobs(t *testing.T) {
	for _, c := range []struct {
		glob, path string
		want       bool
	}{
		{"*.md", "a/b/c.md", true},
		{"*.md", "a/b/c.txt", false},
		{"*.{md,txt}", "c.txt", true},
		{"docs/*.md", "docs/c.md", true},
		{"docs/*.md", "a/docs/c.md", false},
		{"./docs/**", "docs/a/c.md", true},
		{"docs/", "a/docs/b/c.md", true},
		{"/c.md", "a/c.md", false},
		{"/c.md", "c.md", true},
	} {
		root := settingsProject(t, "[[override]]\nfiles = ['"+c.glob+"']\ncheck-quotes = true\n")
		if got := mustSettingsFor(t, filepath.Join(root, c.path), nil).CheckQuotes; got != c.want {
			t.Errorf("%s on %s: got %v", c.glob, c.path, got)
		}
	}
}

func TestSettingsMistakesNameFileAndLine(t *testing.T) {
	for content, want := range map[string]string{
		"# note\n\naudiense = 'plain'":         `:3: unknown key "audiense"; the nearest valid key is "audience"`,
		"\r\ncheck_quotes = true\r\n":          `:2: unknown key "check_quotes"; the nearest valid key is "check-quotes"`,
		"\n[severities]\ncomplex-word = 'off'": `:2: unknown key "severities"; the nearest valid key is "severity"`,
		"[severity]\n\ncomplex = 'off'":        `:3: unknown key "complex"; the nearest valid key is "complex-word"`,
		"[severity]\nallow = ['a']":            `:2: "allow" is not a rule; move it above`,
		"\nseverity = { complex-word = 'x' }":  `:2: complex-word: "x" is not one of off, hint, info, warning, error`,
		"severity = 'error'":                   `:1: severity must be a table`,
		"tone = 'stiff'":                       `:1: tone: "stiff" is not one of casual, neutral, formal`,
		"allow = 'utilize'":                    `:1: allow: must be a list of strings`,
		"check-quotes = 'yes'":                 `:1: check-quotes: must be true or false`,
		"strength = 'wild'":                    `:1: strength: "wild" is not one of careful, balanced, bold`,
		"templates = ['(S)']":                  `:1: templates must be a table`,
		"[templates]\n\nmine = 3":              `:3: mine: must be a template`,
		"[templates]\ntone = 'formal'":         `:2: "tone" is not a template; move it above`,
		"version = 2":                          `:1: version 2 needs a newer Reword`,
		"\nallow = [“a”]":                      `:2: unexpected U+201C '“'; use plain`,
		"tone =\u00a0'formal'":                 `:1: unexpected U+00A0`,
		"tone = 'formal'\ntone = 'casual'":     `:2: `,
		"\xff\xfet\x00o\x00":                   `: not UTF-8 text`,
		"[override]\nfiles = ['a']":            `:1: start each override with [[override]]`,
		"\n[[override]]\ntone = 'casual'":      `:2: an override needs a list of globs`,
		"[[override]]\nfiles = ['[a']":         `:2: files: "[a" is not a valid glob`,
		"[[override]]\nfiles = ['x']\n[[override]]\nfiles = ['y']\ntome = 'casual'":                 `:5: unknown key "tome"; the nearest valid key is "tone"`,
		"[[override]]\nfiles = ['x']\n[[override]]\nfiles = ['y']\n[override.severity]\nhard = 'x'": `:6: unknown key "hard"`,
	} {
		root := settingsProject(t, content)
		_, err := SettingsFor(filepath.Join(root, "a.md"), nil)
		if want = filepath.Join(root, ProjectSettingsName) + want; err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q:\ngot  %v\nwant %s", content, err, want)
		}
	}
}

func TestAMistakeCostsOnlyItsKey(t *testing.T) {
	root := settingsProject(t, "tone = 'stiff'\nallow = ['utilize']\n")
	got, err := SettingsFor(filepath.Join(root, "a.md"), nil)
	if err == nil || got.Tone != ToneNeutral || !slices.Equal(got.Allow, []string{"utilize"}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAProjectCannotNameOutsideFolders(t *testing.T) {
	for _, content := range []string{
		"base = 'google/flan-t5-small'",
		"[[override]]\nfiles = ['*']\nbase = 'models/base'",
		"model = '../elsewhere'",
		"model = '/etc'",
		"model = '~/models'",
	} {
		got, err := SettingsFor(filepath.Join(settingsProject(t, content), "a.md"), nil)
		if err == nil || got.Base != "" || got.Model != "" {
			t.Errorf("%q gave %+v, %v", content, got, err)
		}
	}
	settingsProject(t, "")
	if got, err := SettingsFor("", map[string]any{"base": "google/flan-t5-small"}); err == nil || got.Base != "" {
		t.Errorf("an editor's settings named a model to download: %+v", got)
	}
}

func TestAProjectsModelHasNoLinksOutOfIt(t *testing.T) {
	outside := t.TempDir()
	for _, c := range []struct {
		link, target string
		allowed      bool
	}{
		{"house", outside, false},
		{"house/simplify.pmi", filepath.Join(outside, "table"), false},
		{"house/simplify.pmi", filepath.Join("..", ProjectSettingsName), true},
	} {
		root := settingsProject(t, "model = './house/'")
		link := filepath.Join(root, c.link)
		if err := errors.Join(os.MkdirAll(filepath.Dir(link), 0o755), os.Symlink(c.target, link)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
		if got, err := SettingsFor(filepath.Join(root, "a.md"), nil); (err == nil) != c.allowed || (got.Model != "") != c.allowed {
			t.Errorf("%v gave %q, %v", c, got.Model, err)
		}
	}
}

func TestAddSetting(t *testing.T) {
	root := settingsProject(t, "# Ours.\nallow = ['Utilize'] # agreed\n")
	path := filepath.Join(root, ProjectSettingsName)
	for _, word := range []string{"utilize", "Commence"} {
		if err := AddSetting(path, "allow", word); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != "# Ours.\nallow = ['Utilize', \"commence\"] # agreed\n" {
		t.Errorf("got %q", got)
	}

	user, _ := SettingsFiles("")
	if err := AddSetting(user, "ban", "synergy"); err != nil {
		t.Fatal(err)
	}
	if got := mustSettingsFor(t, "", nil).Ban; !slices.Equal(got, []string{"synergy"}) {
		t.Errorf("a new file gave %q", got)
	}
}

func TestAddSettingLeavesWhatItCannotRead(t *testing.T) {
	for _, content := range []string{"allow = ['a'", "allow = 'a'", "version = 2", "[allow]"} {
		path := filepath.Join(settingsProject(t, content), ProjectSettingsName)
		err := AddSetting(path, "allow", "utilize")
		if got, _ := os.ReadFile(path); err == nil || string(got) != content {
			t.Errorf("%q became %q, with the error %v", content, got, err)
		}
	}
}

func TestAddSettingFollowsNoLinkOutOfAProject(t *testing.T) {
	outside := filepath.Join(settingsProject(t, "# Mine.\n"), ProjectSettingsName)
	link, own := filepath.Join(t.TempDir(), ProjectSettingsName), filepath.Join(t.TempDir(), "config.toml")
	for _, path := range []string{link, own} {
		if err := os.Symlink(outside, path); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	if err := AddSetting(link, "allow", "utilize"); err == nil {
		t.Error("wrote through a project's link")
	}
	if err := AddSetting(own, "allow", "commence"); err != nil {
		t.Error(err)
	}
	if got, _ := os.ReadFile(outside); string(got) != "# Mine.\nallow = [\"commence\"]\n" {
		t.Errorf("got %q", got)
	}
}

func FuzzSettings(f *testing.F) {
	f.Add("tone = 'formal'\n[severity]\ncomplex-word = 'off'\n[[override]]\nfiles = ['*']\nmodel = 'a/../b'\n")
	f.Add("override = [{files = ['**'], base = 'x', allow = [1]}]")
	root := settingsProject(f, "")
	f.Fuzz(func(t *testing.T, content string) {
		writeSettings(t, filepath.Join(root, ProjectSettingsName), content)
		got, err := SettingsFor(filepath.Join(root, "a.md"), nil)
		if err != nil && !strings.HasPrefix(err.Error(), root) {
			t.Errorf("the error names no file: %v", err)
		}
		if got.Base != "" || got.Model != "" && !strings.HasPrefix(got.Model, root) {
			t.Errorf("a project chose the folders %q and %q", got.Base, got.Model)
		}
	})
}
