package hub

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const tinyName = "test/tiny"

var tinyContent = map[string]string{configFile: "{}", tokenizerFile: "pieces", weightsFile: strings.Repeat("0123456789", 100)}

func TestMain(m *testing.M) {
	pin := func(name string) pinnedFile {
		content := tinyContent[name]
		return pinnedFile{name, int64(len(content)), fmt.Sprintf("%x", sha256.Sum256([]byte(content)))}
	}
	pins[tinyName] = pinnedModel{"abc", pin(configFile), pin(tokenizerFile), pin(weightsFile)}
	os.Exit(m.Run())
}

func serve(w http.ResponseWriter, r *http.Request) {
	folder, name := path.Split(r.URL.Path)
	if folder != "/test/tiny/resolve/abc/" {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, name, time.Time{}, strings.NewReader(tinyContent[name]))
}

type mockHub struct {
	cache  string
	mu     sync.Mutex
	ranges []string // of each request for the weights
}

// startHub answers the first requests for the weights with the given handlers, and the rest properly.
func startHub(t *testing.T, faults ...http.HandlerFunc) *mockHub {
	t.Helper()
	hub := &mockHub{cache: t.TempDir()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler := http.HandlerFunc(serve)
		if path.Base(r.URL.Path) == weightsFile {
			hub.mu.Lock()
			if n := len(hub.ranges); n < len(faults) {
				handler = faults[n]
			}
			hub.ranges = append(hub.ranges, r.Header.Get("Range"))
			hub.mu.Unlock()
		}
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	t.Setenv("HF_HUB_CACHE", hub.cache)
	t.Setenv("HF_HUB_OFFLINE", "")
	t.Setenv("HF_TOKEN", "")
	return hub
}

func (h *mockHub) wantRequests(t *testing.T, want ...string) {
	t.Helper()
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.Equal(h.ranges, want) {
		t.Errorf("requested ranges %q, want %q", h.ranges, want)
	}
}

func resolveTiny(ctx context.Context, progress func(string, int64, int64)) (Files, error) {
	return resolvePinned(ctx, tinyName, pins[tinyName], downloader{progress, time.Millisecond, time.Minute})
}

func quiet(string, int64, int64) {}

func wantComplete(t *testing.T, files Files, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
		return
	}
	for _, file := range []string{files.Config, files.Tokenizer, files.Weights} {
		if got, err := os.ReadFile(file); err != nil || string(got) != tinyContent[filepath.Base(file)] {
			t.Errorf("%s holds %q, %v", file, got, err)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error %v lacks %q", err, part)
		}
	}
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func send(content string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "1000")
		fmt.Fprint(w, content)
	}
}

func redirectToItself(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, r.URL.Path, http.StatusFound)
}

func sendAndHang(content string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		send(content)(w, r)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}
}

func TestDownloadsOnceWithProgress(t *testing.T) {
	hub := startHub(t)
	if _, ok := Local(tinyName); ok {
		t.Error("found before the download")
	}
	var last string
	files, err := Resolve(t.Context(), tinyName, func(file string, done, total int64) { last = fmt.Sprint(file, " ", done, total) })
	wantComplete(t, files, err)
	if last != "model.safetensors 1000 1000" {
		t.Errorf("last progress: %s", last)
	}
	if pin, ok := Pinned(tinyName); !ok || files.WeightsSHA256 != pin {
		t.Errorf("hash %q, pin %q", files.WeightsSHA256, pin)
	}
	t.Setenv("HF_HUB_OFFLINE", "1")
	again, err := Resolve(t.Context(), tinyName, nil)
	if local, ok := Local(tinyName); err != nil || again != files || !ok || local != files {
		t.Errorf("second look-up: %v, %v, %v", again, local, err)
	}
	hub.wantRequests(t, "")
}

func TestRecoversFromPassingFaults(t *testing.T) {
	weights := tinyContent[weightsFile]
	for name, c := range map[string]struct {
		faults []http.HandlerFunc
		ranges []string
	}{
		"cut":           {[]http.HandlerFunc{send(weights[:300])}, []string{"", "bytes=300-"}},
		"busy":          {[]http.HandlerFunc{status(429), status(503)}, []string{"", "", ""}},
		"range ignored": {[]http.HandlerFunc{send(weights[:300]), send(weights)}, []string{"", "bytes=300-"}},
		"many cuts, each further on": {
			[]http.HandlerFunc{send(weights[:1]), send(weights[:2]), send(weights[:3]), send(weights[:4]), send(weights[:5])},
			[]string{"", "bytes=1-", "bytes=2-", "bytes=3-", "bytes=4-", "bytes=5-"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			hub := startHub(t, c.faults...)
			files, err := resolveTiny(t.Context(), quiet)
			wantComplete(t, files, err)
			hub.wantRequests(t, c.ranges...)
		})
	}
}

func TestRetryAfterIsObeyedUpToALimit(t *testing.T) {
	for seconds, want := range map[string]time.Duration{"": time.Second, "7": 7 * time.Second, "86400": maxRetryAfter} {
		startHub(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", seconds)
			w.WriteHeader(http.StatusTooManyRequests)
		})
		err := newDownloader(quiet).attempt(t.Context(), endpoint()+weightsFile, pins[tinyName].weights, filepath.Join(t.TempDir(), "part"))
		if pause, retry := retryPause(err, time.Second); pause != want || !retry {
			t.Errorf("Retry-After %q: pauses %v, retries: %t", seconds, pause, retry)
		}
	}
}

