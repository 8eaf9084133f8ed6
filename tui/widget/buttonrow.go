package widget

import "github.com/flipbook/flipbook/tui"

// A buttonRow is the buttons of a form or a dialog. It is made afresh from its owner's state.
type buttonRow []Button

func okZone(owner string) string     { return owner + ".ok" }
func cancelZone(owner string) string { return owner + ".cancel" }

// newButtonRow returns a button for each label that is not empty. focus is the ID that has it.
func newButtonRow(owner, focus, ok, cancel string) buttonRow {
	var row buttonRow
	for _, b := range []Button{{ID: okZone(owner), Label: ok, Primary: true}, {ID: cancelZone(owner), Label: cancel}} {
		if b.focused = b.ID == focus; b.Label != "" {
			row = append(row, b)
		}
	}
	return row
}

func (r buttonRow) widgets() []tui.Widget {
	widgets := make([]tui.Widget, len(r))
	for i := range r {
		widgets[i] = &r[i]
	}
	return widgets
}

func (r buttonRow) node() tui.Node {
	row := tui.Row(tui.Each(r, func(_ int, b Button) tui.Node { return b })...).Gap(2)
	if len(r) < 2 {
		return row
	}
	return tui.Bind(row, tui.OnAction(tui.SetFocus(r[0].ID), navLeft), tui.OnAction(tui.SetFocus(r[1].ID), navRight))
}

func (r buttonRow) Measure(space tui.Space) tui.Size { return space.Measure(r.node()) }
func (r buttonRow) Draw(c tui.Canvas)                { c.Draw(c.Bounds(), r.node()) }
