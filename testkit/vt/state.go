package vt

import (
	"io"

	"github.com/flipbook/flipbook/internal/emulator"
)

// State returns escape sequences that rebuild the terminal, for [Load] or for another
// terminal to show. Terminals in the same state give the same bytes. It may be called
// between any two bytes of output: loading the state and writing the rest gives the same
// terminal as writing it all.
//
// Replies not yet taken, bells, the clipboard and notifications are not part of the state.
func (t *Terminal) State() []byte { return t.core().State() }

// Load rebuilds a terminal from what [Terminal.State] returned in this or any earlier
// release. The error is r's, or says that r holds something else, a state that is cut
// short or has been changed, or one from a later release.
//
// CRLF line ends, a byte order mark and an added last newline are accepted, but changed line ends
// within an image's own data are not. A state that is followed by output is a capture, and is for
// [Replay].
//
// Version 1 has no checksum. There, added lines, tabs, spaces after a row's text and broken directives
// are refused, but an edit that gives the valid state of another screen, such as a changed letter, is
// read as it stands.
func Load(r io.Reader) (*Terminal, error) {
	t, err := emulator.Load(r)
	if err != nil {
		return nil, err
	}
	return emulator.Wrap[Terminal](t), nil
}

// Compare returns nil if two terminals are in the same state. Otherwise the error names
// the first part that differs, and quotes it from both saved states.
func Compare(got, want *Terminal) error { return emulator.Compare(got.core(), want.core()) }

// Replay plays a recording into a new terminal, without pauses. The recording may be a
// capture, a saved state, raw output (see [ReplaySize]), a typescript of script(1),
// or an asciicast of version 2 or 3. What it says of the terminal overrides options.
//
// With an error, which is r's or says what is wrong with the recording, Replay also
// returns the terminal as far as it got.
//
// It reads as it plays, and skips a UTF-8 byte order mark. It refuses UTF-16, compressed files and
// asciicast version 1 by name. Size marks count in raw output too.
//
// Of a typescript it leaves out the lines that script adds at each end of each session. Each session
// starts on a new line, at its own size. If the file has lost every CR, they are put back.
//
// Of an asciicast it skips input, markers, comments, blank lines and a last event that is cut short.
// The error for a broken event gives its line. A line is at most 128 MiB, and a time at most 10⁹
// seconds.
func Replay(r io.Reader, options ...Option) (*Terminal, error) {
	t, err := emulator.Replay(r, collect(options)...)
	return emulator.Wrap[Terminal](t), err
}

// WriteCapture is [Terminal.Write] for any piece of a capture or a saved state: size
// marks take effect, and queries get no reply. It stops with an error at a size over
// the limits, or at a saved state that it cannot read.
func (t *Terminal) WriteCapture(p []byte) error { return t.core().WriteCapture(p) }

// Record starts a capture on w, from the terminal's saved state, of every later
// [Terminal.Write] and resize, which then wait for w. stop ends the capture, and
// returns w's first error.
func (t *Terminal) Record(w io.Writer) (stop func() error) { return t.core().Record(w) }
