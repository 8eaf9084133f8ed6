package headless

import (
	"bytes"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/kitty"
	"github.com/flipbook/flipbook/tui/cell"
)

// A witness tells what the program has done from what the terminal does without it. The system echoes
// input as it is typed, whether or not anything will ever read it.
type witness struct {
	drawn atomic.Bool // the program has put text or an image on the screen
	seen  atomic.Bool // it has met a condition

	mu      sync.Mutex
	parser  ansi.Parser // of the output, until drawn
	marks   int         // the visible bytes of output, less those that echo accounts for
	placing bool        // a kitty image shows once its last chunk has come
	unread  []byte      // echoed input that the program has not been seen to take
}

func isVisible(b byte) bool { return b > ' ' && b != 0x7f }

// placesImage reports whether the parser's APC completes a direct placement of kitty graphics.
func (w *witness) placesImage() bool {
	c, _, ok := kitty.Parse(w.parser.Data)
	if c.Action != 0 {
		w.placing = (c.Action == 'T' || c.Action == 'p') && c.Virtual == 0
	}
	placed := ok && w.placing && c.More == 0
	w.placing = w.placing && !placed
	return placed
}

// noteOutput follows output that the terminal already has.
func (s *Session) noteOutput(output []byte) {
	w := &s.witness
	if w.drawn.Load() {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.marks < 0 && !s.process.Echoes() {
		w.marks = 0 // the echo went off before it came to that input
	}
	for rest := ansi.View(output); rest != ""; {
		kind, n := w.parser.Next(rest)
		rest = rest[n:]
		switch {
		case kind == ansi.DCS && ansi.IsSixel(w.parser.Data), kind == ansi.APC && w.placesImage():
			w.marks = max(w.marks, 0) + 1
		case kind == ansi.Text:
			for _, b := range []byte(w.parser.Data) {
				if isVisible(b) {
					w.marks++
				}
			}
		}
	}
	// What is drawn in a synchronized update shows only at its end.
	w.drawn.Store(w.marks > 0 && (!s.Terminal.Modes().Synchronized || s.Terminal.Frame().Text() != ""))
}

// noteInput follows input that is about to be typed.
func (s *Session) noteInput(typed write) {
	const edits = "\t\n\r\x04\x11\x12\x13\x15\x16\x17\x7f" // the controls that do not echo as ^X
	if !s.process.Echoes() {
		return
	}
	w := &s.witness
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, b := range typed.data {
		switch {
		case isVisible(b):
			w.marks--
		case b != ' ' && bytes.IndexByte([]byte(edits), b) < 0:
			w.marks -= len("^X")
		}
	}
	if typed.done != nil { // a test's input, and not a reply or a person's
		w.unread = append(w.unread, bytes.ReplaceAll(typed.data, []byte("\r"), []byte("\n"))...)
	}
}

// unreadEcho returns the input that is on the screen though the program has not taken it. A part of a
// line counts as taken while the program is waiting for that line.
func (s *Session) unreadEcho() string {
	w := &s.witness
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.unread) > 0 && !s.process.HasUnreadInput() {
		w.unread = w.unread[bytes.LastIndexAny(w.unread, "\n\x04")+1:]
		if !s.process.HoldsPartialLine() {
			w.unread = nil
		}
	}
	return string(w.unread)
}

// needsEcho reports whether the echo of unread input meets c alone, and the rest of f does not.
func (s *Session) needsEcho(c cell.Condition, f cell.Frame) bool {
	echo := s.unreadEcho()
	if echo == "" {
		return false
	}
	alone := emulator.New(f.Width(), f.Height())
	_, _ = alone.WriteString(strings.NewReplacer("\x1b", "^[", "\n", "\r\n").Replace(echo))
	if c.Check(alone.Frame()) != nil {
		return false
	}
	rest := grid.Snapshot(f).Screen().Snapshot(grid.Snapshot{}).Screen()
	for line := range strings.Lines(alone.Transcript()) {
		var last grid.Match
		for match := range rest.Matches(strings.TrimSpace(line)) {
			last = match
		}
		for _, area := range last {
			clear(rest.Rows[area.Min.Y][area.Min.X:area.Max.X])
		}
	}
	return c.Check(cell.Frame(grid.Freeze(rest))) != nil
}
