package main

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"reword/model"
)

const (
	redrawInterval = 100 * time.Millisecond
	logInterval    = 10 * time.Second
	eraseLine      = "\r\x1b[K"
)

// A status shows messages and progress on standard error. On a terminal,
// progress is one line that changes; in a log, it is a line now and then.
type status struct {
	out      io.Writer
	live     bool
	announce sync.Once

	mu    sync.Mutex
	shown bool
	next  time.Time
}

func newStatus(out io.Writer) *status {
	s := &status{out: out, live: takesEscapes(out)}
	if !s.live {
		s.next = time.Now().Add(logInterval)
	}
	return s
}

// progressf may be called as often as is convenient.
func (s *status) progressf(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch now := time.Now(); {
	case now.Before(s.next):
	case s.live:
		fmt.Fprintf(s.out, eraseLine+format, args...)
		s.shown, s.next = true, now.Add(redrawInterval)
	default:
		fmt.Fprintf(s.out, "reword: "+format+"\n", args...)
		s.next = now.Add(logInterval)
	}
}

// loading shows a slow step of opening the base model.
func (s *status) loading(step string, done, total int64) {
	if strings.HasPrefix(step, model.Downloading) {
		s.announce.Do(func() { s.notef("downloading the base model; this happens once") })
	}
	if total == 0 {
		s.notef("%s", step)
		return
	}
	s.progressf("%s: %d of %d MB", step, done/1e6, total/1e6)
}

func (s *status) notef(format string, args ...any) {
	s.clear()
	fmt.Fprintf(s.out, "reword: "+format+"\n", args...)
}

// clear takes the progress line away, before anything else is printed.
func (s *status) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.shown {
		fmt.Fprint(s.out, eraseLine)
		s.shown, s.next = false, time.Time{}
	}
}
