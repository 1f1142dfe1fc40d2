//go:build integration

package main

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestScriptsWithTheRealModel(t *testing.T) {
	example, err := os.ReadFile("../../docs/example.md")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, scriptParams("testdata/model", func(env *testscript.Env) error {
		// Share the caches, but not the user's settings.
		for _, variable := range os.Environ() {
			if name, _, _ := strings.Cut(variable, "="); name == "HOME" || name == "XDG_CACHE_HOME" || strings.HasPrefix(name, "HF_") {
				env.Vars = append(env.Vars, variable)
			}
		}
		env.Setenv("XDG_CONFIG_HOME", env.WorkDir)
		return os.WriteFile(env.WorkDir+"/example.md", example, 0o600)
	}))
}
