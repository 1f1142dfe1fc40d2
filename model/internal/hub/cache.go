package hub

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

const lockPollInterval = 100 * time.Millisecond

// A repo is one model's place in the Hugging Face cache. We put plain files in
// its snapshot folder, as huggingface_hub does where symbolic links are missing.
type repo struct {
	cache, name string
	model       pinnedModel
}

func cachedRepo(name string, model pinnedModel) (repo, error) {
	cache, err := cacheFolder()
	if err != nil {
		return repo{}, fmt.Errorf("cannot find the Hugging Face cache (set HF_HOME): %w", err)
	}
	return repo{cache: cache, name: name, model: model}, nil
}

// cacheFolder follows huggingface_hub, which uses ~/.cache on every system.
func cacheFolder() (string, error) {
	folder := filepath.Join("~", ".cache", "huggingface", "hub")
	if value := os.Getenv("HF_HUB_CACHE"); value != "" {
		folder = value
	} else if value := os.Getenv("HF_HOME"); value != "" {
		folder = filepath.Join(value, "hub")
	} else if value := os.Getenv("XDG_CACHE_HOME"); value != "" {
		folder = filepath.Join(value, "huggingface", "hub")
	}
	if rest, ok := strings.CutPrefix(filepath.ToSlash(folder), "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	return folder, nil
}

func (r repo) folderName() string { return "models--" + strings.ReplaceAll(r.name, "/", "--") }

func (r repo) snapshot() string {
	return filepath.Join(r.cache, r.folderName(), "snapshots", r.model.revision)
}

func (r repo) files() Files { return filesIn(r.snapshot(), r.model.weights.sha256) }

// has goes by size: hashing a gigabyte at each start would be too slow.
func (r repo) has(file pinnedFile) bool {
	info, err := os.Stat(filepath.Join(r.snapshot(), file.name))
	return err == nil && info.Size() == file.size
}

func (r repo) missing() []pinnedFile {
	var missing []pinnedFile
	for _, file := range []pinnedFile{r.model.config, r.model.tokenizer, r.model.weights} {
		if !r.has(file) {
			missing = append(missing, file)
		}
	}
	return missing
}

// fetch downloads a file under a lock, and moves it into the snapshot only once
// its hash is right. An interrupted download stays aside, to be resumed.
func (r repo) fetch(ctx context.Context, d downloader, file pinnedFile) error {
	lockPath := filepath.Join(r.cache, ".locks", r.folderName(), file.sha256+".lock")
	partial := filepath.Join(r.cache, r.folderName(), "blobs", file.sha256+".reword.incomplete")
	for _, folder := range []string{filepath.Dir(lockPath), filepath.Dir(partial), r.snapshot()} {
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return err
		}
	}
	lock := flock.New(lockPath, flock.SetPermissions(0o666))
	defer lock.Close()
	for {
		locked, err := lock.TryLock()
		if err != nil {
			return err
		}
		if locked {
			break
		}
		// Show the other process's progress while waiting for it.
		if info, err := os.Stat(partial); err == nil {
			d.progress(file.name, info.Size(), file.size)
		}
		if err := sleep(ctx, lockPollInterval); err != nil {
			return err
		}
	}
	if r.has(file) {
		return nil
	}
	address, err := url.JoinPath(endpoint(), r.name, "resolve", r.model.revision, file.name)
	if err != nil {
		return fmt.Errorf("HF_ENDPOINT: %w", err)
	}
	if err := d.download(ctx, address, file, partial); err != nil {
		return err
	}
	return atomic.ReplaceFile(partial, filepath.Join(r.snapshot(), file.name))
}
