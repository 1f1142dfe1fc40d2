package lsp

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"go.lsp.dev/uri"

	"reword/analysis"
	"reword/lsp/internal/text"
)

// maxHistory is how many changes an offered edit can be carried through.
const maxHistory = 4096

// A snapshot is one state of an open document. A request works on one snapshot
// throughout; a change to the text or the settings makes a new one.
type snapshot struct {
	key        uri.URI // the library's spelling, which later messages arrive in
	uri        uri.URI // the editor's spelling, which replies must use
	path       string  // empty if the document has no file
	languageID string
	version    int32
	text       *text.Text

	// session tells one opening of a file from the next, where versions start again.
	session int
	// revision counts the changes since it was opened, and history holds the latest of them.
	revision int
	history  text.Changes

	view *atomic.Pointer[view] // set once analysed
	// report is the latest of this opening, from which the next analysis takes the unchanged blocks.
	report *atomic.Pointer[analysis.Report]
}

// A moment names the text of a snapshot.
type moment struct {
	Session  int `json:"session"`
	Revision int `json:"revision"`
}

func (s *snapshot) moment() moment { return moment{s.session, s.revision} }

// changesSince returns what has happened to the text since an earlier moment, if that is known.
func (s *snapshot) changesSince(then moment) (text.Changes, bool) {
	count := s.revision - then.Revision
	if then.Session != s.session || count < 0 || count > len(s.history) {
		return nil, false
	}
	return s.history[len(s.history)-count:], true
}

// replace is for a snapshot that is still being made from the latest one. Older
// snapshots share its history, but see only their own part of it.
func (s *snapshot) replace(start, end int, with string) {
	var change text.Change
	s.text, change = s.text.Replace(start, end, with)
	s.revision++
	s.history = append(s.history[max(0, len(s.history)-maxHistory):], change)
}

// documents holds the latest snapshot of each open document, and which of them need diagnostics.
type documents struct {
	mu       sync.Mutex
	open     map[uri.URI]*snapshot
	sessions int
	changed  []uri.URI // oldest first, so that typing in one document cannot starve another
	closed   []*snapshot
	wake     chan struct{}
}

func newDocuments() *documents {
	return &documents{open: map[uri.URI]*snapshot{}, wake: make(chan struct{}, 1)}
}

// latest returns nil if the document is not open.
func (d *documents) latest(key uri.URI) *snapshot {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.open[key]
}

func (d *documents) all() []*snapshot {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Values(d.open))
}

func (d *documents) add(s snapshot) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.sessions++
	s.session, s.report = d.sessions, new(atomic.Pointer[analysis.Report])
	d.store(s)
}

// update replaces a document's snapshot with a copy that change has worked on.
func (d *documents) update(key uri.URI, change func(*snapshot)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if old := d.open[key]; old != nil {
		next := *old
		change(&next)
		d.store(next)
	}
}

// invalidate has every document analysed again.
func (d *documents) invalidate() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, s := range d.open {
		d.store(*s)
	}
}

func (d *documents) remove(key uri.URI) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if s := d.open[key]; s != nil {
		delete(d.open, key)
		d.closed = append(d.closed, s)
		d.signal()
	}
}

func (d *documents) store(s snapshot) {
	s.view = new(atomic.Pointer[view])
	d.open[s.key] = &s
	if !slices.Contains(d.changed, s.key) {
		d.changed = append(d.changed, s.key)
	}
	d.signal()
}

func (d *documents) signal() {
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

// settle reports whether a snapshot is still the latest. If so, it leaves the queue: it may
// have joined while an older one was waiting to be analysed, and would be published twice.
func (d *documents) settle(s *snapshot) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.open[s.key] != s {
		return false
	}
	d.changed = slices.DeleteFunc(d.changed, func(key uri.URI) bool { return key == s.key })
	return true
}

// nextToPublish returns a document whose diagnostics are out of date, or nil. Closed ones
// come first: clearing one after it has been opened again would wipe its new findings.
func (d *documents) nextToPublish() (s *snapshot, closed bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.closed) > 0 {
		s = d.closed[0]
		d.closed = slices.Delete(d.closed, 0, 1)
		return s, true
	}
	for s == nil && len(d.changed) > 0 {
		s, d.changed = d.open[d.changed[0]], d.changed[1:]
	}
	return s, false
}
