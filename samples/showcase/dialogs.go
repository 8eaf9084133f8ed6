package main

import (
	"os"
	"time"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type dialogsPage struct {
	buttons [len(dialogKinds)]widget.Button
	scroll  widget.ScrollView

	message widget.MessageDialog
	confirm widget.ConfirmDialog
	input   widget.InputDialog
	choice  widget.ChoiceDialog
	wait    widget.WaitDialog
	picker  widget.FilePicker
}

var dialogKinds = [...]struct{ name, purpose string }{
	{"Message", "Says something"},
	{"Confirm", "Asks for a yes or a no"},
	{"Input", "Asks for a line of text"},
	{"Choice", "Asks for one of a list"},
	{"Wait", "Holds the user for three seconds"},
	{"File", "Picks a file below the working folder"},
	{"Folder", "Picks a folder there"},
}

type waited struct{}

func newDialogsPage() dialogsPage {
	p := dialogsPage{
		scroll:  widget.ScrollView{ID: "dialogs"},
		message: widget.MessageDialog{ID: "message", Title: "Showcase", Text: "Every widget, in every theme. F2 changes the theme."},
		confirm: widget.ConfirmDialog{ID: "confirm", Title: "Discard the draft?", Text: "This is only a sample: nothing will be lost.", Dangerous: true},
		input:   widget.InputDialog{ID: "input", Title: "Rename", Text: "New name", Field: widget.TextField{Initial: "notes.md"}},
		choice:  widget.ChoiceDialog{ID: "choice", Title: "Destination", Options: cities},
		wait:    widget.WaitDialog{ID: "wait", Title: "Please wait", Text: "Pretending to work…", CancelLabel: "Cancel"},
		picker:  widget.FilePicker{ID: "picker", FS: os.DirFS(".")},
	}
	for i, kind := range dialogKinds {
		p.buttons[i] = widget.Button{ID: kind.name, Label: kind.name}
	}
	return p
}

func (p *dialogsPage) widgets() []tui.Widget {
	widgets := []tui.Widget{&p.scroll, &p.message, &p.confirm, &p.input, &p.choice, &p.wait, &p.picker}
	for i := range p.buttons {
		widgets = append(widgets, &p.buttons[i])
	}
	return widgets
}

func (p *dialogsPage) update(msg tui.Msg) tui.Cmd {
	switch msg := msg.(type) {
	case waited:
		p.wait.Close()
	case widget.Dismissed:
		return tui.Cancel("work")
	case widget.Pressed:
		switch msg.ID {
		case "Message":
			p.message.Open()
		case "Confirm":
			p.confirm.Open()
		case "Input":
			p.input.Open()
		case "Choice":
			p.choice.Open()
		case "Wait":
			p.wait.Open()
			return tui.After("work", 3*time.Second, waited{})
		case "File", "Folder":
			p.picker.Folders = msg.ID == "Folder"
			return p.picker.Open()
		}
	}
	return nil
}

func (p dialogsPage) view() tui.Node {
	grid := widget.Grid{Columns: []widget.Track{{}, {Weight: 1}}, ColumnGap: 3, RowGap: 1}
	for i, kind := range dialogKinds {
		grid.Cells = append(grid.Cells, p.buttons[i], tui.Text(kind.purpose).Ellipsis())
	}
	return tui.Box(p.scroll.Around(tui.Pad(grid, 1, 2))).Title("Dialogs")
}

func (p dialogsPage) layers() tui.Node {
	return tui.Layers(p.message, p.confirm, p.input, p.choice, p.wait, p.picker)
}
