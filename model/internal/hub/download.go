package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	maxFailures   = 4 // in a row, with no new bytes between them
	maxRetryAfter = time.Minute
	maxRedirects  = 10
)

var (
	errStalled  = errors.New("the server stopped sending")
	errChecksum = errors.New("its SHA-256 is not the pinned one")
)

func endpoint() string { return cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co") }

func offline() bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv("HF_HUB_OFFLINE")))
}

type downloader struct {
	progress     func(file string, done, total int64)
	firstPause   time.Duration // doubles with each failure
	stallTimeout time.Duration
}

func newDownloader(progress func(file string, done, total int64)) downloader {
	d := downloader{progress: progress, firstPause: 500 * time.Millisecond, stallTimeout: 30 * time.Second}
	if seconds, err := strconv.Atoi(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT")); err == nil && seconds > 0 {
		d.stallTimeout = time.Duration(seconds) * time.Second
	}
	return d
}

// download completes the file at path and checks its hash.
func (d downloader) download(ctx context.Context, address string, file pinnedFile, path string) error {
	for {
		resumed := sizeOf(path) > 0
		if err := d.complete(ctx, address, file, path); err != nil {
			if sizeOf(path) == 0 {
				_ = os.Remove(path) // nothing to resume from
			}
			return err
		}
		err := verify(path, file.sha256)
		if !errors.Is(err, errChecksum) {
			return err
		}
		if err := os.Remove(path); err != nil {
			return err
		}
		if !resumed { // else the bytes left by an earlier run may be the bad ones
			return err
		}
	}
}

// complete retries for as long as the file keeps growing.
func (d downloader) complete(ctx context.Context, address string, file pinnedFile, path string) error {
	furthest, failures := sizeOf(path), 0
	for sizeOf(path) < file.size {
		err := d.attempt(ctx, address, file, path)
		if err == nil {
			break
		}
		if size := sizeOf(path); size > furthest {
			furthest, failures = size, 0
		}
		pause, retry := retryPause(err, d.firstPause<<failures)
		if failures++; !retry || failures == maxFailures {
			return err
		}
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
	return nil
}

// attempt asks once for the bytes that the file at path lacks.
func (d downloader) attempt(ctx context.Context, address string, file pinnedFile, path string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(d.stallTimeout, func() { cancel(errStalled) })
	defer watchdog.Stop()

	done := sizeOf(path)
	response, err := get(ctx, address, done)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	mode := os.O_APPEND
	if response.StatusCode != http.StatusPartialContent {
		mode, done = os.O_TRUNC, 0
	}
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return err
	}
	d.progress(file.name, done, file.size)
	counter := byteCounter(func(n int) {
		watchdog.Reset(d.stallTimeout)
		done += int64(n)
		d.progress(file.name, done, file.size)
	})
	_, err = io.CopyN(io.MultiWriter(out, counter), response.Body, file.size-done)
	if errors.Is(err, io.EOF) {
		err = fmt.Errorf("the server sent %d of %d bytes", done, file.size)
	}
	return cmp.Or(err, out.Sync(), out.Close())
}

func get(ctx context.Context, address string, from int64) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "reword")
	if from > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	if token := strings.TrimSpace(os.Getenv("HF_TOKEN")); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	client := http.Client{CheckRedirect: keepTokenOnHub}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusPartialContent {
		_ = response.Body.Close()
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
		return nil, statusError{response.Request.URL.Host, response.StatusCode, time.Duration(seconds) * time.Second}
	}
	return response, nil
}

// keepTokenOnHub is stricter than net/http, which forwards credentials to subdomains and other ports.
func keepTokenOnHub(next *http.Request, via []*http.Request) error {
	if first := via[0].URL; next.URL.Host != first.Host || next.URL.Scheme != first.Scheme {
		next.Header.Del("Authorization")
	}
	if len(via) >= maxRedirects {
		return errors.New("too many redirects")
	}
	return nil
}

type statusError struct {
	host       string
	code       int
	retryAfter time.Duration
}

func (e statusError) Error() string {
	message := fmt.Sprintf("%s answered %d %s", e.host, e.code, http.StatusText(e.code))
	if e.code == http.StatusUnauthorized {
		message += " (check HF_TOKEN)"
	}
	return message
}

// retryPause says whether err may pass, and how long to wait for that.
func retryPause(err error, backoff time.Duration) (time.Duration, bool) {
	if status, ok := errors.AsType[statusError](err); ok {
		passing := status.code == http.StatusTooManyRequests || status.code >= http.StatusInternalServerError
		return max(backoff, min(status.retryAfter, maxRetryAfter)), passing
	}
	_, diskFault := errors.AsType[*fs.PathError](err)
	return backoff, !diskFault
}

func verify(path, want string) error {
	in, err := os.Open(path)
	if err != nil {
		return err
	}
	defer in.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, in); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != want {
		return errChecksum
	}
	return nil
}

type byteCounter func(n int)

func (count byteCounter) Write(p []byte) (int, error) {
	count(len(p))
	return len(p), nil
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pause):
		return nil
	}
}
