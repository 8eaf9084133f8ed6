// Package script plays the same input to a kit's driver and to a real program on the headless terminal.
package script

import (
	"bytes"
	"flag"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

// The size at which every app starts.
const (
	Width  = 48
	Height = 14
)

// pause follows each step. It lets a real program paint, and is out of step with the apps' timers, whose
// last tick a real program might not have painted yet.
const pause = 173 * time.Millisecond

var runs = flag.Int("runs", 200, "how many runs of each app must give one result")

// Oldest reports whether a function of Bubble Tea is from release 1.0.0 or 2.0.0.
func Oldest[Msg any](f func() Msg) bool {
	entry := reflect.ValueOf(f).Pointer()
	file, _ := runtime.FuncForPC(entry).FileLine(entry)
	return strings.Contains(file, ".0.0/")
}

// A Script is steps, each of which is a message, a []tui.Msg or a time.Duration.
type Script []any

// A Player is a driver or a [Real] program.
type Player interface {
	Send(msgs ...tui.Msg)
	AdvanceTime(time.Duration)
	Frame() tui.Frame
}

// Play returns the frames at the start and after each step.
func (s Script) Play(p Player) []tui.Frame {
	var frames []tui.Frame
	for _, step := range append(Script{time.Duration(0)}, s...) {
		wait, ok := step.(time.Duration)
		if !ok {
			p.Send(step)
		}
		p.AdvanceTime(wait + pause)
		frames = append(frames, p.Frame())
	}
	return frames
}

// Same ends the test at the first frame that is not the one wanted.
func Same(t *testing.T, got, want []tui.Frame) {
	t.Helper()
	for i := range want {
		if testkit.Assert(t, got[i], testkit.Matches(want[i])); t.Failed() {
			t.Fatalf("that is after %d steps", i)
		}
	}
}

// AsSeen returns frames without the style of a blank that only a glyph would show, since Bubble Tea's
// renderer may erase such a cell rather than write it.
func AsSeen(frames []tui.Frame) []tui.Frame {
	seen := make([]tui.Frame, len(frames))
	for i, f := range frames {
		seen[i] = testkit.Render(tui.Layers(tui.ScreenWithCursor(f), tui.Draw(func(c tui.Canvas) {
			for at := range f.Width() * f.Height() {
				col, row := at%f.Width(), at/f.Width()
				if cell := f.Cell(col, row); cell.Text == " " && !cell.Style.Reverse && !cell.Style.Strike && cell.Style.Underline == 0 {
					c.Set(col, row, ' ', tui.Style{Bg: cell.Style.Bg, Link: cell.Style.Link})
				}
			}
		})), f.Width(), f.Height())
	}
	return seen
}

// Repeat checks that the first run ends by showing text, and that all others, in parallel, give its frames.
func (s Script) Repeat(t *testing.T, text string, start func(*testing.T) Player) {
	want := s.Play(start(t))
	testkit.AssertContains(t, want[len(want)-1], text)
	const groups = 4
	for group := range groups {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			for run := group; run < *runs; run += groups {
				Same(t, s.Play(start(t)), want)
			}
		})
	}
}

// Real is the terminal of a real program, inside a synctest bubble.
type Real struct {
	*vt.Terminal
	// MapNewlines does what a tty's driver does outside raw mode, which some programs count on for a pipe.
	MapNewlines bool
	OnResize    func(width, height int)

	t     *testing.T
	input chan []byte
	rest  []byte
}

// NewReal returns a terminal whose input ends with the test.
func NewReal(t *testing.T) *Real {
	r := &Real{Terminal: vt.New(Width, Height), t: t, input: make(chan []byte, 100)}
	t.Cleanup(func() { close(r.input) })
	return r
}

func (r *Real) Read(p []byte) (int, error) {
	if len(r.rest) == 0 {
		if r.rest = <-r.input; r.rest == nil {
			return 0, io.EOF
		}
	}
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

func (r *Real) Write(p []byte) (int, error) {
	out := p
	if r.MapNewlines {
		out = bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n"))
	}
	_, err := r.Terminal.Write(out)
	if replies := r.TakeReplies(); len(replies) > 0 {
		r.input <- replies
	}
	return len(p), err
}

// Send types, and waits for the program after each message.
func (r *Real) Send(msgs ...tui.Msg) {
	for _, msg := range msgs {
		switch msg := msg.(type) {
		case []tui.Msg:
			r.Send(msg...)
		case tui.Resize:
			r.Resize(msg.Width, msg.Height)
			r.OnResize(msg.Width, msg.Height)
		default:
			input, err := r.Encode(msg)
			if err != nil {
				r.t.Fatal(err)
			}
			r.input <- input
		}
		synctest.Wait()
	}
}

// AdvanceTime lets the bubble's time pass.
func (*Real) AdvanceTime(by time.Duration) {
	time.Sleep(by)
	synctest.Wait()
}
