package widget

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// The size of a toast, with its border, and the most rows of its text.
const (
	minToastWidth = 28
	maxToastWidth = 48
	maxToastRows  = 4
)

// A toastFace is the inside of a toast: a mark, the title, the text, and a count if it has been repeated.
type toastFace liveToast

// toastIndent is the room for the mark.
const toastIndent = 3

func (f toastFace) look(theme *tui.Theme) (mark rune, style tui.Style) {
	switch f.Kind {
	case ToastSuccess:
		return rune(theme.Glyphs.Tick), theme.Success
	case ToastWarning:
		return '!', theme.Warning
	case ToastError:
		return rune(theme.Glyphs.Cross), theme.Error
	}
	return 'i', theme.Accent
}

func (f toastFace) count() string {
	if f.repeats == 0 {
		return ""
	}
	return fmt.Sprintf(" (%d)", f.repeats+1)
}

// trim is the columns beside the text.
func (f toastFace) trim() int { return toastIndent + len(f.count()) + 1 }

func (f toastFace) Measure(space tui.Space) tui.Size {
	var size tui.Size
	if f.Text != "" {
		space.Width = max(space.Width-f.trim(), 1)
		size.Height = min(note{text: f.Text}.Measure(space).Height, maxToastRows)
	}
	if f.Title != "" {
		size.Height++
	}
	size.Width = max(cell.Width(f.Title), cell.Width(f.Text)) + f.trim()
	return size
}

func (f toastFace) Draw(c tui.Canvas) {
	mark, style := f.look(c.Theme())
	style.Bold = true
	c.Set(1, 0, mark, style)
	c.Text(c.Width()-1-len(f.count()), 0, f.count(), c.Theme().Muted)
	area := tui.Rect{Col: toastIndent, Width: c.Width() - f.trim(), Height: c.Height()}
	if f.Title != "" {
		c.Text(area.Col, 0, cell.Truncate(f.Title, area.Width, "…"), style)
		area.Row, area.Height = 1, area.Height-1
	}
	c.Draw(area, note{text: f.Text})
}

// A toastStack is the toasts that fit, newest first.
type toastStack struct {
	toasts        []liveToast
	heights       []int
	width, height int
	more          int // how many are left out, if there is a row to say so
}

func (t *Toasts) stack(space tui.Space) toastStack {
	const border = 2
	newest := slices.Clone(t.toasts[max(len(t.toasts)-cmp.Or(max(t.Max, 0), 4), 0):])
	slices.Reverse(newest)
	var s toastStack
	for _, toast := range newest {
		s.width = max(s.width, toastFace(toast).Measure(space).Width+border, minToastWidth)
	}
	s.width = min(s.width, maxToastWidth, space.Width)
	inside := space
	inside.Width = s.width - border
	for i, toast := range newest {
		height := toastFace(toast).Measure(inside).Height + border
		if i > 0 && s.height+height > space.Height {
			break
		}
		height = min(height, space.Height)
		s.toasts, s.heights, s.height = newest[:i+1], append(s.heights, height), s.height+height
	}
	if len(s.toasts) < len(t.toasts) && s.height < space.Height {
		s.more = len(t.toasts) - len(s.toasts)
		s.height++
	}
	return s
}

// Measure implements tui.Node.
func (t Toasts) Measure(space tui.Space) tui.Size {
	s := t.stack(space)
	return tui.Size{Width: s.width, Height: s.height}
}

// Draw implements tui.Node. The newest toast is in the corner.
func (t Toasts) Draw(c tui.Canvas) {
	if len(t.toasts) == 0 {
		return
	}
	s, theme := t.stack(c.Space()), c.Theme()
	// A margin keeps a status bar or a title, and the border of a pane, in sight.
	area := tui.Rect{Col: min(c.Width()-s.width, 2), Row: min(c.Height()-s.height, 1), Width: s.width, Height: s.height}
	if !t.Left {
		area.Col = c.Width() - area.Right()
	}
	if !t.Top {
		area.Row = c.Height() - area.Bottom()
	}
	c = c.Sub(area).Bind(tui.OnAction(toastOver{id: t.ID}, toastsDismiss).Detail("dismiss notifications").Global()).PassiveZone(t.ID)
	used := 0
	next := func(height int) tui.Canvas {
		place := tui.Rect{Row: used, Width: s.width, Height: height}
		if used += height; !t.Top {
			place.Row = s.height - used
		}
		return c.Sub(place)
	}
	for i, toast := range s.toasts {
		_, style := toastFace(toast).look(theme)
		box := tui.Box(toastFace(toast)).Border(theme.Glyphs.Popup).BorderStyle(style)
		if s.heights[i] < 3 {
			box = box.Border(tui.NoBorder)
		}
		place := next(s.heights[i]).PassiveZone(t.zoneOf(toast))
		place.Draw(place.Bounds(), tui.Layer(tui.Styled(theme.Popup, box)).Anchor(tui.AlignStretch, tui.AlignStretch))
	}
	if s.more > 0 {
		place := next(1)
		place.Draw(place.Bounds(), tui.Layer(tui.Textf(" %d more ", s.more).Style(theme.Muted)).Anchor(tui.AlignEnd, tui.AlignStart))
	}
}
