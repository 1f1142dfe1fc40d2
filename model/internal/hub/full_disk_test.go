//go:build unix

package hub

import (
	"errors"
	"syscall"
	"testing"
)

// A limit on the size of files makes a write fail part-way, as a full disk does.
func TestAFullDiskIsNamedAndLosesNothing(t *testing.T) {
	hub := startHub(t)
	var usual syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	setLimit := func(limit syscall.Rlimit) {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
			t.Fatal(err)
		}
	}
	// The limit holds for the whole process, so it is set only while the weights are written.
	_, err := resolveTiny(t.Context(), func(file string, done, _ int64) {
		if file == weightsFile && done == 0 {
			setLimit(syscall.Rlimit{Cur: 400, Max: usual.Max})
		}
	})
	setLimit(usual)
	if _, found := Local(tinyName); found || !errors.Is(err, syscall.EFBIG) {
		t.Fatalf("found: %v, error: %v", found, err)
	}
	wantError(t, err, hub.cache)

	files, err := resolveTiny(t.Context(), quiet)
	wantComplete(t, files, err)
	hub.wantRequests(t, "", "bytes=400-") // no retry on a full disk, and no byte fetched twice
}
