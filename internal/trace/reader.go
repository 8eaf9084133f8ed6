package trace

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/flipbook/flipbook/tui"
)

// A Reader reads a trace a line at a time.
type Reader struct {
	Header
	Line int // the number of the last that was read

	lines *bufio.Scanner
	ended bool // that line has its line end
	at    time.Duration
}

// NewReader reads a trace's header. After an error, Line still says where that is.
func NewReader(from io.Reader) (*Reader, error) {
	r := &Reader{lines: bufio.NewScanner(from)}
	r.lines.Buffer(nil, maxLine)
	searched := 0 // so that a long line takes linear time
	r.lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		end := bytes.IndexByte(data[searched:], '\n')
		if r.ended = end >= 0; r.ended {
			end, searched = searched+end+1, 0
			return end, data[:end], nil
		}
		if searched = len(data); !atEOF || len(data) == 0 {
			return 0, nil, nil
		}
		searched = 0
		return len(data), data, nil
	})
	err := r.readHeader()
	if errors.Is(err, io.EOF) {
		err = errors.New("the trace ends before its header does")
	}
	return r, err
}

// nextLine skips blank lines and comments.
func (r *Reader) nextLine() (*fields, error) {
	for r.lines.Scan() {
		r.Line++
		if line := strings.TrimSpace(strings.TrimPrefix(r.lines.Text(), "\ufeff")); line != "" && line[0] != '#' {
			return &fields{rest: line}, nil
		}
	}
	switch err := r.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("the next line is longer than the limit of %d MiB", maxLine>>20)
	case err != nil:
		return nil, err
	}
	return nil, io.EOF
}

func (r *Reader) readHeader() error {
	f, err := r.nextLine()
	switch {
	case err != nil:
		return err
	case strings.HasPrefix(f.rest, "\xff\xfe"), strings.HasPrefix(f.rest, "\xfe\xff"):
		return errors.New("the file is in UTF-16; save it as UTF-8")
	case f.word() != magic:
		return fmt.Errorf("this is not a trace, which starts with %q", magic)
	}
	if v := f.number(1, math.MaxInt32); f.end() != nil {
		return f.err
	} else if v > version {
		return fmt.Errorf("the trace is of version %d, and this release reads up to %d", v, version)
	}
	if f, err = r.nextLine(); err != nil {
		return err
	}
	f.oneOf("start")
	if r.Start = f.instant(); f.end() != nil {
		return f.err
	}
	if r.Size, err = firstInput[tui.Resize](r, "size"); err != nil {
		return err
	}
	r.Capabilities, err = firstInput[tui.Capabilities](r, "terminal")
	return err
}

func firstInput[T any](r *Reader, verb string) (T, error) {
	event, err := r.Next()
	in, _ := event.What.(Input)
	msg, ok := in.Msg.(T)
	if err == nil && !ok {
		err = fmt.Errorf("want the header's %s line", verb)
	}
	return msg, err
}

// Next returns the next event, or io.EOF at the end. A torn last line counts as none.
func (r *Reader) Next() (Event, error) {
	f, err := r.nextLine()
	if err != nil {
		return Event{}, err
	}
	event := Event{f.offset(), f.happening()}
	switch {
	case f.end() != nil && !r.ended:
		if err := r.lines.Err(); err != nil {
			return Event{}, err
		}
		return Event{}, io.EOF
	case f.err != nil:
		return Event{}, f.err
	case event.At < r.at:
		return Event{}, fmt.Errorf("the time goes back from %v to %v", r.at, event.At)
	}
	r.at = event.At
	return event, nil
}
