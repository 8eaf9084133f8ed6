package main

import (
	"strings"

	"github.com/flipbook/flipbook/internal/headless"
	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/terminal"
)

func viewProgram(ops operands) error {
	cmd, err := ops.command()
	if err != nil {
		return err
	}
	v := &programView{pane: terminal.Pane{ID: "program", Command: cmd.Args, Env: headless.Environment(cmd, "")}}
	switch err := runView(v); {
	case err != nil:
		return err
	case v.exit.Err != nil:
		return exitError{statusCannotRun, v.exit.Err}
	case v.exit.Code != 0:
		return exitError{status: v.exit.Code}
	}
	return nil
}

// A programView is a pane that fills the screen.
type programView struct {
	pane terminal.Pane
	exit terminal.Exited
}

func (v *programView) Init(tui.Ctx) (*programView, tui.Cmd) { return v, nil }

func (v *programView) Update(ctx tui.Ctx, msg tui.Msg) (*programView, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &v.pane)
	if exit, ok := msg.(terminal.Exited); ok {
		v.exit = exit
		return v, tui.Sequence(printUsedRows(v.pane.Frame()), tui.Quit())
	}
	return v, cmd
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
	pane := tui.Keyed(tui.KeyMap{"terminal.leave": {}}, v.pane) // there is nowhere to go
	return tui.Root(pane).Title(v.pane.Title()).Mouse(v.pane.Mouse())
}
