// Package terminal runs a program, such as a shell or an editor, in a pane of an app.
//
// The program's output goes to an emulator, and only that emulator's cells are drawn. Under the test
// driver no process is started, and package testkit/panesim plays the program.
package terminal

import (
	"cmp"
	"context"

	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/hosted"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

const defaultScrollback = 5000

// A Pane is a widget that is a terminal for a program. The program starts when the pane is first drawn
// with room, and runs on while it is hidden. It ends, with the processes that it has started, when the
// pane is replaced or no longer passed to [tui.Route], and when the app ends.
//
// While the program runs, a focused pane takes every key but those of bindings marked Override and of
// its own actions: terminal.leave (Ctrl+]) moves the focus on, and terminal.page-up and
// terminal.page-down (Shift+PgUp and Shift+PgDn) scroll.
//
// A copy keeps the screen that it had, and shares the process.
//
// When the program is ended, every process of its session gets SIGHUP, and SIGKILL within a second. One
// that has left the session, as a daemon or a tmux server does, lives on. If the app itself has ended,
// macOS reaches only the program's process group. The last screen can still be scrolled and selected,
// and other keys go on to the app.
//
// Typing scrolls back to the end, and makes Ctrl+C the program's again if text was selected. Up to 65
// MiB of input waits for a program that does not read, and more is refused with a tui.Error.
//
// The pane answers the program's queries itself, and wraps lines again when its width changes. Output
// is read in the background, and a flood is drawn only as often as the app keeps up.
type Pane struct {
	ID string

	// The rest are read when the program starts.
	Command    []string // the program and its arguments; without one, nothing starts
	Dir        string   // if empty, the app's
	Env        []string // if nil, the app's; either way the pane is described in place of the app's terminal
	Scrollback int      // the rows that are kept: 5,000 if zero, none if negative, and 100,000 at most

	program  *hosted.Program // nil until the first start
	running  bool
	err      error // of the start
	view     emulator.View
	place    place
	focused  bool
	selected bool // text is, or is about to be
	dragging bool
	unattendedMark
}

type unattendedMark = stage.UnattendedMark

var _ stage.Unattended = Pane{}.unattendedMark

// Exited is the message for the end of a pane's program. The pane keeps its last screen.
type Exited struct {
	ID   string
	Code int   // as a shell gives it: 128 plus its number for a signal, and 127 with an Err
	Err  error // why the program could not start, or nil
}

// Bell is the message for a program ringing the bell. To pass it on, return [tui.Bell].
type Bell struct{ ID string }

// Copied is the message for a program setting the clipboard. To allow that, return [tui.SetClipboard].
type Copied struct{ ID, Text string }

// Notified is the message for a program's desktop notification. To pass it on, return [tui.Notify].
type Notified struct{ ID, Text string }

// Output is a message that a running pane takes as printed by its program. It is for the outcomes of
// an exploration. A terminal's lines end in "\r\n".
type Output struct{ ID, Text string }

// Messages from a pane to itself.
type (
	restart struct{ id string }
	start   struct{ id string }
	typed   struct{ id, text string }
)

// Start returns the command that runs Command now on a blank screen, in place of any program that is
// running. A pane that has not been drawn is 80×24 until it is.
func (p Pane) Start() tui.Cmd { return tui.Send(restart{p.ID}) }

// Stop ends the program, and keeps its screen. No [Exited] follows.
func (p *Pane) Stop() { p.running = false }

// Type returns the command that gives text to the program byte for byte. Enter is "\r".
func (p Pane) Type(text string) tui.Cmd { return tui.Send(typed{p.ID, text}) }

// Running reports whether the program has been started and has not ended.
func (p Pane) Running() bool { return p.running }

// Focused reports whether the pane has the focus.
func (p Pane) Focused() bool { return p.focused }

// Title returns the window title that the program has set.
func (p Pane) Title() string { return p.view.Frame.Title() }

// Frame returns the program's screen, wherever the pane is scrolled to.
func (p Pane) Frame() tui.Frame { return p.rows(p.view.Above, p.view.Frame.Height()) }

// Mouse returns which events the program has asked for. It gets moves with no button held only if the
// app asks for them too, with [tui.RootNode.Mouse].
func (p Pane) Mouse() tui.MouseMode {
	switch {
	case !p.running || p.view.Modes.Mouse == input.TrackNothing:
		return tui.MouseOff
	case p.view.Modes.Mouse == input.TrackMotion:
		return tui.MouseMotion
	}
	return tui.MouseClicks
}

// ZoneID implements [tui.Widget].
func (p Pane) ZoneID() string { return p.ID }

// Subscriptions implements [tui.Subscriber]. A running program is a source whose key is the pane's ID.
func (p Pane) Subscriptions() []tui.Sub {
	if !p.running {
		return nil
	}
	id, program := p.ID, p.program
	sub := tui.Listen(id, func(ctx context.Context, send func(tui.Msg)) {
		code, err := program.Run(ctx, func() { send(Output{ID: id}) }) // the emulator has the text already
		send(Exited{id, code, err})
	})
	sub.Msg = program // where panesim finds it
	return []tui.Sub{sub}
}

// Handle implements [tui.Widget].
func (p *Pane) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	switch msg := msg.(type) {
	case tui.Key, tui.Action, tui.Paste:
		return p.handleKey(ctx, msg)
	case tui.Mouse:
		return p.handleMouse(ctx, msg)
	case tui.TextSelected:
		p.selected = msg.ID == p.textZone()
	case tui.Focus:
		return p.setFocus(msg.ID == p.ID), false
	case tui.WindowFocus:
		if p.focused {
			return p.forward(msg), false
		}
	case tui.Layout, tui.Capabilities:
		return p.fit(ctx), false
	case Output:
		if msg.ID == p.ID {
			return p.print(msg.Text), true
		}
	case Exited:
		if msg.ID == p.ID && p.running {
			p.running, p.err = false, msg.Err
			p.program.Terminal.EndUpdate()
			return p.catchUp(), false
		}
	case restart:
		if msg.id == p.ID {
			p.running = false // for one Update, which ends the old subscription
			return tui.Send(start(msg)), true
		}
	case start:
		if msg.id == p.ID {
			return p.start(ctx), true
		}
	case typed:
		if msg.id == p.ID {
			return p.send([]byte(msg.text)), true
		}
	}
	return nil, false
}

