package lsp

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"reword/analysis"
	"reword/rewrite"
)

// traffic is a writer who does anything at any time, in an editor that never waits.
type traffic struct {
	*editor
	random  *rand.Rand
	open    []*buffer
	waiting []func() error
}

const secret = "Zanzibar"

var trafficPieces = []string{
	"", "\n", "\r\n", "\n\n", " ", "👩‍💻", "é", "今", "*", "`", "- ", ". ",
	"We utilize " + secret + ". ", "I'm gonna commence. ", "Ann follows Bob. ",
}

func (r *traffic) selection(b *buffer) (start, end int) {
	var places []int
	b.walk(func(offset int, _ position) bool { places = append(places, offset); return true })
	i := r.random.IntN(len(places))
	length := r.random.IntN(4)
	if r.random.IntN(20) == 0 {
		length *= 20
	}
	return places[i], places[min(i+length, len(places)-1)]
}

func (r *traffic) step() {
	which := r.random.IntN(len(r.open))
	b := r.open[which]
	start, end := r.selection(b)
	at := span{b.position(start), b.position(end)}
	task := string(tasks[r.random.IntN(len(tasks))].name)
	move := r.random.IntN(30)
	if move >= 12 {
		b.splice(start, end, trafficPieces[r.random.IntN(len(trafficPieces))])
		if r.random.IntN(3) > 0 {
			b.flush()
		}
		return
	}
	b.flush()
	switch move {
	case 0:
		b.close()
		r.open[which] = r.openAs(b.uri, "", b.text)
	case 1:
		b.unsent, b.version = append(b.unsent, object{"text": b.text}), b.version+1
	case 2:
		settings := object{"check-quotes": start%2 == 0, "prepare-rewrites": end%3 > 0, "strength": []string{"bold", "careful", "wrong"}[end%3]}
		r.notify("workspace/didChangeConfiguration", object{"settings": object{"reword": settings}})
	case 3:
		r.write(".reword.toml", []string{"ban = ['we']", "allow = [", "model = '.'"}[start%3])
	case 4:
		wait := b.ask(at)
		r.waiting = append(r.waiting, func() error { _, err := wait(); return err })
	case 5:
		wait := b.askFor(task, at)
		r.waiting = append(r.waiting, func() error { _, err := wait(); return err })
	case 6:
		r.notify("$/cancelRequest", object{"id": r.calls.Load() - r.random.Int64N(3)})
		r.notify("window/workDoneProgress/cancel", object{"token": fmt.Sprint("reword/", r.server.progress.count.Load())})
	case 7:
		r.check(r.try("textDocument/codeAction", object{"textDocument": b.id(), "range": at, "context": object{"triggerKind": 2}}, nil))
	case 8:
		r.check(r.try("reword/scores", object{"textDocument": b.id()}, nil))
		r.check(r.try("textDocument/hover", object{"textDocument": b.id(), "position": at.Start}, nil))
	default:
		got, err := b.askFor(task, at)()
		if r.check(err); len(got.Suggestions) > 0 {
			start, end = r.selection(b)
			b.splice(start, end, "x")
			b.flush()
			r.check(b.take(got.Suggestions[0], []int{0}))
		}
	}
}

// check allows a request to be cancelled, to lose its document, or to meet the model's panic.
func (r *traffic) check(err error) {
	r.t.Helper()
	if err != nil && !hasCode(err, -32800, -32801, -32803) {
		r.t.Error(err)
	}
}

func TestRandomTraffic(t *testing.T) {
	for seed, encoding := range []string{"utf-8", "utf-16", "utf-32"} {
		t.Run(encoding, func(t *testing.T) {
			e := newEditor(t)
			e.server.preparer.restTime, e.server.engine.idleTime = 0, 20*time.Millisecond
			var runs atomic.Int64
			e.model.onRewrite(func(ctx context.Context, request rewrite.Request, _ func(rewrite.Progress)) error {
				n := runs.Add(1)
				if n%10 == 0 {
					panic(request.Document.Source)
				}
				time.Sleep(time.Duration(n%3) * time.Millisecond)
				return ctx.Err()
			})
			e.initialize(withEncodings(encoding))
			r := &traffic{editor: e, random: rand.New(rand.NewPCG(uint64(seed), 0)), open: []*buffer{e.open("a.md", ""), e.open("b.md", "")}}
			for range 800 {
				r.step()
			}
			for _, wait := range r.waiting {
				r.check(wait())
			}
			e.notify("workspace/didChangeConfiguration", object{"settings": nil})
			e.write(".reword.toml", "")
			for _, b := range r.open {
				b.change("", "We utilize it.\n\n")
				e.sync()
				b.awaitUnderlined(findingsOf(t, b.text)...)
			}
			for _, held := range e.server.documents.all() {
				if b := e.buffers[string(held.uri)]; held.text.String() != b.text {
					t.Errorf("the server holds %q\nthe editor holds %q", held.text, b.text)
				}
			}

			log := e.logged()
			if !strings.Contains(log, "workspace/applyEdit") || !strings.Contains(log, "window/logMessage") {
				t.Error("the run had no rewrite, or no panic")
			}
			for line := range strings.Lines(log) {
				if strings.HasPrefix(line, "window/logMessage") && (strings.Contains(line, secret) || !strings.Contains(line, "panic with a string")) {
					t.Errorf("the writer's text or another panic is in the log: %s", line)
				}
			}
		})
	}
}

// findingsOf returns what "reword check" flags.
func findingsOf(t *testing.T, markdown string) (texts []string) {
	document, err := analysis.Parse(markdown, analysis.Markdown)
	if err != nil {
		t.Fatal(err)
	}
	checker, err := analysis.NewChecker("")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range checker.Check(document, analysis.DefaultSettings()) {
		texts = append(texts, f.Text)
	}
	return texts
}

func TestTenThousandEditsTakeNoMoreMemory(t *testing.T) {
	e := start(t)
	b := e.open("a.md", "We utilize 0.\n\nThey commence now.")
	edits := 0
	heapAfter := func(count int) int64 {
		for range count {
			b.change(fmt.Sprint(edits, "."), fmt.Sprint(edits+1, "."))
			if edits++; edits%10 > 0 {
				continue
			}
			b.best("simplify", b.at("We"))
			b.diagnostics()
			e.mu.Lock()
			e.log, e.published = nil, nil
			e.mu.Unlock()
		}
		e.model.mu.Lock()
		e.model.requests = nil
		e.model.mu.Unlock()
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the first only marks what pools hold
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	// The history of changes and the remembered results fill up to their limits, which come to less.
	const allowed = 512 << 10
	before := heapAfter(100)
	grown := heapAfter(10_000) - before
	if t.Logf("the heap grew by %d bytes", grown); grown > allowed {
		t.Errorf("that is more than %d", allowed)
	}
}
