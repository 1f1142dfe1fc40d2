package lsp

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"go.lsp.dev/protocol"
)

// show puts a message before the writer.
func (s *server) show(level protocol.MessageType, message string) {
	_ = s.client.ShowMessage(s.ctx, &protocol.ShowMessageParams{Type: level, Message: "Reword: " + withoutLinks(message)})
}

// withoutLinks stops VS Code from making a link of [text](address), which may run a command.
func withoutLinks(message string) string { return strings.ReplaceAll(message, "](", "] (") }

func (s *server) showError(err error) {
	if crash, ok := errors.AsType[*panicError](err); ok {
		s.reportCrash(crash)
	}
	s.show(protocol.MessageTypeError, err.Error())
}

func (s *server) reportCrash(crash *panicError) {
	_ = s.client.LogMessage(s.ctx, &protocol.LogMessageParams{
		Type:    protocol.MessageTypeError,
		Message: "panic with a " + crash.kind + "\n" + crash.stack,
	})
}

// progressTokens names progress bars, and knows how to cancel the work behind each.
type progressTokens struct {
	count   atomic.Int64
	cancels sync.Map // protocol.String to context.CancelFunc
}

// A progressBar is for one goroutine. The nil bar shows nothing.
type progressBar struct {
	server  *server
	token   protocol.String
	message string
	percent uint32
}

// beginProgress returns nil if the editor has no progress bars.
func (s *server) beginProgress(ctx context.Context, title string, cancel context.CancelFunc) *progressBar {
	bar := &progressBar{server: s, token: protocol.String(fmt.Sprint(serverName, "/", s.progress.count.Add(1)))}
	if !s.can.progress || s.client.WorkDoneProgressCreate(ctx, &protocol.WorkDoneProgressCreateParams{Token: bar.token}) != nil {
		return nil
	}
	s.progress.cancels.Store(bar.token, cancel)
	bar.send(&protocol.WorkDoneProgressBegin{Kind: "begin", Title: title, Cancellable: new(true), Percentage: new(uint32(0))})
	return bar
}

// report may be called often: it sends only what looks different.
func (bar *progressBar) report(message string, done, total int64) {
	percent := percent(done, total)
	if bar == nil || message == bar.message && percent == bar.percent {
		return
	}
	bar.message, bar.percent = message, percent
	bar.send(&protocol.WorkDoneProgressReport{Kind: "report", Message: &message, Percentage: &percent})
}

func percent(done, total int64) uint32 { return uint32(100 * done / max(total, done, 1)) }

func (bar *progressBar) end() {
	if bar != nil {
		bar.server.progress.cancels.Delete(bar.token)
		bar.send(&protocol.WorkDoneProgressEnd{Kind: "end"})
	}
}

func (bar *progressBar) send(value any) {
	if encoded, err := protocol.Marshal(value); err == nil {
		_ = bar.server.client.Progress(bar.server.ctx, &protocol.ProgressParams{Token: bar.token, Value: encoded})
	}
}

func (s *server) WorkDoneProgressCancel(_ context.Context, params *protocol.WorkDoneProgressCancelParams) error {
	stored, _ := s.progress.cancels.Load(params.Token)
	if cancel, ok := stored.(context.CancelFunc); ok {
		cancel()
	}
	return nil
}

// shorten cuts text to about a number of characters, at a space if it can.
func shorten(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	text = string(runes[:limit])
	if space := strings.LastIndexByte(text, ' '); space > 0 {
		text = text[:space]
	}
	return text + "…"
}
