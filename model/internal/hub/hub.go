// Package hub finds a base model's files: in a folder, in the Hugging Face
// cache, or on the hub. Downloads go into that same cache.
package hub

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Files are the paths of a base model's three files.
type Files struct {
	Config, Tokenizer, Weights string
	WeightsSHA256              string // the pinned hash; "" for a folder
}

func filesIn(folder, weightsSHA256 string) Files {
	return Files{
		Config:        filepath.Join(folder, configFile),
		Tokenizer:     filepath.Join(folder, tokenizerFile),
		Weights:       filepath.Join(folder, weightsFile),
		WeightsSHA256: weightsSHA256,
	}
}

// Local finds name, a folder or a pinned hub name, without using the network.
func Local(name string) (Files, bool) {
	if isFolder(name) {
		files, err := fromFolder(name)
		return files, err == nil
	}
	model, ok := pins[name]
	if !ok {
		return Files{}, false
	}
	repo, err := cachedRepo(name, model)
	if err != nil || len(repo.missing()) > 0 {
		return Files{}, false
	}
	return repo.files(), true
}

// Resolve finds name, a folder or a pinned hub name, and downloads what the
// cache lacks. progress may be nil; it is called only for downloads.
func Resolve(ctx context.Context, name string, progress func(file string, done, total int64)) (Files, error) {
	if isFolder(name) {
		return fromFolder(name)
	}
	model, ok := pins[name]
	if !ok {
		return Files{}, fmt.Errorf("base model %q is neither a folder nor a model that Reword can download (%s)",
			name, strings.Join(Names(), ", "))
	}
	if progress == nil {
		progress = func(string, int64, int64) {}
	}
	return resolvePinned(ctx, name, model, newDownloader(progress))
}

func resolvePinned(ctx context.Context, name string, model pinnedModel, d downloader) (Files, error) {
	repo, err := cachedRepo(name, model)
	if err != nil {
		return Files{}, err
	}
	missing := repo.missing()
	if len(missing) > 0 && offline() {
		return Files{}, fmt.Errorf("base model %s is not in the cache (%s lacks %s) and HF_HUB_OFFLINE is set; unset it and %s",
			name, repo.snapshot(), missing[0].name, howToGet(name))
	}
	for _, file := range missing {
		if err := repo.fetch(ctx, d, file); err != nil {
			if ctx.Err() != nil {
				return Files{}, ctx.Err()
			}
			return Files{}, fmt.Errorf("cannot download %s of base model %s: %w; to try again, %s", file.name, name, err, howToGet(name))
		}
	}
	return repo.files(), nil
}

func howToGet(name string) string {
	command := "reword model pull"
	if name != Default {
		command += " --base " + name
	}
	return fmt.Sprintf("run `%s`, or give --base a folder with %s", command, fileList)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func fromFolder(folder string) (Files, error) {
	files := filesIn(folder, "")
	for _, path := range []string{files.Config, files.Tokenizer, files.Weights} {
		if info, err := os.Stat(path); err != nil || info.IsDir() {
			return Files{}, fmt.Errorf("base model folder %s lacks %s; it needs %s", folder, filepath.Base(path), fileList)
		}
	}
	return files, nil
}
