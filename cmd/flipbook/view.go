package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

func setUpView(flags *flag.FlagSet) func(operands) error {
	size := sizeFlag(flags, "a recording that gives none")
	speed := speedFlag(flags)
	return func(ops operands) error {
		if err := ops.checkOneSource("view"); err != nil {
			return err
		}
		if len(ops.files) == 0 {
			return viewProgram(ops)
		}
		file, err := openRecording(ops.files[0])
		if err != nil {
			return err
		}
		defer file.Close()
		v := &fileView{name: ops.files[0], recording: file, speed: *speed, terminal: vt.New(size.width, size.height)}
		err = runView(v)
		return cmp.Or(err, v.err)
	}
}

// runView runs an app. If that fails, it may have used up the signal that asked us to stop, and the
// terminal may never take the error message.
func runView[M tui.App[M]](app M) error {
	_, err := runtime.Run(context.Background(), app)
	if err != nil {
		exitSoon(statusFailure)
	}
	return err
}

type (
	screenChanged struct{}
	sourceEnded   struct{ err error }
	pan           struct{ cols, rows, pages int }
)

var panKeys = []tui.Binding{
	tui.On(tui.Quit(), "q", "esc"),
	tui.On(pan{rows: -1}, "up", "k"), tui.On(pan{rows: 1}, "down", "j"),
	tui.On(pan{cols: -1}, "left", "h"), tui.On(pan{cols: 1}, "right", "l"),
	tui.On(pan{pages: -1}, "pgup", "b"), tui.On(pan{pages: 1}, "pgdown", "space"),
	tui.On(pan{cols: -vt.MaxSize, rows: -vt.MaxScrollback}, "home", "g"), tui.On(pan{rows: vt.MaxScrollback}, "end", "G"),
}

// A fileView plays a recording, and pans over its screen and scrollback.
type fileView struct {
	name      string
	recording io.Reader
	speed     speed
	terminal  *vt.Terminal

	frame, scrollback tui.Frame
	col, row          int // of the screen, at the pane's corner; a row below 0 is in the scrollback
	ended             bool
	err               error
}

func (v *fileView) Init(tui.Ctx) (*fileView, tui.Cmd) { return v, nil }

func (v *fileView) Subscriptions() []tui.Sub {
	return []tui.Sub{tui.Listen("recording", func(ctx context.Context, send func(tui.Msg)) {
		send(sourceEnded{play(ctx, v.recording, v.speed, func(data []byte) error {
			defer send(screenChanged{})
			return v.terminal.WriteCapture(data)
		})})
	})}
}

func (v *fileView) Update(ctx tui.Ctx, msg tui.Msg) (*fileView, tui.Cmd) {
	width, height := ctx.Size()
	switch msg := msg.(type) {
	case screenChanged:
		v.frame = v.terminal.Frame()
	case sourceEnded:
		if v.frame, v.ended = v.terminal.PartialFrame(), true; msg.err != nil {
			v.err = fmt.Errorf("%s: %w", v.name, msg.err)
			return v, tui.Quit()
		}
	case pan:
		if v.row >= 0 { // so that it holds still while it is read
			v.scrollback = v.terminal.Scrollback()
		}
		v.col, v.row = v.col+msg.cols, v.row+msg.rows+msg.pages*height
	}
	v.col = max(min(v.col, v.frame.Width()-width), 0)
	v.row = max(min(v.row, max(v.frame.Height()-height, 0)), -v.scrollback.Height())
	return v, nil
}

func (v *fileView) View() tui.Node {
	pane := tui.Draw(func(c tui.Canvas) {
		place := func(frame tui.Frame, row int) {
			c.Draw(tui.Rect{Col: -v.col, Row: row - v.row, Width: frame.Width(), Height: frame.Height()}, tui.ScreenWithCursor(frame))
		}
		place(v.scrollback, -v.scrollback.Height())
		place(v.frame, 0)
		if last := c.Height() - 1; last >= v.frame.Height()-v.row { // only where it hides nothing
			c.Draw(tui.Rect{Row: last, Width: c.Width(), Height: 1}, v.status())
		}
	})
	return tui.Root(tui.Bind(pane, panKeys...)).Title(v.frame.Title())
}

func (v *fileView) status() tui.Node {
	state := "playing"
	if v.ended {
		state = "ended"
	}
	return tui.Textf("q quits, arrows pan · %dx%d %s · %s", v.frame.Width(), v.frame.Height(), state, v.name).Dim().Ellipsis()
}
