package widget

import (
	"cmp"
	"slices"

	"github.com/flipbook/flipbook/tui"
)

// A MessageDialog shows a text until the user closes it, and then sends [Dismissed].
//
// Like every dialog it draws nothing while it is closed, so it can stay in the view, above the rest,
// as in tui.Layers(page, m.dialog). While it is open it is a tui.Modal.
type MessageDialog struct {
	ID, Title, Text string
	Label           string // of the button; by default "OK"

	dialog
}

// Open shows the dialog.
func (d *MessageDialog) Open() { d.show(cancelZone(d.ID)) }

func (d *MessageDialog) parts() dialogParts {
	return dialogParts{id: d.ID, title: d.Title, text: d.Text, cancel: cmp.Or(d.Label, "OK")}
}

// ZoneID implements tui.Widget.
func (d MessageDialog) ZoneID() string { return d.ID }

// Handle implements tui.Widget.
func (d *MessageDialog) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	msg, cmd := d.route(ctx, msg, d.parts())
	return cmd, msg == nil
}

// Measure implements tui.Node.
func (d MessageDialog) Measure(space tui.Space) tui.Size { return d.measure(space, d.parts()) }

// Draw implements tui.Node.
func (d MessageDialog) Draw(c tui.Canvas) { d.draw(c, d.parts()) }

// A ConfirmDialog asks a question, and sends [Confirmed] or [Dismissed]. Y and N answer it too.
type ConfirmDialog struct {
	ID, Title, Text      string
	OKLabel, CancelLabel string // by default "Yes" and "No"
	Dangerous            bool   // the focus starts on No, so that a stray Enter does no harm

	dialog
}

// Open shows the dialog.
func (d *ConfirmDialog) Open() {
	d.show(okZone(d.ID))
	if d.Dangerous {
		d.focus = cancelZone(d.ID)
	}
}

func (d *ConfirmDialog) parts() dialogParts {
	return dialogParts{
		id: d.ID, title: d.Title, text: d.Text, ok: cmp.Or(d.OKLabel, "Yes"), cancel: cmp.Or(d.CancelLabel, "No"), dangerous: d.Dangerous,
		keys: []tui.Binding{tui.OnAction(Confirmed{ID: d.ID}, dialogYes).Help("yes"), tui.OnAction(Dismissed{d.ID}, dialogNo).Help("no")},
	}
}

// ZoneID implements tui.Widget.
func (d ConfirmDialog) ZoneID() string { return d.ID }

// Handle implements tui.Widget.
func (d *ConfirmDialog) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	msg, cmd := d.route(ctx, msg, d.parts())
	if msg == (Pressed{okZone(d.ID)}) {
		return tui.Send(Confirmed{ID: d.ID}), true
	}
	return cmd, msg == nil
}

// Measure implements tui.Node.
func (d ConfirmDialog) Measure(space tui.Space) tui.Size { return d.measure(space, d.parts()) }

// Draw implements tui.Node.
func (d ConfirmDialog) Draw(c tui.Canvas) { d.draw(c, d.parts()) }

// An InputDialog asks for a line of text, and sends [Confirmed] with it once it is valid, or [Dismissed].
type InputDialog struct {
	ID, Title, Text string
	// Field sets up the text field, with its Initial text, Validate, Masked and so on. It needs no ID.
	Field TextField

	dialog
}

// Open shows the dialog, with the field's Initial text selected.
func (d *InputDialog) Open() {
	d.Field.ID, d.Field.focused = d.ID+".field", true
	d.Field.SetValue(d.Field.Initial)
	d.Field.SelectAll()
	d.show(d.Field.ID)
}

func (d *InputDialog) parts() dialogParts {
	return dialogParts{id: d.ID, title: d.Title, text: d.Text, content: d.Field, ok: "OK", cancel: "Cancel"}
}

// ZoneID implements tui.Widget.
func (d InputDialog) ZoneID() string { return d.ID }

// Handle implements tui.Widget.
func (d *InputDialog) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	d.Field.hideInitial()
	if !d.open {
		return nil, false
	}
	msg, cmd := d.route(ctx, msg, d.parts(), &d.Field)
	switch msg {
	case Changed{d.Field.ID}:
		return nil, true
	case Pressed{okZone(d.ID)}, Submitted{d.Field.ID}:
		if d.Field.Check() != nil {
			return tui.SetFocus(d.Field.ID), true
		}
		return tui.Send(Confirmed{ID: d.ID, Value: d.Field.Value(), masked: d.Field.Masked}), true
	}
	return cmd, msg == nil
}

