package widget

import (
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Button sends [Pressed] for Enter, Space or a click.
type Button struct {
	ID       string
	Label    string
	Disabled bool // it is then left out of the tab order
	Primary  bool // it is the usual choice, which a theme may set apart

	focusState
}

// Pressed is the message of a [Button].
type Pressed struct{ ID string }

// ZoneID implements tui.Widget.
func (b Button) ZoneID() string { return b.ID }

// Handle implements tui.Widget.
func (b *Button) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	pressed := false
	switch msg := msg.(type) {
	case tui.Focus:
		b.focused = msg.ID == b.ID
	case tui.Key, tui.Action:
		pressed = buttonPress.Matches(ctx, b.ID, msg)
	case tui.Mouse:
		pressed = isClick(msg)
	}
	if !pressed || b.Disabled {
		return nil, false
	}
	return tui.Send(Pressed{b.ID}), true
}

func isClick(m tui.Mouse) bool { return m.Action == tui.MousePress && m.Button == tui.LeftButton }

func (b Button) face(g *tui.Glyphs) string {
	return g.ButtonLeft.String() + " " + tui.StripANSI(b.Label) + " " + g.ButtonRight.String()
}

// buttonTrim is the columns around a label.
const buttonTrim = 4

// Measure implements tui.Node.
func (b Button) Measure(tui.Space) tui.Size {
	return tui.Size{Width: cell.Width(b.Label) + buttonTrim, Height: 1}
}

// Draw implements tui.Node. The button keeps its size in a larger rectangle.
func (b Button) Draw(c tui.Canvas) {
	face, style := cell.Truncate(b.face(&c.Theme().Glyphs), c.Width(), "…"), c.Theme().Button
	c = c.Sub(tui.Rect{Width: cell.Width(face), Height: min(c.Height(), 1)})
	if b.Disabled {
		style = c.Theme().Muted
	} else if b.focused {
		style = c.Theme().Selection
	} else if b.Primary {
		style = c.Theme().PrimaryButton
	}
	inputZone(c, b.ID, b.focused, b.Disabled, pressKey).Text(0, 0, face, style)
}

var pressKey = tui.OnAction(nil, buttonPress).Help("press")
