// Package trace is the file format for a run's input, sizes, times and order of work, and the
// recorder that writes it. docs/formats.md describes the format.
//
// No line is the start of another, so a line that a crash has torn is never misread.
package trace

import (
	"fmt"
	"strconv"
	"time"

	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/tui"
)

const (
	magic   = "flipbook-trace"
	version = 2

	// imagesPrefix marks the image protocol, which version 1 lacks.
	imagesPrefix = "images:"

	// maxLine has room for the longest paste, with every byte escaped.
	maxLine = 4*input.MaxPaste + 1<<10
	// maxText cuts the text of an error.
	maxText = 4 << 10
)

// A Header is how a run began.
type Header struct {
	Start        time.Time
	Size         tui.Resize
	Capabilities tui.Capabilities
}

// An Event is one line of a trace.
type Event struct {
	At   time.Duration // since the start, in whole microseconds
	What Happening
}

// A Happening is one of the types below.
type Happening interface{ appendTo(line []byte) []byte }

type (
	// Input is a Key, Paste, Mouse, Resize, WindowFocus or Capabilities.
	Input struct{ Msg tui.Msg }
	// SecretKey stands for a character that was typed into a secret zone.
	SecretKey struct{}
	// SecretPaste stands for text that was pasted there.
	SecretPaste struct{ Runes int }
	// Message stands for another message from outside, of which only the type is known.
	Message struct{ Type string }
	// Error is a tui.Error from outside.
	Error struct{ Key, Text Text }
	// Work is the end of a job, a tick, or a message from a source.
	Work struct {
		Kind   engine.Kind
		Serial int
		Key    Text
		Failed bool
		Detail Text // the type of the message, or the text of the error; none for a timer or a tick
	}
	// Frame is a drawing of the view.
	Frame struct{ Text, Look uint32 }
	// Zones is a drawing whose cells must not be told, not even as a hash.
	Zones struct{ Sum uint32 }
	// Quit is the app's own end.
	Quit struct{}
)

// Text is a string, or the lack of one that might have held a secret.
type Text struct {
	Value    string
	Withheld bool
}

// String returns the text as a trace has it.
func (t Text) String() string {
	if t.Withheld {
		return "?"
	}
	return strconv.Quote(t.Value)
}

var (
	kindNames  = []string{engine.Task: "task", engine.Timer: "timer", engine.Exec: "exec", engine.Suspend: "suspend", engine.Ticker: "tick", engine.Source: "source"}
	depthNames = []string{tui.NoColor: "no-color", tui.Colors16: "16-colors", tui.Colors256: "256-colors", tui.TrueColor: "true-color"}

	// These list the word for false, and the word for true.
	sixelNames    = []string{"no-sixel", "sixel"}
	keyboardNames = []string{"legacy", "kitty"}
	windowNames   = []string{"blurred", "focused"}
	outcomeNames  = []string{"ok", "failed"}
)

func wordFor(names []string, flag bool) string {
	if flag {
		return names[1]
	}
	return names[0]
}

func hasOutcome(kind engine.Kind) bool { return kind != engine.Timer && kind != engine.Ticker }

// AppendTo appends the lines of the header.
func (h Header) AppendTo(dst []byte) []byte {
	zone, _ := h.Start.Zone()
	dst = fmt.Appendf(dst, "%s %d\nstart %s %q\n", magic, version, h.Start.Format(time.RFC3339Nano), zone)
	return Event{What: Input{h.Capabilities}}.AppendTo(Event{What: Input{h.Size}}.AppendTo(dst))
}

// AppendTo appends the event's line.
func (e Event) AppendTo(dst []byte) []byte {
	dst = fmt.Appendf(dst, "%d.%06d ", e.At/time.Second, e.At%time.Second/time.Microsecond)
	return append(e.What.appendTo(dst), '\n')
}

// String returns the event's line without its time.
func (e Event) String() string { return string(e.What.appendTo(nil)) }

func (i Input) appendTo(line []byte) []byte {
	switch m := i.Msg.(type) {
	case tui.Key:
		return fmt.Appendf(line, "key %q", m)
	case tui.Paste:
		return fmt.Appendf(line, "paste %q", m.Text)
	case tui.Mouse:
		line = fmt.Appendf(line, "mouse %d %d ", m.Col, m.Row)
		if m.Mod != 0 {
			line = fmt.Appendf(line, "%v+", m.Mod)
		}
		return fmt.Appendf(line, "%v %v", m.Action, m.Button)
	case tui.Resize:
		return fmt.Appendf(line, "size %d %d cells", m.Width, m.Height)
	case tui.WindowFocus:
		return fmt.Appendf(line, "window %s", wordFor(windowNames, m.Focused))
	case tui.Capabilities:
		line = fmt.Appendf(line, "terminal %d %d %v %s %s ", m.CellWidth, m.CellHeight, m.Background,
			depthNames[min(m.Colors, tui.TrueColor)], wordFor(sixelNames, m.Sixel))
		if m.Images != tui.ImagesAuto {
			line = fmt.Appendf(line, "%s%v ", imagesPrefix, m.Images)
		}
		return append(line, wordFor(keyboardNames, m.KittyKeyboard)...)
	}
	panic(fmt.Sprintf("trace: a %T is not input", i.Msg))
}

func (w Work) appendTo(line []byte) []byte {
	line = fmt.Appendf(line, "%s %d %v", kindNames[w.Kind], w.Serial, w.Key)
	if hasOutcome(w.Kind) {
		line = fmt.Appendf(line, " %s %v", wordFor(outcomeNames, w.Failed), w.Detail)
	}
	return line
}

func (SecretKey) appendTo(line []byte) []byte { return append(line, "secret-key"...) }
func (s SecretPaste) appendTo(line []byte) []byte {
	return fmt.Appendf(line, "secret-paste %d characters", s.Runes)
}
func (m Message) appendTo(line []byte) []byte { return fmt.Appendf(line, "message %q", m.Type) }
func (e Error) appendTo(line []byte) []byte   { return fmt.Appendf(line, "error %v %v", e.Key, e.Text) }
func (f Frame) appendTo(line []byte) []byte {
	return fmt.Appendf(line, "frame %08x %08x", f.Text, f.Look)
}
func (z Zones) appendTo(line []byte) []byte { return fmt.Appendf(line, "zones %08x", z.Sum) }
func (Quit) appendTo(line []byte) []byte    { return append(line, "quit"...) }