// Measure implements tui.Node.
func (d InputDialog) Measure(space tui.Space) tui.Size { return d.measure(space, d.parts()) }

// Draw implements tui.Node.
func (d InputDialog) Draw(c tui.Canvas) { d.draw(c, d.parts()) }

// A ChoiceDialog asks for one of some options, and sends [Confirmed] with it, or [Dismissed].
type ChoiceDialog struct {
	ID, Title, Text string
	Options         []string // as they are when it opens
	Initial         string   // the option that has the cursor at first

	dialog
	list List[string]
	size tui.Size
}

// Open shows the dialog.
func (d *ChoiceDialog) Open() {
	d.list = List[string]{ID: d.ID + ".options", Items: Items(slices.Clone(d.Options)...), Empty: "Nothing to choose from", focusState: focusState{true}}
	d.list.Select(max(choice{}.in(d.Options, d.Initial), 0))
	d.size = tui.Size{Width: widest(d.Options) + 3, Height: clamp(len(d.Options), 1, dropdownRows)}
	d.show(d.list.ID)
}

// Index returns the index of the option that has the cursor or was confirmed, or -1.
func (d ChoiceDialog) Index() int { return d.list.Index() }

func (d *ChoiceDialog) parts() dialogParts {
	return dialogParts{id: d.ID, title: d.Title, text: d.Text, content: wanting{d.list, d.size}, fills: true, ok: "OK", cancel: "Cancel"}
}

// ZoneID implements tui.Widget.
func (d ChoiceDialog) ZoneID() string { return d.ID }

// Handle implements tui.Widget.
func (d *ChoiceDialog) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	if !d.open {
		return nil, false
	}
	msg, cmd := d.route(ctx, msg, d.parts(), &d.list)
	switch accepted, mine := listAnswer(msg, d.ID, d.list.ID); {
	case accepted:
		if option, ok := d.list.Item(); ok {
			return tui.Send(Confirmed{ID: d.ID, Value: option}), true
		}
		return nil, true
	case mine:
		return nil, true
	}
	return cmd, msg == nil
}

// listAnswer reports whether msg is from a dialog's list or OK button, and whether it accepts an item.
func listAnswer(msg tui.Msg, dialogID, listID string) (accepted, mine bool) {
	switch msg := msg.(type) {
	case Selected:
		return false, msg.ID == listID
	case Deselected:
		return false, msg.ID == listID
	case Activated:
		accepted = msg.ID == listID
	case Pressed:
		accepted = msg.ID == okZone(dialogID)
	}
	return accepted, accepted
}

// Measure implements tui.Node.
func (d ChoiceDialog) Measure(space tui.Space) tui.Size { return d.measure(space, d.parts()) }

// Draw implements tui.Node.
func (d ChoiceDialog) Draw(c tui.Canvas) { d.draw(c, d.parts()) }

// wanting is a node that would like a certain size, and makes do with less.
type wanting struct {
	tui.Node
	size tui.Size
}

func (w wanting) Measure(tui.Space) tui.Size {
	w.size.FillHeight = true
	return w.size
}

// A WaitDialog shows a spinner, and keeps the user out of the view until the app closes it.
type WaitDialog struct {
	ID, Title, Text string
	// CancelLabel, if set, adds a button. It and Esc then close the dialog and send [Dismissed],
	// for the app to cancel its work.
	CancelLabel string

	dialog
	spinner Spinner
}

// Open shows the dialog.
func (d *WaitDialog) Open() {
	d.spinner = Spinner{ID: d.ID + ".spinner"}
	d.show(cancelZone(d.ID))
}

func (d *WaitDialog) parts() dialogParts {
	content := tui.Row(d.spinner, tui.Fill(tui.Text(d.Text).Wrap())).Gap(1)
	return dialogParts{id: d.ID, title: d.Title, content: content, cancel: d.CancelLabel, stays: d.CancelLabel == ""}
}

// Subscriptions implements tui.Subscriber.
func (d WaitDialog) Subscriptions() []tui.Sub {
	if !d.open {
		return nil
	}
	return d.spinner.Subscriptions()
}

// ZoneID implements tui.Widget.
func (d WaitDialog) ZoneID() string { return d.ID }

// Handle implements tui.Widget.
func (d *WaitDialog) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	msg, cmd := d.route(ctx, msg, d.parts(), &d.spinner)
	return cmd, msg == nil
}

// Measure implements tui.Node.
func (d WaitDialog) Measure(space tui.Space) tui.Size { return d.measure(space, d.parts()) }

// Draw implements tui.Node.
func (d WaitDialog) Draw(c tui.Canvas) { d.draw(c, d.parts()) }
