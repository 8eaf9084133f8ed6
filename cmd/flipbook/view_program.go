package main

import (
	"cmp"
	"context"
	"os/exec"
	"strings"

	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/headless"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/tui"
)

func viewProgram(ops operands) error {
	cmd, err := ops.command()
	if err != nil {
		return err
	}
	v := &programView{cmd: cmd}
	if _, err = runtime.Run(context.Background(), v); v.session == nil {
		return cmp.Or(err, v.err)
	}
	return cmp.Or(err, v.session.Close(), exitLike(v.session.State()))
}

// A programView is a terminal for a program: it fills the screen, and passes on all input.
type programView struct {
	cmd     *exec.Cmd
	session *headless.Session
	frame   tui.Frame
	mouse   input.Tracking
	err     error
}

func (v *programView) Init(ctx tui.Ctx) (*programView, tui.Cmd) {
	caps := ctx.Capabilities()
	width, height := paneSize(ctx)
	terminal := emulator.New(width, height, emulator.CellSize(caps.CellWidth, caps.CellHeight))
	var err error
	if v.session, err = headless.Start(v.cmd, terminal); err != nil {
		v.err = exitError{statusCannotRun, err}
		return v, tui.Quit()
	}
	return v, nil
}

func paneSize(ctx tui.Ctx) (width, height int) {
	width, height = ctx.Size()
	width = min(max(width, 1), emulator.MaxSize)
	return width, min(max(height, 1), emulator.MaxSize, emulator.MaxCells/width)
}

func (v *programView) Subscriptions() []tui.Sub {
	if v.session == nil {
		return nil
	}
	return []tui.Sub{tui.Listen("program", func(ctx context.Context, send func(tui.Msg)) {
		for {
			changed := v.session.Changed()
			send(screenChanged{})
			select {
			case <-changed:
			case <-v.session.Ended():
				send(sourceEnded{})
				return
			case <-ctx.Done():
				return
			}
		}
	})}
}

func (v *programView) Update(ctx tui.Ctx, msg tui.Msg) (*programView, tui.Cmd) {
	if v.session == nil {
		return v, nil
	}
	terminal := v.session.Terminal
	switch msg.(type) {
	case tui.Key, tui.Mouse, tui.Paste, tui.WindowFocus:
		v.session.Forward(msg)
	case tui.Resize, tui.Capabilities:
		caps := ctx.Capabilities()
		terminal.SetCellSize(caps.CellWidth, caps.CellHeight)
		return v, tui.Fail(v.session.Resize(paneSize(ctx)))
	case screenChanged:
		v.frame, v.mouse = terminal.Frame(), terminal.Modes().Mouse
	case sourceEnded:
		return v, tui.Sequence(printUsedRows(terminal.PartialFrame()), tui.Quit())
	}
	return v, nil
}

// printUsedRows leaves a program's last words, such as an error, above the prompt.
func printUsedRows(frame tui.Frame) tui.Cmd {
	images, _ := sixel.CaptureFrame(frame).BoundingBox()
	rows := images.Row + images.Height
	if text := frame.Text(); text != "" {
		rows = max(rows, strings.Count(text, "\n")+1)
	}
	if rows == 0 {
		return nil
	}
	return tui.Print(tui.Screen(frame.Crop(tui.Rect{Width: frame.Width(), Height: rows})))
}

func (v *programView) View() tui.Node {
	mouse := tui.MouseClicks
	switch v.mouse {
	case input.TrackNothing:
		mouse = tui.MouseOff
	case input.TrackMotion:
		mouse = tui.MouseMotion
	}
	return tui.Root(tui.Bind(tui.ScreenWithCursor(v.frame), tui.On(nil, "ctrl+c"))).Title(v.frame.Title()).Mouse(mouse)
}
