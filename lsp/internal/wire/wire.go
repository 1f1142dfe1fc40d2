// Package wire makes a JSON-RPC connection that one bad message does not end.
package wire

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"unicode/utf8"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// MaxMessage is the size in bytes of the largest message that is read.
const MaxMessage = 64 << 20

// Events tell the owner of a connection what its handler never sees. Both run on the reading goroutine.
type Events struct {
	// TooLarge reports a skipped message, with its first and last few bytes.
	TooLarge func(ends []byte)
	// Ended reports the end of the input, with nil if it came between messages. The
	// connection's own Done waits for running handlers, which need this to stop.
	Ended func(error)
}

// Connect returns a connection that reads in and writes out, and closes neither.
func Connect(in io.Reader, out io.Writer, events Events) jsonrpc2.Conn {
	s := &stream{
		Stream: jsonrpc2.NewStream(pipe{Reader: in, Writer: out}),
		in:     textproto.NewReader(bufio.NewReader(in)),
		events: events,
	}
	return jsonrpc2.NewConn(s, jsonrpc2.WithCodec(codec{}))
}

type pipe struct {
	io.Reader
	io.Writer
}

func (pipe) Close() error { return nil }

// codec knows the protocol's unions, which the default one does not.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// stream replaces the library's reading, which takes in up to 1 GiB and stops at malformed JSON.
type stream struct {
	jsonrpc2.Stream
	in     *textproto.Reader
	events Events
}

func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		body, err := s.readBody()
		if err != nil {
			if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
				s.events.Ended(nil)
			} else {
				s.events.Ended(err)
			}
			return nil, 0, err
		}
		if body == nil {
			continue
		}
		maskInvalidUTF8(body)
		message, err := jsonrpc2.DecodeMessage(body)
		if err == nil {
			return message, int64(len(body)), nil
		}
		// If this write fails the editor is gone, and the next read says so.
		_, _ = s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, jsonrpc2.ErrParse))
	}
}

// readBody returns the next message, or nil if it skipped one.
func (s *stream) readBody() ([]byte, error) {
	header, err := s.in.ReadMIMEHeader()
	if _, malformed := errors.AsType[textproto.ProtocolError](err); malformed {
		// That error quotes the line, which may be the writer's text.
		return nil, errors.New("the input is not the Language Server Protocol: a malformed header")
	} else if err != nil {
		return nil, err
	}
	length, err := strconv.Atoi(header.Get("Content-Length"))
	if err != nil || length < 0 {
		return nil, errors.New("the input is not the Language Server Protocol: no valid Content-Length")
	}
	if length > MaxMessage {
		return nil, s.skip(length)
	}
	body := make([]byte, length)
	_, err = io.ReadFull(s.in.R, body)
	return body, err
}

func (s *stream) skip(length int) error {
	const kept = 4096
	var ends bytes.Buffer
	for _, part := range []struct {
		to     io.Writer
		length int
	}{{&ends, kept}, {io.Discard, length - 2*kept}, {&ends, kept}} {
		if _, err := io.CopyN(part.to, s.in.R, int64(part.length)); err != nil {
			return fmt.Errorf("skipping a message of %d bytes: %w", length, err)
		}
	}
	s.events.TooLarge(ends.Bytes())
	return nil
}

// maskInvalidUTF8 keeps positions right. Neovim sends a stray byte as it is, and counts
// it as one; the JSON decoder would turn it into U+FFFD, which is three.
func maskInvalidUTF8(body []byte) {
	if utf8.Valid(body) {
		return
	}
	for i := 0; i < len(body); {
		r, size := utf8.DecodeRune(body[i:])
		if r == utf8.RuneError && size == 1 {
			body[i] = '?'
		}
		i += size
	}
}
