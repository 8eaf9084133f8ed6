package widget

import (
	"github.com/flipbook/flipbook/tui"
)

// Confirmed is the message of a dialog that the user has accepted, and that has closed.
type Confirmed struct {
	ID    string
	Value string // the text, option or path, if the dialog asks for one

	masked bool // Value is from a masked field, and is not to be printed
}

// Dismissed is the message of a dialog that the user has closed without an answer, and of the
// cancel button of a [Form].
type Dismissed struct{ ID string }

// A dialog is the state that all dialogs share.
type dialog struct {
	open   bool
	focus  string
	scroll ScrollView // for text that does not fit
}

// IsOpen reports whether the dialog shows.
func (d dialog) IsOpen() bool { return d.open }

// Close hides the dialog, and sends nothing.
func (d *dialog) Close() { d.open = false }

// measure gives the size of the open dialog, so that an inline view grows to hold it.
func (d dialog) measure(space tui.Space, parts dialogParts) tui.Size {
	bordered := tui.Theme{Glyphs: tui.Glyphs{Popup: tui.RoundedBorder}} // any theme's takes the same room
	return space.Measure(d.node(parts, space, &bordered))
}

// show opens the dialog afresh. The zone that is drawn as focused takes the focus.
func (d *dialog) show(focus string) { *d = dialog{open: true, focus: focus} }

// dialogParts is what one dialog is made of.
type dialogParts struct {
	id, title, text string
	content         tui.Node
	fills           bool          // the content suits any height
	ok, cancel      string        // the labels of its buttons; empty for none
	keys            []tui.Binding // beyond Esc
	dangerous       bool          // accepting is not the usual choice
	stays           bool          // Esc does not close it
	width           int           // that it would like inside its padding; 0 to suit the text
}

// route passes msg to the dialog's widgets, and returns what is left of it. The dialog closes as
// its answer goes by, on the way to the app.
func (d *dialog) route(ctx tui.Ctx, msg tui.Msg, parts dialogParts, content ...tui.Widget) (tui.Msg, tui.Cmd) {
	if !d.open {
		return msg, nil
	}
	d.scroll.ID = scrollZone(parts.id)
	buttons := newButtonRow(parts.id, d.focus, parts.ok, parts.cancel)
	msg, cmd := tui.Route(ctx, msg, append(append(buttons.widgets(), &d.scroll), content...)...)
	switch m := msg.(type) {
	case tui.Focus:
		d.focus = m.ID
	case Confirmed:
		d.open = m.ID != parts.id
	case Dismissed:
		d.open = m.ID != parts.id
	case Pressed:
		if m.ID == cancelZone(parts.id) {
			return nil, tui.Send(Dismissed{parts.id})
		}
	}
	return msg, cmd
}

// The widths that text gives a dialog, inside its padding.
const (
	minDialogWidth = 32
	maxDialogWidth = 60
)

// node returns the dialog as a modal, or nil if it is closed. Where room is short it goes
// without gaps and padding.
func (d dialog) node(parts dialogParts, room tui.Space, theme *tui.Theme) tui.Node {
	if !d.open {
		return nil
	}
	const trim, roomyHeight = 6, 12
	var text, buttons tui.Node
	if parts.text != "" {
		d.scroll.ID = scrollZone(parts.id)
		text = dialogText{tui.Text(parts.text).Wrap(), d.scroll, parts.fills}
	}
	if row := newButtonRow(parts.id, d.focus, parts.ok, parts.cancel); row != nil {
		row[0].Primary = row[0].Primary && !parts.dangerous
		buttons = tui.Row(row).Justify(tui.AlignEnd)
	}
	width := parts.width
	if width == 0 {
		wanted := room.Measure(tui.Column(tui.Text(parts.title), tui.Text(parts.text), parts.content, buttons))
		width = clamp(wanted.Width, minDialogWidth, maxDialogWidth)
	}
	gap := 1
	if room.Height < roomyHeight {
		gap = 0
	}
	box := tui.Box(tui.Column(text, parts.content, buttons).Gap(gap)).
		Title(parts.title).Style(theme.Popup).Border(theme.Glyphs.Popup).Padding(gap, 2).Width(width + trim)
	keys := parts.keys
	if !parts.stays {
		keys = append([]tui.Binding{tui.OnAction(Dismissed{parts.id}, navClose).Help("close")}, keys...)
	}
	return tui.Modal(tui.Bind(tui.Zone(parts.id, box), keys...))
}

func (d dialog) draw(c tui.Canvas, parts dialogParts) {
	c.Draw(c.Bounds(), d.node(parts, c.Space(), c.Theme()))
}

// dialogText gives up its room to the buttons, and then scrolls.
type dialogText struct {
	text   tui.Node
	scroll ScrollView
	firm   bool // the content gives up its room instead
}

func (t dialogText) Measure(space tui.Space) tui.Size {
	size := space.Measure(t.text)
	if size.FillHeight = !t.firm; t.firm {
		size.Height = min(size.Height, max(space.Height/3, 1))
	}
	return size
}

func (t dialogText) Draw(c tui.Canvas) {
	space := c.Space()
	if space.Height = tui.Unbounded; space.Measure(t.text).Height > c.Height() {
		t.text = t.scroll.Around(t.text)
	}
	c.Draw(c.Bounds(), t.text)
}
