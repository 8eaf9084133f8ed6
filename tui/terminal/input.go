package terminal

import (
	"fmt"
	"slices"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/internal/keyboard"
	"github.com/flipbook/flipbook/tui"
)

const wheelRows = 3

var (
	leave    = tui.NewAction("terminal.leave", "ctrl+]")
	pageUp   = tui.NewAction("terminal.page-up", "shift+pgup")
	pageDown = tui.NewAction("terminal.page-down", "shift+pgdown")

	scrollKeys  = tui.OnAction(nil, pageUp, pageDown).Detail("scroll")
	runningKeys = []tui.Binding{tui.OnAction(nil, leave).Help("leave"), scrollKeys, tui.OnEveryKey()}
)

func (p *Pane) handleKey(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	key, _ := msg.(tui.Key)
	_, isAction := msg.(tui.Action)
	scrolls := p.program != nil && !p.view.Modes.AltScreen
	switch page := max(p.height()-1, 1); {
	case scrolls && pageUp.Matches(ctx, p.ID, msg):
		p.scroll(-page)
	case scrolls && pageDown.Matches(ctx, p.ID, msg):
		p.scroll(page)
	case p.running && leave.Matches(ctx, p.ID, msg):
		return tui.MoveFocus(1), true
	case !p.running || isAction:
		return nil, false
	case key.Mod()&tui.Alt != 0 && !ctx.Capabilities().KittyKeyboard:
		// It may have been Esc and then a key, so it goes on as it came, for the program to judge.
		data, _ := input.Encode(key, input.Modes{}) // nothing, for a key that no such terminal sends
		return tui.Batch(p.follow(), p.send(data)), true
	case keyboard.IsForeign(rune(key.Base())): // with Alt, programs know only the Latin letter in its place
		return tui.Batch(p.follow(), p.forward(keyboard.OnUS(key))), true
	default:
		return tui.Batch(p.follow(), p.forward(msg)), true
	}
	return nil, true
}

// follow goes back to the program's screen, and ends a selection, which would take the next Ctrl+C.
func (p *Pane) follow() (cmd tui.Cmd) {
	if p.selected {
		cmd = tui.ClearSelection()
	}
	if p.selected || p.place.held {
		p.selected, p.place = false, place{}
		p.look()
	}
	return cmd
}

// programHasMouse reports whether clicks and the wheel are the program's, rather than for reading.
func (p Pane) programHasMouse() bool { return p.Mouse() != tui.MouseOff && !p.place.held }

func (p *Pane) handleMouse(ctx tui.Ctx, m tui.Mouse) (tui.Cmd, bool) {
	if p.program == nil {
		return nil, false
	}
	if m.Action != tui.MouseScroll {
		p.dragging = m.Action == tui.MouseDrag
	}
	wheel := m.Action == tui.MouseScroll && (m.Button == tui.WheelUp || m.Button == tui.WheelDown)
	rows, arrow := wheelRows, tui.KeyDown
	if m.Button == tui.WheelUp {
		rows, arrow = -wheelRows, tui.KeyUp
	}
	switch {
	case p.programHasMouse():
		zone, _ := ctx.Layout().Zone(p.ID)
		m.Col = min(max(m.Col-zone.Rect.Col, 0), p.view.Frame.Width()-1) // a drag may leave the pane
		m.Row = min(max(m.Row-zone.Rect.Row, 0), p.height()-1)
		return p.forward(m), true
	case wheel && !p.view.Modes.AltScreen:
		p.scroll(rows)
		return nil, true
	case wheel && !p.dragging: // a pager or an editor scrolls by itself
		return p.forward(slices.Repeat([]tui.Msg{arrow}, wheelRows)...), true
	case m.Button == tui.LeftButton && m.Action != tui.MouseDrag:
		p.selected = m.Action == tui.MousePress // a TextSelected follows the release of more than a click
	}
	return nil, false
}

func (p *Pane) setFocus(focused bool) tui.Cmd {
	if focused == p.focused {
		return nil
	}
	p.focused = focused
	return p.forward(tui.WindowFocus{Focused: focused})
}

// forward types input in the modes that the program has set, leaving out what it has not asked for.
func (p *Pane) forward(msgs ...tui.Msg) tui.Cmd {
	if !p.running {
		return nil
	}
	var data []byte
	for _, msg := range msgs {
		if encoded, err := p.program.Terminal.Encode(msg); err == nil {
			data = append(data, encoded...)
		}
	}
	return p.send(data)
}

func (p *Pane) send(data []byte) tui.Cmd {
	if !p.running {
		return nil
	}
	if err := p.program.Type(data); err != nil {
		return tui.Fail(fmt.Errorf("terminal %q: %w", p.ID, err))
	}
	return nil
}
