package emulator

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/capture"
)

// Replay plays a recording into a new terminal, without pauses. The recording may be a
// capture, a saved state, raw output (see [ReplaySize]), a typescript of script(1),
// or an asciicast of version 2 or 3. What it says of the terminal overrides options.
//
// With an error, which is r's or says what is wrong with the recording, Replay also
// returns the terminal as far as it got.
func Replay(r io.Reader, options ...Option) (*Terminal, error) {
	size := configure(options).replaySize
	t := New(size.X, size.Y, options...)
	for event, err := range capture.Events(r) {
		if err == nil {
			err = t.WriteCapture(event.Data)
		}
		if err != nil {
			return t, err
		}
	}
	if t.loading != nil || bytes.HasPrefix(t.parser.AppendPending(nil), fmt.Appendf(nil, "\x1b]%d;%s", capture.StateOSC, opState)) {
		return t, errCutShort
	}
	return t, nil
}

var errCutShort = errors.New("vt: the saved state is cut short")

// WriteCapture is [Terminal.Write] for any piece of a capture or a saved state: size
// marks take effect, and queries get no reply. It stops with an error at a size over
// the limits, or at a saved state that it cannot read.
func (t *Terminal) WriteCapture(p []byte) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.replaying = true
	t.feed(ansi.View(p))
	err := t.replayErr
	t.replaying, t.replayErr = false, nil
	return err
}

// mark follows a size mark, in which zero leaves a dimension as it is.
func (t *Terminal) mark(op, width, height int) error {
	if op == capture.MarkPixels {
		// A terminal that knows no pixel size reports all kinds of nonsense for it.
		if w, h := width/t.width, height/t.height; checkCellSize(w, h) == nil {
			t.cellSize = image.Pt(w, h)
		}
		return nil
	}
	width, height = cmp.Or(width, t.width), cmp.Or(height, t.height)
	if err := capture.CheckSize(width, height); err != nil {
		return fmt.Errorf("vt: %w", err)
	}
	t.resize(width, height)
	return nil
}

// Record starts a capture on w, from the terminal's saved state, of every later
// [Terminal.Write] and resize, which then wait for w. stop ends the capture, and
// returns w's first error.
func (t *Terminal) Record(w io.Writer) (stop func() error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	recorder := capture.Resume(w, t.save().buf, t.captureSize())
	if t.recorders == nil {
		t.recorders = map[*capture.Writer]bool{}
	}
	t.recorders[recorder] = true
	return func() error {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.recorders, recorder)
		return recorder.Close()
	}
}

func (t *Terminal) captureSize() capture.Size {
	return capture.Size{Width: t.width, Height: t.height, PixelWidth: t.width * t.cellSize.X, PixelHeight: t.height * t.cellSize.Y}
}

// A recorder keeps its first error for stop, so these two need not.

func (t *Terminal) recordOutput(s string) {
	for recorder := range t.recorders {
		_, _ = io.WriteString(recorder, s)
	}
}

func (t *Terminal) recordSize() {
	for recorder := range t.recorders {
		_ = recorder.Resize(t.captureSize())
	}
}
