package main

import (
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type inputsPage struct {
	form   widget.Form
	editor widget.Editor
}

var cities = []string{"Amsterdam", "Ankara", "Bangkok", "Berlin", "Lagos", "Lima", "Lisbon", "Oslo", "Ottawa", "Tokyo"}

func newInputsPage() inputsPage {
	return inputsPage{
		form: widget.Form{ID: "booking", SubmitLabel: "Book", Fields: []widget.Field{
			{Label: "Name", Required: true, Input: &widget.TextField{ID: "name"}},
			{Label: "City", Input: &widget.TextField{ID: "city", Placeholder: "Try L", Complete: widget.CompleteFrom(cities...)}},
			{Label: "PIN", Input: &widget.TextField{ID: "pin", Masked: true, Limit: 6, Initial: "2468"}},
			{Label: "Class", Input: &widget.Select{ID: "class", Options: []string{"Economy", "Business", "First"}, Initial: "Economy"}},
			{Label: "Seat", Input: &widget.RadioGroup{ID: "seat", Options: []string{"Window", "Aisle"}, Initial: "Window", Horizontal: true}},
			{Input: &widget.Checkbox{ID: "bag", Label: "Check a bag", Checked: true}},
		}},
		editor: widget.Editor{ID: "notes", LineNumbers: true,
			Initial: "Packing list\n\n- passport\n- charger\n- a good book\n\nLong lines wrap. Shift with an arrow selects, and Ctrl+Z undoes."},
	}
}

func (p *inputsPage) widgets() []tui.Widget { return []tui.Widget{&p.form, &p.editor} }

func (p inputsPage) view() tui.Node {
	return tui.Row(tui.Fill(tui.Box(p.form).Title("Form").Padding(0, 1)), tui.Fill(tui.Box(p.editor).Title("Editor")))
}