// room returns the size of the pane's zone, within the emulator's limits, if it has any.
func (p Pane) room(ctx tui.Ctx) (width, height int, ok bool) {
	zone, _ := ctx.Layout().Zone(p.ID)
	if zone.Rect.Empty() {
		return 0, 0, false
	}
	width = min(zone.Rect.Width, emulator.MaxSize)
	return width, min(zone.Rect.Height, emulator.MaxSize, emulator.MaxCells/width), true
}

func (p *Pane) start(ctx tui.Ctx) tui.Cmd {
	if len(p.Command) == 0 || p.running {
		return nil
	}
	width, height := cmp.Or(p.view.Frame.Width(), 80), cmp.Or(p.height(), 24)
	scrollback := min(max(cmp.Or(p.Scrollback, defaultScrollback), 0), emulator.MaxScrollback)
	terminal := emulator.New(width, height, emulator.Scrollback(scrollback), emulator.WithQuirks(emulator.Reflow))
	p.program = hosted.New(p.Command, p.Dir, p.Env, terminal)
	p.running, p.err, p.place, p.selected = true, nil, place{}, false
	return p.fit(ctx)
}

// fit makes the terminal like the pane's zone and the app's terminal. The first room starts the program.
func (p *Pane) fit(ctx tui.Ctx) tui.Cmd {
	width, height, shown := p.room(ctx)
	switch {
	case p.program == nil && shown:
		return p.start(ctx)
	case p.program == nil:
		return nil
	case !shown:
		width, height = p.program.Terminal.Size()
	}
	const maxCellPixels = 1024
	caps := ctx.Capabilities()
	p.program.Resize(width, height, min(max(caps.CellWidth, 1), maxCellPixels), min(max(caps.CellHeight, 1), maxCellPixels))
	if caps.Background != cell.Default {
		p.program.Terminal.SetBackground(caps.Background)
	}
	p.look()
	return nil
}

func (p *Pane) print(text string) tui.Cmd {
	if !p.running {
		return nil
	}
	p.program.Print([]byte(text))
	defer p.program.Seen()
	return p.catchUp()
}

// catchUp takes in what the program has printed, and returns the messages that come of it.
func (p *Pane) catchUp() tui.Cmd {
	p.look()
	var cmds []tui.Cmd
	alerts := p.program.Terminal.TakeAlerts()
	if alerts.Bell {
		cmds = append(cmds, tui.Send(Bell{p.ID}))
	}
	if alerts.Copied {
		cmds = append(cmds, tui.Send(Copied{p.ID, alerts.Clipboard}))
	}
	for _, text := range alerts.Notifications {
		cmds = append(cmds, tui.Send(Notified{p.ID, text}))
	}
	return tui.Batch(cmds...)
}
