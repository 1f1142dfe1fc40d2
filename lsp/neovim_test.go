//go:build integration

package lsp

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// TestNeovim runs testdata/neovim.lua in the Neovim on PATH, with the real program and the real model.
func TestNeovim(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "reword.exe") // Windows needs the suffix, and others ignore it
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "reword/cmd/reword").CombinedOutput(); err != nil {
		t.Fatalf("building reword: %v\n%s", err, out)
	}
	script, err := filepath.Abs(filepath.Join("testdata", "neovim.lua"))
	if err != nil {
		t.Fatal(err)
	}
	nvim := exec.CommandContext(t.Context(), "nvim", "--clean", "--headless", "-n", "-l", script, binary)
	nvim.Dir = t.TempDir()
	// The cache stays the user's own, so that the model is fetched only once.
	nvim.Env = append(os.Environ(), "XDG_CONFIG_HOME="+t.TempDir(), "XDG_STATE_HOME="+t.TempDir())
	out, err := nvim.CombinedOutput()
	if err != nil {
		t.Errorf("nvim: %v", err)
	}
	t.Logf("%s", out)
}
