package main

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type inputsPage struct {
	form   widget.Form
	editor widget.Editor
}

var cities = []string{"Amsterdam", "Ankara", "Bangkok", "Berlin", "Lagos", "Lima", "Lisbon", "Oslo", "Ottawa", "Tokyo"}

//go:embed notes.txt
var notes string

func newInputsPage() inputsPage {
	return inputsPage{
		form: widget.Form{ID: "booking", SubmitLabel: "Book", Fields: []widget.Field{
			{Label: "Name", Required: true, Input: &widget.TextField{ID: "name", Placeholder: "As in your passport"}},
			{Label: "City", Input: &widget.TextField{ID: "city", Placeholder: "Try L", Complete: widget.CompleteFrom(cities...)}},
			{Label: "PIN", Input: &widget.TextField{ID: "pin", Masked: true, Limit: 6, Initial: "2468"}},
			{Label: "Class", Input: &widget.Select{ID: "class", Options: []string{"Economy", "Business", "First"}, Initial: "Economy"}},
			{Label: "Seat", Input: &widget.RadioGroup{ID: "seat", Options: []string{"Window", "Aisle"}, Initial: "Window", Horizontal: true}},
			{Input: &widget.Checkbox{ID: "bag", Label: "Check a bag", Checked: true}},
		}},
		editor: widget.Editor{ID: "notes", LineNumbers: true, Initial: notes},
	}
}

func (p *inputsPage) widgets() []tui.Widget { return []tui.Widget{&p.form, &p.editor} }

func (p inputsPage) update(msg tui.Msg) tui.Cmd {
	switch msg {
	case widget.Changed{ID: "class"}, widget.Changed{ID: "seat"}:
		return tell("You would sit " + p.place() + ".")
	case widget.Submitted{ID: p.form.ID}:
		booked := fmt.Sprintf("%s sits %s.", p.form.Value("name"), p.place())
		return tui.Batch(tell(booked), tui.Send(widget.Toast{Kind: widget.ToastSuccess, Title: "Booked", Text: booked}))
	}
	return nil
}

func (p inputsPage) place() string {
	return fmt.Sprintf("by the %s in %s", strings.ToLower(p.form.Value("seat")), p.form.Value("class"))
}

func (p inputsPage) view() tui.Node {
	booking := tui.Sized(func(_, height int) tui.Node {
		const roomyHeight = 28
		form := tui.Box(p.form).Title("Form").Padding(min(height/19, 1), 2)
		if height < roomyHeight {
			return form
		}
		return tui.Column(form, tui.Box(tui.Draw(p.drawCabin)).Title("Seats that suit, on a canvas").Padding(1, 2))
	})
	return tui.Row(tui.Fill(booking), tui.Fill(tui.Box(p.editor).Title("Editor")))
}

// drawCabin draws rows of six seats from left to right, and lights up those that the form asks for.
func (p inputsPage) drawCabin(c tui.Canvas) {
	const across, pitch = "ABC DEF", 5
	theme, depth := c.Theme(), max((c.Height()-1)/len(across), 1)
	letters := map[string]string{"Window": "AF", "Aisle": "CD"}[p.form.Value("seat")]
	for row := range (c.Width() + 1) / pitch {
		class := []string{"First", "Business", "Economy"}[min(row/3, 2)]
		c.Text(row*pitch+1, 0, strconv.Itoa(row+1), theme.Muted)
		for i, letter := range across {
			if letter == ' ' {
				continue
			}
			style := theme.Field
			if class == p.form.Value("class") && strings.ContainsRune(letters, letter) {
				style = theme.Selection
			}
			seat := tui.Rect{Col: row * pitch, Row: 2 + i*depth, Width: pitch - 1, Height: max(depth-1, 1)}
			c.Fill(seat, ' ', style)
			c.Set(seat.Col+1, seat.Row, letter, style)
		}
	}
}
