package lsp

import (
	"context"
	"strings"
	"sync"
	"time"

	"reword/analysis"
)

const (
	// restTime is how long the cursor must stay in a sentence before its rewrites are prepared.
	restTime = 750 * time.Millisecond
	// Preparation may run for burstTime in a row, and then for one part in restShare of the time.
	burstTime = 10 * time.Second
	restShare = 20
)

// A preparer rewrites the flagged sentence at the cursor before the writer asks.
type preparer struct {
	restTime time.Duration

	mu      sync.Mutex
	current *preparation
	paidAt  time.Time // when the time spent so far will have been rested off
}

type preparation struct {
	view     *view
	sentence int
	cancel   context.CancelFunc
	running  resultKey
}

// cursorRests prepares the tasks that the full menu would run.
func (s *server) cursorRests(v *view, at analysis.Span) {
	first, after := v.sentencesToRewrite(at)
	findings := v.findingsIn(first, after)
	if v.settings.SkipPreparation || after-first != 1 || len(findings) == 0 || beingWritten(&v.document.Sentences[first], at) {
		s.preparer.stop()
		return
	}
	ctx, cancel := context.WithCancel(s.ctx)
	p := &preparation{view: v, sentence: first, cancel: cancel}
	if !s.preparer.begin(p) {
		cancel()
		return
	}
	s.background(func() {
		defer s.preparer.end(p)
		select {
		case <-time.After(s.preparer.restTime):
		case <-ctx.Done():
		}
		for _, t := range tasks {
			if t.mends(findings) && ctx.Err() == nil && s.documents.latest(v.key) == v.snapshot {
				o := v.order(t, first)
				s.preparer.spend(p, o.key, func() { s.engine.prepare(ctx, o) })
			}
		}
	})
}

// beingWritten reports whether the cursor is at the end of a sentence that has no end yet.
func beingWritten(sentence *analysis.Sentence, at analysis.Span) bool {
	return at.Start >= sentence.End && strings.TrimRight(sentence.Text, `.!?"'”’)`) == sentence.Text
}

// begin puts next in place of the current preparation, unless that is for the same sentence.
func (p *preparer) begin(next *preparation) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current != nil && p.current.view == next.view && p.current.sentence == next.sentence {
		return false
	}
	p.drop()
	p.current = next
	return true
}

func (p *preparer) end(done *preparation) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current == done {
		p.drop()
	}
}

func (p *preparer) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.drop()
}

// makeWayFor stops the preparation, unless it is making the very result that is wanted.
func (p *preparer) makeWayFor(wanted resultKey) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current != nil && p.current.running != wanted {
		p.drop()
	}
}

func (p *preparer) drop() {
	if p.current != nil {
		p.current.cancel()
		p.current = nil
	}
}

// spend runs work if the budget allows, and charges for its time.
func (p *preparer) spend(on *preparation, key resultKey, work func()) {
	began := time.Now()
	p.mu.Lock()
	on.running = key
	if p.paidAt.Before(began) {
		p.paidAt = began
	}
	affordable := p.paidAt.Sub(began) < burstTime*restShare
	p.mu.Unlock()
	if !affordable {
		return
	}
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.paidAt = p.paidAt.Add(time.Since(began) * restShare)
	}()
	work()
}
