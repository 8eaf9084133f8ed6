// Package capture writes and reads recordings of a terminal's output.
//
// A capture is raw output that begins with a full reset and has a size mark at the
// start and at every resize. docs/formats.md describes the format.
package capture

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/flipbook/flipbook/internal/ansi"
)

// The operations of CSI t that mark a size, and the OSC of a saved state. They act
// only in a replay.
const (
	MarkPixels = 4
	MarkCells  = 8
	StateOSC   = 7342
)

const (
	reset  = "\x1bc"
	cancel = 0x18
)

// AppendHeader appends what begins a capture.
func AppendHeader(dst []byte, size Size) []byte { return appendMark(append(dst, reset...), size) }

func appendMark(dst []byte, s Size) []byte {
	if s.Width > 0 && s.Height > 0 {
		dst = fmt.Appendf(dst, "\x1b[%d;%d;%dt", MarkCells, s.Height, s.Width)
	}
	if s.PixelWidth > 0 && s.PixelHeight > 0 {
		dst = fmt.Appendf(dst, "\x1b[%d;%d;%dt", MarkPixels, s.PixelHeight, s.PixelWidth)
	}
	return dst
}

// Create makes a file that only its owner can read, since a screen may show secrets.
// Unless overwrite is set, an existing file gives an error that wraps [os.ErrExist].
func Create(path string, overwrite bool) (*os.File, error) {
	const private = 0o600
	if !overwrite {
		return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, private)
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, private)
	if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	if err == nil && info.Mode().IsRegular() {
		// An old file keeps its mode, and its contents if it cannot be made private.
		if err = f.Chmod(private); err == nil {
			err = f.Truncate(0)
		}
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// A Writer makes a capture of the output written to it. It buffers no output, so a
// crash loses none. After an error it writes no more, and every call returns that
// error. It is safe for concurrent use.
type Writer struct {
	mu     sync.Mutex
	w      io.Writer
	err    error
	parser ansi.Parser
	size   Size
	marks  []byte // waiting for the end of a sequence or character

	blank, written bool // whether no more than spaces and line ends have followed a saved state, and any have
}

// NewWriter begins a capture on w with a reset and a size.
func NewWriter(w io.Writer, size Size) *Writer {
	c := &Writer{w: w, size: size}
	c.emit(AppendHeader(nil, size))
	return c
}

// Resume begins a capture on w with the saved state of a terminal of the given size.
func Resume(w io.Writer, state []byte, size Size) *Writer {
	c := &Writer{w: w, size: size}
	for s := ansi.View(state); s != ""; {
		_, n := c.parser.Next(s)
		s = s[n:]
	}
	c.emit(state)
	c.blank = true
	return c
}

func (c *Writer) emit(p []byte) {
	if c.err == nil && len(p) > 0 {
		_, c.err = c.w.Write(p)
	}
}

// Write records output. A sequence that would act in a replay, but not when it was
// written, is cancelled: its last byte becomes CAN.
func (c *Writer) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.blank, c.written = c.blank && IsBlank(p), c.written || len(p) > 0
	written := 0
	for at := 0; at < len(p); {
		kind, n := c.parser.Next(ansi.View(p[at:]))
		if at += n; actsInReplay(kind, &c.parser) {
			c.emit(append(bytes.Clone(p[written:at-1]), cancel))
			written = at
		}
		if c.marks != nil && c.parser.Idle() {
			c.emit(p[written:at])
			c.emit(c.marks)
			written, c.marks = at, nil
		}
	}
	if c.emit(p[written:]); c.err != nil {
		return 0, c.err
	}
	return len(p), nil
}

func actsInReplay(kind ansi.Kind, p *ansi.Parser) bool {
	switch kind {
	case ansi.CSI:
		op := p.Params.At(0)
		return p.Final == 't' && p.Prefix|p.Intermediate == 0 && (op == MarkCells || op == MarkPixels)
	case ansi.OSC:
		number, _, _ := strings.Cut(p.Data, ";")
		command, _ := strconv.Atoi(number)
		return command == StateOSC
	}
	return false
}

// Resize marks a new size, as soon as the output stands between sequences and characters.
func (c *Writer) Resize(size Size) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if size != c.size {
		c.size, c.marks = size, appendMark(c.marks, size)
	}
	if c.parser.Idle() {
		c.emit(c.marks)
		c.marks = nil
	}
	return c.err
}

// Close ends the capture, and leaves the underlying writer open. If a size mark is still
// waiting for the end of a sequence, it cancels the sequence and writes the mark.
func (c *Writer) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.marks != nil {
		c.emit(append([]byte{cancel}, c.marks...))
		c.marks = nil
	}
	if c.blank && c.written {
		c.emit([]byte{0}) // which terminals ignore, so that the output is not taken for an editor's last line
		c.blank = false
	}
	return c.err
}