func TestRecoversFromAStall(t *testing.T) {
	startHub(t, sendAndHang("012"))
	files, err := resolvePinned(t.Context(), tinyName, pins[tinyName], downloader{quiet, time.Millisecond, 300 * time.Millisecond})
	wantComplete(t, files, err)
}

func TestLastingFaultsLeaveNothing(t *testing.T) {
	for want, faults := range map[string][]http.HandlerFunc{
		"404 Not Found":      {status(404)},
		"check HF_TOKEN":     {status(401)},
		"502 Bad Gateway":    slices.Repeat([]http.HandlerFunc{status(502)}, maxFailures),
		"too many redirects": slices.Repeat([]http.HandlerFunc{redirectToItself}, maxFailures*maxRedirects),
		"SHA-256":            {send(strings.Repeat("x", 1000))},
	} {
		t.Run(want, func(t *testing.T) {
			hub := startHub(t, faults...)
			_, err := resolveTiny(t.Context(), quiet)
			wantError(t, err, want, weightsFile, "reword model pull --base test/tiny")
			left, _ := fs.Glob(os.DirFS(hub.cache), "models--*/blobs/*")
			if _, ok := Local(tinyName); ok || len(left) > 0 {
				t.Errorf("found: %v, left: %v", ok, left)
			}
		})
	}
}

func TestALaterRunResumesACancelledOne(t *testing.T) {
	for start, ranges := range map[string][]string{"012": {"", "bytes=3-"}, "bad": {"", "bytes=3-", ""}} {
		hub := startHub(t, sendAndHang(start))
		ctx, cancel := context.WithCancel(t.Context())
		_, err := resolveTiny(ctx, func(file string, done, _ int64) {
			if file == weightsFile && done == 3 {
				cancel()
			}
		})
		cancel()
		if _, ok := Local(tinyName); ok || !errors.Is(err, context.Canceled) {
			t.Fatalf("found: %v, error: %v", ok, err)
		}
		files, err := resolveTiny(t.Context(), quiet)
		wantComplete(t, files, err)
		hub.wantRequests(t, ranges...)
	}
}

func TestSimultaneousCallersShareOneDownload(t *testing.T) {
	hub := startHub(t)
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			files, err := resolveTiny(t.Context(), quiet)
			wantComplete(t, files, err)
		})
	}
	callers.Wait()
	hub.wantRequests(t, "")
}

func TestATruncatedCachedFileIsFetchedAgain(t *testing.T) {
	startHub(t)
	files, err := resolveTiny(t.Context(), quiet)
	if err := errors.Join(err, os.Truncate(files.Weights, 10)); err != nil {
		t.Fatal(err)
	}
	files, err = resolveTiny(t.Context(), quiet)
	wantComplete(t, files, err)
}

func TestTheTokenStaysOnTheHub(t *testing.T) {
	seen := make(chan string, 2)
	storage := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen <- r.Header.Get("Authorization")
		serve(w, r)
	}))
	defer storage.Close()
	startHub(t, func(w http.ResponseWriter, r *http.Request) {
		seen <- r.Header.Get("Authorization")
		http.Redirect(w, r, storage.URL+r.URL.Path, http.StatusFound)
	})
	t.Setenv("HF_TOKEN", "made-up")
	if _, err := resolveTiny(t.Context(), quiet); err != nil {
		t.Fatal(err)
	}
	if atHub, atStorage := <-seen, <-seen; atHub != "Bearer made-up" || atStorage != "" {
		t.Errorf("the hub saw %q, the storage %q", atHub, atStorage)
	}
}

func TestOfflineAndUnknownNames(t *testing.T) {
	hub := startHub(t)
	_, err := Resolve(t.Context(), "no/such", nil)
	wantError(t, err, "no/such", "neither a folder", Default)
	t.Setenv("HF_HUB_OFFLINE", "true")
	_, err = Resolve(t.Context(), tinyName, nil)
	wantError(t, err, "HF_HUB_OFFLINE", configFile, "reword model pull")
	hub.wantRequests(t)
}

func TestFolder(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{configFile, tokenizerFile, weightsFile} {
		_, err := Resolve(t.Context(), folder, nil)
		wantError(t, err, "lacks "+name)
		if err := os.WriteFile(filepath.Join(folder, name), []byte(tinyContent[name]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	files, err := Resolve(t.Context(), folder, nil)
	wantComplete(t, files, err)
	if local, ok := Local(folder); !ok || local != files || files.WeightsSHA256 != "" {
		t.Errorf("Local gave %v, Resolve %v", local, files)
	}
}

func TestCacheFolderOrder(t *testing.T) {
	for _, name := range []string{"HF_HUB_CACHE", "HF_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, "")
	}
	t.Setenv("USERPROFILE", "home")
	for _, step := range []struct{ name, value, want string }{
		{"HOME", "home", "home/.cache/huggingface/hub"},
		{"XDG_CACHE_HOME", "xdg", "xdg/huggingface/hub"},
		{"HF_HOME", "~/hf", "home/hf/hub"},
		{"HF_HUB_CACHE", "exact", "exact"},
	} {
		t.Setenv(step.name, step.value)
		if got, err := cacheFolder(); err != nil || filepath.ToSlash(got) != step.want {
			t.Errorf("with %s: %q, %v", step.name, got, err)
		}
	}
}
