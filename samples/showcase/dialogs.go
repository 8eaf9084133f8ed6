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
	toasted int

	message widget.MessageDialog
	confirm widget.ConfirmDialog
	input   widget.InputDialog
	choice  widget.ChoiceDialog
	wait    widget.WaitDialog
	picker  widget.FilePicker
}

type dialogKind struct{ name, purpose, sketch string }

var dialogKinds = [...]dialogKind{
	{"Message", "Says something", "All is well.\n\n                        OK"},
	{"Confirm", "Asks for yes or no", "Discard the draft?\n\n                  Yes   No"},
	{"Input", "Asks for some text", "New name\nnotes.md▏\n               OK   Cancel"},
	{"Choice", "Offers a list", "▸ Amsterdam\n  Ankara\n  Bangkok"},
	{"File", "Picks a file", "docs/\ngo.mod\nmain.go"},
	{"Folder", "Picks a folder", "cmd/\ndocs/\nsamples/"},
	{"Toast", "Tells, and goes away", "✓ Saved\n\nIt takes no focus."},
	{"Palette", "Finds a command", "> go\nGo to Data\nGo to Feed"},
	{"Wait", "Waits for 3 seconds", "⠹ Working…\n\n                    Cancel"},
}

var toasts = []widget.Toast{
	{Kind: widget.ToastSuccess, Title: "Saved", Text: "Press again for another kind."},
	{Kind: widget.ToastInfo, Title: "Did you know?", Text: "A click dismisses a toast."},
	{Kind: widget.ToastWarning, Title: "Nearly full", Text: "A warning stays for longer."},
	{Kind: widget.ToastError, Title: "Not sent", Text: "This is only a sample."},
}

type (
	waited      struct{}
	openPalette struct{}
)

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
		p.buttons[i] = widget.Button{ID: kind.name, Label: "Show"}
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
		return tell("The wait is over.")
	case widget.Confirmed:
		if msg.Value == "" {
			return tell("You agreed.")
		}
		return tell("You answered “" + msg.Value + "”.")
	case widget.Dismissed:
		return tui.Batch(tui.Cancel("work"), tell("You closed the dialog."))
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
		case "Palette":
			return tui.Send(openPalette{})
		case "Toast":
			p.toasted++
			return tui.Send(toasts[(p.toasted-1)%len(toasts)])
		}
	}
	return nil
}

func (p dialogsPage) view(theme *tui.Theme) tui.Node {
	return tiles(p.scroll, tui.Each(dialogKinds[:], func(i int, kind dialogKind) tui.Node {
		return tui.Box(tui.Sized(func(_, height int) tui.Node {
			const roomyHeight = 9
			return tui.Center(tui.Column(
				tui.If(height >= roomyHeight, sketch(kind.sketch)),
				tui.Text(kind.purpose).Style(theme.Muted).Ellipsis(),
				p.buttons[i],
			).Align(tui.AlignCenter).Gap(min(height/roomyHeight, 1)))
		})).Title(kind.name)
	}))
}

// sketch is a small likeness of a dialog.
func sketch(lines string) tui.Node {
	return tui.Box(tui.Text(lines)).Padding(0, 2).Width(32).Height(5)
}

func (p dialogsPage) layers() tui.Node {
	return tui.Layers(p.message, p.confirm, p.input, p.choice, p.wait, p.picker)
}
