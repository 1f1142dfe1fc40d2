package model

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func packedFiles(cache string) []string {
	return must(filepath.Glob(filepath.Join(cache, "reword", "*.safetensors")))
}

func TestADamagedConvertedCopyIsMadeAgain(t *testing.T) {
	cache := emptyCache(t)
	must(0, must(OpenBase(t.Context(), tiny, nil)).Close())
	path := packedFiles(cache)[0]
	good := must(os.ReadFile(path))
	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 1
	for _, damaged := range [][]byte{flipped, good[:100], nil} {
		must(0, os.WriteFile(path, damaged, 0o644))
		must(0, must(OpenBase(t.Context(), tiny, nil)).Close())
		if !bytes.Equal(must(os.ReadFile(path)), good) {
			t.Errorf("a copy of %d bytes was not mended", len(damaged))
		}
	}
}

func TestOpeningAtOnceConvertsOnce(t *testing.T) {
	emptyCache(t)
	var conversions atomic.Int32
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			must(0, must(OpenBase(t.Context(), tiny, func(step string, done, total int64) {
				if step == "Converting the model" && done == total {
					conversions.Add(1)
				}
			})).Close())
		})
	}
	group.Wait()
	if conversions.Load() != 1 {
		t.Errorf("%d conversions", conversions.Load())
	}
}

func TestACancelledConversionLeavesNothing(t *testing.T) {
	cache := emptyCache(t)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := OpenBase(ctx, tiny, func(step string, _, _ int64) {
		if step == "Converting the model" {
			cancel()
		}
	})
	cancel()
	left := must(filepath.Glob(filepath.Join(cache, "reword", "*.partial")))
	if !errors.Is(err, context.Canceled) || len(left)+len(packedFiles(cache)) > 0 {
		t.Errorf("got %v, leaving %v %v", err, left, packedFiles(cache))
	}
}

func TestABrokenBaseFolderNamesItsFault(t *testing.T) {
	emptyCache(t)
	swap := func(old, with string) func([]byte) []byte {
		return func(data []byte) []byte { return bytes.Replace(data, []byte(old), []byte(with), 1) }
	}
	for _, c := range []struct {
		file   string
		damage func([]byte) []byte
		want   string
	}{
		{"model.safetensors", func(data []byte) []byte { return data[:len(data)/2] }, "cut short"},
		{"model.safetensors", func([]byte) []byte { return nil }, "empty"},
		{"model.safetensors", swap("lm_head", "lm_feet"), "lm_head.weight is missing"},
		{"config.json", swap(`"d_ff": 48`, `"d_ff": 64`), "config.json implies [64 32]"},
		{"config.json", swap(`"t5"`, `"bert"`), "only t5"},
		{"config.json", swap("{", ""), "config.json"},
		{"spiece.model", func([]byte) []byte { return []byte("text") }, "spiece.model"},
	} {
		folder := t.TempDir()
		must(0, os.CopyFS(folder, os.DirFS(tiny)))
		path := filepath.Join(folder, c.file)
		must(0, os.WriteFile(path, c.damage(must(os.ReadFile(path))), 0o644))
		if _, err := OpenBase(t.Context(), folder, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}
