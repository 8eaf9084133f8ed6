package widget

import "github.com/flipbook/flipbook/tui"

// A RadioGroup shows all its options, of which at most one is chosen. It is one stop in the tab
// order: the arrows along its direction choose, as does a click. It sends [Changed].
type RadioGroup struct {
	ID         string
	Options    []string
	Initial    string // the option that is chosen at first; empty for none
	Horizontal bool
	Disabled   bool

	chosen choice
	window scroller // over the rows, or the columns, when they do not fit
	focusState
}

// Index returns the index of the chosen option, or -1.
func (g RadioGroup) Index() int { return g.chosen.in(g.Options, g.Initial) }

// Select chooses an option, or none if index is out of range.
func (g *RadioGroup) Select(index int) { g.chosen = choiceOf(g.Options, index) }

// Value returns the chosen option, or "".
func (g RadioGroup) Value() string { return g.chosen.value(g.Options, g.Initial) }

// IsDisabled returns Disabled, for a [Form].
func (g RadioGroup) IsDisabled() bool { return g.Disabled }

// Clone implements [Input].
func (g RadioGroup) Clone() Input { return &g }

// ZoneID implements tui.Widget.
func (g RadioGroup) ZoneID() string { return g.ID }

// Handle implements tui.Widget.
func (g *RadioGroup) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	g.chosen.hold(g.Options, g.Initial)
	to := -1
	switch msg := msg.(type) {
	case tui.Focus:
		g.focused = msg.ID == g.ID
	case tui.Key, tui.Action:
		to = g.optionFor(press{ctx, g.ID, msg})
	case tui.Mouse:
		for i, area := range g.place(zoneRect(ctx, g.ID)) {
			if isClick(msg) && area.Contains(msg.LocalCol, msg.LocalRow) {
				to = i
			}
		}
	}
	if to < 0 || g.Disabled {
		return nil, false
	}
	g.place(zoneRect(ctx, g.ID)) // so that the window moves on from where it was drawn
	return g.chosen.pick(g.ID, g.Options, g.Initial, to), true
}

func (g *RadioGroup) cursor() int { return g.chosen.cursor(g.Options, g.Initial) }

// optionFor returns the option that a key chooses, or -1.
func (g *RadioGroup) optionFor(p press) int {
	back, on := choiceUp, choiceDown
	if g.Horizontal {
		back, on = navLeft, navRight
	}
	at, last, step := g.cursor(), len(g.Options)-1, 1
	if g.Index() < 0 {
		step = 0 // the first arrow chooses the option that has the cursor
	}
	switch p.among(back, on, navFirst, navLast, radioChoose) {
	case back:
		at -= step
	case on:
		at += step
	case navFirst:
		at = 0
	case navLast:
		at = last
	case radioChoose:
	default:
		return -1
	}
	return min(max(at, 0), last)
}

// areas returns where each option goes when there is room.
func (g *RadioGroup) areas() (areas []tui.Rect, whole tui.Rect) {
	const gap = 2
	var next tui.Rect
	for _, option := range g.Options {
		next.Width, next.Height = markedWidth(option), 1
		areas, whole = append(areas, next), whole.Union(next)
		if g.Horizontal {
			next.Col += next.Width + gap
		} else {
			next.Row++
		}
	}
	return areas, whole
}

// place returns where each option goes in room, scrolled to show the chosen one.
func (g *RadioGroup) place(room tui.Rect) []tui.Rect {
	areas, whole := g.areas()
	if len(areas) == 0 {
		return nil
	}
	var shift tui.Rect
	if chosen := areas[g.cursor()]; g.Horizontal {
		g.window.resize(whole.Width, room.Width)
		g.window.reveal(chosen.Col, chosen.Width)
		shift.Col = g.window.offset
	} else {
		g.window.resize(whole.Height, room.Height)
		g.window.reveal(chosen.Row, 1)
		shift.Row = g.window.offset
	}
	for i, area := range areas {
		areas[i] = tui.Rect{Col: area.Col - shift.Col, Row: area.Row - shift.Row, Width: min(area.Width, room.Width), Height: 1}
	}
	return areas
}

// Measure implements tui.Node.
func (g RadioGroup) Measure(tui.Space) tui.Size {
	_, whole := g.areas()
	return tui.Size{Width: whole.Width, Height: whole.Height}
}

var (
	chooseDownKeys   = tui.OnAction(nil, choiceUp, choiceDown).Help("choose")
	chooseAcrossKeys = tui.OnAction(nil, navLeft, navRight).Help("choose")
	radioKeys        = tui.OnAction(nil, navFirst, navLast, radioChoose)
)

// Draw implements tui.Node. The group keeps its size in a larger rectangle.
func (g RadioGroup) Draw(c tui.Canvas) {
	_, whole := g.areas()
	keys, chosen, cursor := chooseDownKeys, g.Index(), g.cursor()
	if g.Horizontal {
		keys = chooseAcrossKeys
	}
	c = inputZone(c.Sub(whole.Intersect(c.Bounds())), g.ID, g.focused, g.Disabled || len(g.Options) == 0, keys, radioKeys)
	for i, area := range g.place(c.Bounds()) {
		mark := c.Theme().Glyphs.Unchosen
		if i == chosen {
			mark = c.Theme().Glyphs.Chosen
		}
		drawMarked(c.Sub(area), mark, g.Options[i], i == chosen, g.focused && i == cursor, g.Disabled)
		if i == cursor {
			c.MarkCurrent(area.Row)
		}
	}
}
