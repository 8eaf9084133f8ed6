package runtime

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/render"
)

// Capture records what the app shows, and each resize, in a new file that only its owner
// can read. cat replays it in a terminal, and so does vt.Replay in a test. If the file exists,
// Run fails at once with an error that wraps os.ErrExist. If it cannot be written later, the
// app goes on and Run returns that error at the end. What a child of tui.Exec shows is left out.
func Capture(path string) Option {
	return func(c *config) { c.recorder = recorder{path: path} }
}

// CaptureTo is [Capture] to any writer. The app waits for each Write.
func CaptureTo(w io.Writer) Option {
	return func(c *config) { c.recorder = recorder{w: w} }
}

// A recorder makes a session's capture. The zero recorder makes none. The capture's writer
// keeps its first error for close.
type recorder struct {
	path    string
	file    *os.File
	w       io.Writer
	capture *capture.Writer
}

func (r *recorder) open() (err error) {
	if r.path != "" {
		if r.file, err = capture.Create(r.path, false); err != nil {
			return fmt.Errorf("flipbook: starting the capture: %w", err)
		}
		r.w = r.file
	}
	return nil
}

// resize marks the terminal's size. The first call begins the capture.
func (r *recorder) resize(size capture.Size) {
	if r.capture != nil {
		_ = r.capture.Resize(size)
	} else if r.w != nil {
		r.capture = capture.NewWriter(r.w, size)
	}
}

func (r *recorder) record(output []byte) {
	if r.capture != nil {
		// A terminal that replays a question would type the answer at its prompt.
		_, _ = r.capture.Write(bytes.ReplaceAll(output, []byte(render.AskCursor), nil))
	}
}

// discard removes the file of a Run that did not start, which would be in the way of the next.
func (r *recorder) discard() error {
	if r.file == nil {
		return nil
	}
	return errors.Join(r.file.Close(), os.Remove(r.path))
}

func (r *recorder) close() (err error) {
	if r.capture != nil {
		err = r.capture.Close()
	}
	if r.file != nil {
		err = cmp.Or(err, r.file.Close())
	}
	if err != nil {
		return fmt.Errorf("flipbook: writing the capture: %w", err)
	}
	return nil
}

// recordSize marks the size that the app knows.
func (s *session) recordSize() {
	width, height, caps := s.size.Width, s.size.Height, s.probe.published
	s.recorder.resize(capture.Size{Width: width, Height: height, PixelWidth: width * caps.CellWidth, PixelHeight: height * caps.CellHeight})
}
