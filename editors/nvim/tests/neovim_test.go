//go:build integration

// Package tests runs the Lua scripts beside it in the Neovim on PATH, with the real program and the real model.
package tests

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

func TestNeovim(t *testing.T) {
	bin := t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", bin, "reword/cmd/reword").CombinedOutput(); err != nil {
		t.Fatalf("building reword: %v\n%s", err, out)
	}
	path := "PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH")

	// These keep the user's own cache, so that the model is fetched only once.
	t.Run("bare", func(t *testing.T) { run(t, "bare", path) })
	t.Run("plugin", func(t *testing.T) { run(t, "plugin", path) })

	t.Run("no program", func(t *testing.T) { run(t, "no_program", "PATH="+t.TempDir()) })
	t.Run("no model", func(t *testing.T) {
		home := t.TempDir()
		contacted := filepath.Join(home, "contacted")
		stall := filepath.Join(home, "stall")
		hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if err := os.WriteFile(contacted, nil, 0o644); err != nil {
				t.Error(err)
			}
			if _, err := os.Stat(stall); err == nil {
				_, _ = w.Write([]byte("{"))
				_ = http.NewResponseController(w).Flush()
				<-r.Context().Done()
			}
			panic(http.ErrAbortHandler) // cuts the connection
		}))
		defer hub.Close()
		cache := map[string]string{"darwin": "HOME=", "windows": "LocalAppData="}[runtime.GOOS]
		if cache == "" {
			cache = "XDG_CACHE_HOME="
		}
		run(t, "no_model", path, cache+home, "HF_HUB_CACHE="+home, "HF_HOME="+home,
			"HF_ENDPOINT="+hub.URL, "HF_HUB_OFFLINE=", "HF_TOKEN=", "HUB_CONTACTED="+contacted, "HUB_STALL="+stall)
	})
}

func run(t *testing.T, script string, env ...string) {
	tests, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	args := []string{"--clean", "--headless", "-n", "--cmd", "lua package.path = vim.env.TESTS .. '/?.lua;' .. package.path"}
	if script != "bare" {
		args = append(args, "--cmd", "lua vim.opt.runtimepath:append(vim.fs.dirname(vim.env.TESTS))")
	}
	// Under -l, Neovim would quit as soon as it waited for a key in Insert mode.
	nvim := exec.CommandContext(t.Context(), "nvim", append(args, "-c", "lua require('"+script+"')", "-c", "cquit")...)
	nvim.Dir = t.TempDir()
	nvim.Env = append(os.Environ(), "TESTS="+tests, "XDG_CONFIG_HOME="+t.TempDir(), "XDG_STATE_HOME="+t.TempDir())
	nvim.Env = append(nvim.Env, env...)
	out, err := nvim.CombinedOutput()
	if err != nil || !bytes.Contains(out, []byte("reached the end")) {
		t.Errorf("nvim stopped early: %v", err)
	}
	t.Logf("%s", out)
}
