package capture

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"regexp"
	"sync"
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
// if raw output had none. An error is the last thing yielded.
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
	header := typescriptHeader().Find(text)
	if _, err := r.Discard(len(start) - len(text) + len(header)); err != nil {
		return err
	}
	switch {
	case header != nil:
		return readTypescript(r, typescriptSize(header), out)
	case isCast(text):
		return readCast(r, out)
	}
	_, err = io.Copy(out, r)
	return err
}

// The util-linux script translates its first words, but not the fields in brackets,
// where a command may span lines. The BSD script has no fields.
var (
	typescriptHeader = lazyRegexp(`^(?:` +
		`[^\x00-\x1f]*\d\d:\d\d:\d\d[^\x00-\x1f\[]*\[(?:(?s:COMMAND=".*?" )??(?:TERM="[^\n]*|TTY="[^\n]*|COLUMNS="[^\n]*|<not executed on terminal>))\]\r?\n|` +
		`Script started on [^\n]*\n(?:Command: [^\n]*\n)?)`)
	typescriptTrailer = lazyRegexp(`\n(?:Command exit status: \d+\r?\n)?` +
		`(?:Script done on [^\n]*|[^\x00-\x1f]*\[COMMAND_EXIT_CODE="\d+"\])\s*$`)
	typescriptFields = lazyRegexp(`COLUMNS="(\d+)" LINES="(\d+)"\]\s*$`)
)

func typescriptSize(header []byte) Size {
	fields := typescriptFields().FindSubmatch(header)
	if fields == nil {
		return Size{}
	}
	size, _ := parseSize(string(fields[1]) + "x" + string(fields[2]))
	return size
}

func readTypescript(r *bufio.Reader, size Size, out *emitter) error {
	const trailerBytes = 1024
	var w io.Writer = NewWriter(out, size)
	// The tty that script listens to ends lines with CRLF, so without any CR, Git or an editor has been here.
	if start, _ := r.Peek(r.Buffered()); bytes.IndexByte(start, '\r') < 0 {
		w = addingReturns{w}
	}
	for {
		data, err := r.Peek(sniffBytes)
		switch {
		case errors.Is(err, io.EOF):
			tail := max(len(data)-trailerBytes, 0)
			if at := typescriptTrailer().FindIndex(data[tail:]); at != nil {
				data = data[:tail+at[0]]
			}
			_, err = w.Write(data)
			return err
		case err == nil:
			_, err = io.CopyN(w, r, sniffBytes-trailerBytes)
		}
		if err != nil {
			return err
		}
	}
}

type addingReturns struct{ w io.Writer }

func (a addingReturns) Write(p []byte) (int, error) {
	if _, err := a.w.Write(bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n"))); err != nil {
		return 0, err
	}
	return len(p), nil
}

// lazyRegexp compiles on first use, since every app links this package and few read captures.
func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
