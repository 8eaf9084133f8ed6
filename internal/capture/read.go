package capture

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"time"
)

// An Event is a piece of a recording.
type Event struct {
	Time time.Duration // since the start; zero in a recording without timing
	Data []byte        // in the form of a capture, and valid until the next event
}

// sniffBytes is how much of a file decides its format.
const sniffBytes = 64 << 10

var refusals = []struct{ magic, reason string }{
	{"\xff\xfe", "the recording is in UTF-16: convert it to UTF-8"},
	{"\xfe\xff", "the recording is in UTF-16: convert it to UTF-8"},
	{"\x1f\x8b\x08", "the recording is compressed with gzip: decompress it first"},
	{"\x28\xb5\x2f\xfd", "the recording is compressed with zstd: decompress it first"},
}

// errStopped unwinds a reader when its consumer wants no more.
var errStopped = errors.New("capture: stopped")

// An emitter hands what is written to it to the consumer of [Events].
type emitter struct {
	now   time.Duration
	yield func(Event, error) bool
}

func (e *emitter) Write(p []byte) (int, error) {
	if !e.yield(Event{e.now, p}, nil) {
		return 0, errStopped
	}
	return len(p), nil
}

// Events reads a capture, raw output with no header, a typescript of script(1), or an
// asciicast of version 2 or 3. It yields them all as a capture, which has no header only
// if raw output had none. An editor's last newline after a saved state is left out.
// An error is the last thing yielded.
func Events(r io.Reader) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		if err := read(bufio.NewReaderSize(r, sniffBytes), &emitter{yield: yield}); err != nil && !errors.Is(err, errStopped) {
			yield(Event{}, err)
		}
	}
}

func read(r *bufio.Reader, out *emitter) error {
	start, err := r.Peek(1)
	if err == nil && start[0] != reset[0] { // a capture in a pipe plays without waiting for more
		start, err = r.Peek(sniffBytes)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	for _, refusal := range refusals {
		if bytes.HasPrefix(start, []byte(refusal.magic)) {
			return errors.New(refusal.reason)
		}
	}
	text := bytes.TrimPrefix(start, []byte("\ufeff"))
	if endsLinesInCR(text) {
		return errors.New("the recording's lines end in CR alone: save it with LF or CRLF")
	}
	header := findHeader(text)
	if _, err := r.Discard(len(start) - len(text) + len(header)); err != nil {
		return err
	}
	switch {
	case header != nil:
		return readTypescript(r, bytes.Clone(header), out)
	case isCast(text):
		return readCast(r, out)
	}
	_, err = io.Copy(&stateTrimmer{out: out}, r)
	return err
}

// endsLinesInCR reports whether start is that of a typescript or an asciicast that has lost every LF.
func endsLinesInCR(start []byte) bool {
	first, rest, _ := bytes.Cut(start, []byte("\r"))
	if len(rest) == 0 || bytes.IndexByte(start, '\n') >= 0 {
		return false
	}
	return isCast(first) || findHeader(append(bytes.Clone(first), '\n')) != nil
}
