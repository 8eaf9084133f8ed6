package widget

import (
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Checkbox is switched by Space or a click, and sends [Changed].
type Checkbox struct {
	ID       string
	Label    string
	Checked  bool
	Disabled bool

	focusState
}

// Value implements [Input]. It is "true" or empty.
func (b Checkbox) Value() string {
	if b.Checked {
		return "true"
	}
	return ""
}

// IsDisabled returns Disabled, for a [Form].
func (b Checkbox) IsDisabled() bool { return b.Disabled }

// Clone implements [Input].
func (b Checkbox) Clone() Input { return &b }

// ZoneID implements tui.Widget.
func (b Checkbox) ZoneID() string { return b.ID }

// Handle implements tui.Widget.
func (b *Checkbox) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	switched := false
	switch msg := msg.(type) {
	case tui.Focus:
		b.focused = msg.ID == b.ID
	case tui.Key, tui.Action:
		switched = checkboxToggle.Matches(ctx, b.ID, msg)
	case tui.Mouse:
		switched = isClick(msg)
	}
	if !switched || b.Disabled {
		return nil, false
	}
	b.Checked = !b.Checked
	return tui.Send(Changed{b.ID}), true
}

// Measure implements tui.Node.
func (b Checkbox) Measure(tui.Space) tui.Size {
	return tui.Size{Width: markedWidth(b.Label), Height: 1}
}

var toggleKey = tui.OnAction(nil, checkboxToggle).Help("toggle")

// Draw implements tui.Node. The checkbox keeps its size in a larger rectangle.
func (b Checkbox) Draw(c tui.Canvas) {
	c = c.Sub(tui.Rect{Width: markedWidth(b.Label), Height: 1}.Intersect(c.Bounds()))
	mark := c.Theme().Glyphs.Unchecked
	if b.Checked {
		mark = c.Theme().Glyphs.Checked
	}
	drawMarked(inputZone(c, b.ID, b.focused, b.Disabled, toggleKey), mark, b.Label, b.Checked, b.focused, b.Disabled)
}

// indicatorWidth is the width of a tui.Indicator.
const indicatorWidth = 3

func markedWidth(label string) int {
	if label == "" {
		return indicatorWidth
	}
	return indicatorWidth + 1 + cell.Width(label)
}

// drawMarked draws a checkbox or a radio button.
func drawMarked(c tui.Canvas, mark tui.Indicator, label string, on, focused, disabled bool) {
	var markStyle, labelStyle tui.Style
	if theme := c.Theme(); disabled {
		markStyle, labelStyle = theme.Muted, theme.Muted
	} else if focused {
		markStyle, labelStyle = theme.Selection, theme.Accent
	} else if on {
		markStyle = theme.Indicator
	}
	c.Text(0, 0, string(mark), markStyle)
	c.Text(indicatorWidth+1, 0, cell.Truncate(label, c.Width()-indicatorWidth-1, "…"), labelStyle)
}
