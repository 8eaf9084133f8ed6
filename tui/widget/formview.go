package widget

import (
	"cmp"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

const requiredMark = " *"

// A formPlan is where the parts of a form go.
type formPlan struct {
	inputs  []tui.Rect
	notes   []tui.Rect // at least a row under each input, so that a short error moves nothing
	buttons tui.Rect
	size    tui.Size
}

func scrollZone(owner string) string { return owner + ".scroll" }

func (f *Form) buttons() buttonRow {
	return newButtonRow(f.ID, f.focus, cmp.Or(f.SubmitLabel, "Submit"), f.CancelLabel)
}

func (f *Form) plan(space tui.Space) formPlan {
	const gap = 2
	labels := 0
	for _, field := range f.Fields {
		if field.Label != "" {
			labels = max(labels, cell.Width(field.Label)+len(requiredMark)+gap)
		}
	}
	labels = min(labels, space.Width/2)
	space.Width, space.Height = space.Width-labels, tui.Unbounded

	var p formPlan
	add := func(size tui.Size) tui.Rect {
		area := tui.Rect{Col: labels, Row: p.size.Height, Width: space.Width, Height: max(size.Height, 1)}
		p.size.Width, p.size.FillWidth = max(p.size.Width, labels+size.Width), p.size.FillWidth || size.FillWidth
		p.size.Height = area.Bottom()
		return area
	}
	for _, field := range f.Fields {
		size := space.Measure(field.Input)
		if _, isText := field.Input.(*TextField); isText {
			size.Height = 1 // the form draws its error
		}
		size.Width = max(size.Width, cell.Width(field.Hint))
		p.inputs = append(p.inputs, add(size))
		p.notes = append(p.notes, add(f.note(field, &tui.Theme{}).Measure(space)))
	}
	p.buttons = add(space.Measure(f.buttons()))
	return p
}

func (f *Form) note(field Field, theme *tui.Theme) note {
	if err := f.shownError(field); err != nil {
		return errorNote(err, theme.Error)
	}
	return note{text: singleLine(field.Hint), style: theme.Muted}
}

// Measure implements tui.Node.
func (f Form) Measure(space tui.Space) tui.Size {
	f.reveal()
	return f.plan(space).size
}

var formKeys = []tui.Binding{
	tui.OnAction(tui.MoveFocus(-1), formPrevious).Detail("previous field"),
	tui.OnAction(tui.MoveFocus(1), formNext).Detail("next field"),
	tui.OnAction(nil, formAccept),
}

// Draw implements tui.Node.
func (f Form) Draw(c tui.Canvas) {
	f.reveal()
	f.scroll.ID = scrollZone(f.ID)
	c.Bind(formKeys...).Zone(f.ID).Draw(c.Bounds(), f.scroll.Around(formContent{&f}))
}

// formContent is the part of a form that scrolls.
type formContent struct{ *Form }

func (f formContent) Draw(c tui.Canvas) {
	p, theme := f.plan(c.Space()), c.Theme()
	for i, field := range f.Fields {
		area := p.inputs[i]
		f.drawLabel(c.Sub(tui.Rect{Row: area.Row, Width: area.Col - 1, Height: 1}), field)
		c.Draw(area, field.Input)
		c.Draw(p.notes[i], f.note(field, theme))
	}
	c.Draw(p.buttons, f.buttons())
}

// drawLabel draws a label, which gives its input the focus when it is pressed.
func (f *Form) drawLabel(c tui.Canvas, field Field) {
	if field.Label == "" {
		return
	}
	id, theme, mark := field.Input.ZoneID(), c.Theme(), ""
	if field.Required {
		mark = requiredMark
	}
	label := tui.Text(cell.Truncate(field.Label, c.Width()-len(mark), "…"))
	if isDisabled(field.Input) {
		c.Draw(c.Bounds(), label.Style(theme.Muted))
		return
	}
	if id == f.focus {
		label = label.Style(theme.Accent)
	}
	c.Draw(c.Bounds(), tui.Zone(id+".label", tui.Spans(label, tui.Text(mark).Style(theme.Muted))).OnClick(tui.SetFocus(id)))
}
