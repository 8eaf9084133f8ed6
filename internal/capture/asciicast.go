package capture

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/flipbook/flipbook/internal/lazy"
)

// Limits of an asciicast.
const (
	maxCastLine    = 128 << 20
	maxCastSeconds = 1e9 // 31 years, well within a time.Duration
)

var (
	castVersion = lazy.Regexp(`"version"\s*:\s*(\d+)\s*[,}]`)
	castSize    = lazy.Regexp(`"(width|term)"\s*:`)
	castOne     = lazy.Regexp(`^\s*\{\s*"version"\s*:\s*1\s*,\s*"width"`)
)

// isCast looks for the header's fields, so that a broken asciicast gets an error while
// a program's output that happens to be JSON is played.
func isCast(start []byte) bool {
	for line := range bytes.Lines(start) {
		if line = bytes.TrimSpace(line); !skipped(line) {
			return line[0] == '{' && castVersion().Match(line) && castSize().Match(line) || castOne().Match(start)
		}
	}
	return false
}

func skipped(line []byte) bool { return len(line) == 0 || line[0] == '#' }

// A cast is an asciicast being read.
type cast struct {
	out       *emitter
	w         *Writer // nil before the header
	intervals bool    // times count from the event before, as in version 3
	idleLimit float64 // the longest pause to keep, in seconds; zero for any
	recorded  float64 // the time of the latest event
	played    float64 // the same, less the pauses cut
}

func readCast(r io.Reader, out *emitter) error {
	c := cast{out: out}
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxCastLine)
	number := 1
	var cut error // of a line that stops short, which only the last may
	for ; lines.Scan(); number++ {
		var err error
		switch line := bytes.TrimSpace(lines.Bytes()); {
		case skipped(line):
		case cut != nil:
			return cut
		case c.w == nil:
			err = c.header(line)
		default:
			if err = c.event(line); err != nil && stopsShort(line) {
				cut, err = fmt.Errorf("asciicast line %d: %w", number, err), nil
			}
		}
		if err != nil {
			return fmt.Errorf("asciicast line %d: %w", number, err)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("asciicast line %d is over the limit of %d MiB", number, maxCastLine>>20)
	} else if lines.Err() != nil {
		return lines.Err()
	}
	return c.w.Close()
}

// stopsShort reports whether line is only the start of an event, as a recorder that was killed leaves it.
func stopsShort(line []byte) bool {
	return line[0] == '[' && errors.Is(json.NewDecoder(bytes.NewReader(line)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

func (c *cast) header(line []byte) error {
	var h struct {
		Version       int
		Width, Height int
		Term          struct{ Cols, Rows int }
		IdleTimeLimit float64 `json:"idle_time_limit"`
	}
	if string(line) == "{" { // only version 1 spreads over lines
		h.Version = 1
	} else if err := json.Unmarshal(line, &h); err != nil {
		return fmt.Errorf("the header is not valid: %w", err)
	}
	size := Size{Width: cmp.Or(h.Term.Cols, h.Width), Height: cmp.Or(h.Term.Rows, h.Height)}
	switch {
	case h.Version != 2 && h.Version != 3:
		return fmt.Errorf("this is version %d, and only 2 and 3 can be read", h.Version)
	case size.Width < 0 || size.Height < 0:
		return fmt.Errorf("the size %dx%d is negative", size.Width, size.Height)
	}
	c.w, c.intervals, c.idleLimit = NewWriter(c.out, size), h.Version == 3, h.IdleTimeLimit
	return c.w.err
}

func (c *cast) event(line []byte) error {
	var (
		seconds float64
		code    string
		data    any // a later version's events may hold more than text
	)
	fields := []any{&seconds, &code, &data}
	err := json.Unmarshal(line, &fields)
	text, isText := data.(string)
	if err == nil && !isText && (code == "o" || code == "r") {
		err = errors.New("the data is not a string")
	}
	switch {
	case len(fields) < 3:
		return fmt.Errorf("want [time, code, data], and found %d of them", len(fields))
	case err != nil:
		return fmt.Errorf("want [time, code, data]: %w", err)
	}
	if err := c.wait(seconds); err != nil {
		return err
	}
	switch code {
	case "o":
		_, err = io.WriteString(c.w, text)
	case "r":
		size, ok := parseSize(text)
		if !ok {
			return fmt.Errorf("want a size such as 80x24, and found %.40q", text)
		}
		err = c.w.Resize(size)
	}
	return err
}

// wait moves on to an event's time, which never goes back.
func (c *cast) wait(seconds float64) error {
	if !c.intervals {
		seconds -= c.recorded
	}
	pause := max(seconds, 0)
	if c.recorded += pause; c.recorded > maxCastSeconds {
		return fmt.Errorf("the time is over the limit of %g seconds", float64(maxCastSeconds))
	}
	if c.idleLimit > 0 {
		pause = min(pause, c.idleLimit)
	}
	c.played += pause
	c.out.now = time.Duration(c.played * float64(time.Second)).Round(time.Microsecond)
	return nil
}

func parseSize(s string) (size Size, ok bool) {
	cols, rows, _ := strings.Cut(strings.ToLower(s), "x")
	width, errWidth := strconv.ParseUint(cols, 10, 31)
	height, errHeight := strconv.ParseUint(rows, 10, 31)
	return Size{Width: int(width), Height: int(height)}, errWidth == nil && errHeight == nil
}
