// Package model is a T5 Transformer on Gorgonia: a frozen base, low-rank adapters that learn, and constrained beam search.
package model

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/edsrzf/mmap-go"
	"github.com/gofrs/flock"

	"reword/model/internal/graph"
	"reword/model/internal/hub"
	"reword/model/internal/kernel"
	"reword/model/internal/tokenizer"
)

// defaultBase is the base that the shipped adapters were trained on.
const defaultBase = hub.Default

// ErrTooLong is the error for a text of more than MaxTokens pieces.
var ErrTooLong = fmt.Errorf("too long for the model, which takes %d word pieces (about 120 words)", MaxTokens)

// Progress reports a slow step, such as a download, in bytes.
type Progress func(step string, done, total int64)

// Downloading begins the name of each step that uses the network.
const Downloading = "Downloading "

// BaseID says which weights a base has. Only the hash is compared.
type BaseID struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
}

func (id BaseID) String() string { return fmt.Sprintf("%s (SHA-256 %.12s)", id.Name, id.SHA256) }

// Base is a pretrained T5, mapped into memory as int8. It never changes, so goroutines may share it.
type Base struct {
	id                 BaseID
	configJSON, spiece []byte
	config             config
	tokenizer          *tokenizer.Tokenizer
	positions          *positions
	weights            map[string]*graph.Weights
	small              map[string]*kernel.Mat
	mapping            mmap.MMap
}

// OpenBase opens a folder, or a hub name from Bases; "" means flan-t5-base. The first use downloads what is
// missing and converts it. progress may be nil.
func OpenBase(ctx context.Context, name string, progress Progress) (*Base, error) {
	name = cmp.Or(name, defaultBase)
	progress = throttled(progress)
	packed, err := packedPath(ctx, name)
	if err != nil {
		return nil, err
	}
	if base, err := openPacked(packed); err == nil {
		return base, nil
	}
	// Missing or damaged: make it, unless another process does so first.
	if err := os.MkdirAll(filepath.Dir(packed), 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(packed + ".lock")
	if locked, _ := lock.TryLock(); !locked {
		progress("Waiting for another process to get the model", 0, 0)
	}
	if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
		return nil, err
	}
	defer func() { _ = lock.Unlock() }()
	if base, err := openPacked(packed); err == nil {
		return base, nil
	}
	files, err := hub.Resolve(ctx, name, func(file string, done, total int64) { progress(Downloading+file, done, total) })
	if err != nil {
		return nil, err
	}
	if err := pack(ctx, name, files, packed, progress); err != nil {
		return nil, err
	}
	return openPacked(packed)
}

// packedPath names the converted copy: by the hash of pinned weights, else by the size and age of a folder's files,
// since hashing those on each start would take seconds.
func packedPath(ctx context.Context, name string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	id, pinned := PinnedBase(name)
	key := id.SHA256
	if !pinned {
		files, err := hub.Resolve(ctx, name, nil)
		if err != nil {
			return "", err
		}
		stamp := sha256.New()
		for _, path := range []string{files.Config, files.Tokenizer, files.Weights} {
			info, statErr := os.Stat(path)
			absolute, absErr := filepath.Abs(path)
			if err := errors.Join(statErr, absErr); err != nil {
				return "", err
			}
			_, _ = fmt.Fprintln(stamp, absolute, info.Size(), info.ModTime().UnixNano())
		}
		key = fmt.Sprintf("%x", stamp.Sum(nil))
	}
	return filepath.Join(cache, "reword", fmt.Sprintf("base-%.16s.v%d.safetensors", key, packedFormat.Version)), nil
}

// throttled passes on each step's first and last report, and a few a second between them.
func throttled(progress Progress) Progress {
	var (
		last     time.Time
		lastStep string
	)
	return func(step string, done, total int64) {
		if progress != nil && (step != lastStep || done == total || time.Since(last) > 250*time.Millisecond) {
			last, lastStep = time.Now(), step
			progress(step, done, total)
		}
	}
}

// PinnedBase identifies a base from the hub without fetching it. It knows nothing of folders.
func PinnedBase(name string) (BaseID, bool) {
	name = cmp.Or(name, defaultBase)
	hash, pinned := hub.Pinned(name)
	info, err := os.Stat(name)
	return BaseID{name, hash}, pinned && (err != nil || !info.IsDir())
}

// BaseStatus says how far a base is from being ready.
type BaseStatus struct {
	Name string
	// Path is the converted copy if Converted, else the downloaded weights, else "".
	Path      string
	Converted bool
}

// Bases lists the bases that OpenBase can download.
func Bases() (bases []BaseStatus) {
	for _, name := range hub.Names() {
		status := BaseStatus{Name: name}
		if files, ok := hub.Local(name); ok {
			status.Path = files.Weights
		}
		if packed, err := packedPath(context.Background(), name); err == nil {
			if _, err := os.Stat(packed); err == nil {
				status.Path, status.Converted = packed, true
			}
		}
		bases = append(bases, status)
	}
	return bases
}

// ID identifies the weights.
func (b *Base) ID() BaseID { return b.id }

// Blocks returns the depths of the encoder and the decoder.
func (b *Base) Blocks() (encoding, decoding int) {
	return b.config.EncoderLayers, b.config.DecoderLayers
}

// End is the token that ends a text.
const End = tokenizer.EOS

// Pieces encodes text that follows other text, with no end token. It begins a word only if it begins with a space.
func (b *Base) Pieces(text string) []int32 { return b.tokenizer.Continue(text) }

// Text returns a piece as it reads, with its space if it begins a word. It is "" for a token that is not text.
func (b *Base) Text(piece int32) string {
	if piece <= tokenizer.Unknown {
		return ""
	}
	return b.tokenizer.Text(piece)
}

// Knows reports whether the model can read and write a character.
func (b *Base) Knows(r rune) bool { return b.tokenizer.Knows(r) }

// Tokens returns the pieces of text and the end token, or ErrTooLong.
func (b *Base) Tokens(text string) ([]int32, error) {
	if len(text) > 32*MaxTokens {
		return nil, ErrTooLong
	}
	tokens := append(b.tokenizer.Encode(text), tokenizer.EOS)
	if len(tokens) > MaxTokens {
		return nil, ErrTooLong
	}
	return tokens, nil
}

// Close unmaps the weights. Nothing made from the base may be used afterwards.
func (b *Base) Close() error {
	if b.mapping == nil {
		return nil
	}
	return b.mapping.Unmap()
}

func mapFile(path string) (mmap.MMap, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() == 0 {
		return nil, errors.New("the file is empty")
	}
	return mmap.Map(file, mmap.RDONLY, 0)
}
