package widget

import (
	"slices"
	"strings"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// Help lists the keys that work now: the active bindings that have help text, the focused
// widget's among them. It leaves out a key that an inner binding or a text field would take.
// F1 or a click switches between one line and the full view. Where the line is short, the app's own
// keys stay longer than the widgets'.
type Help struct {
	ID   string
	Full bool
	// ShowChord lists the keys that can follow, while a chord waits for them.
	ShowChord bool

	entries []helpEntry
	toggle  []string // the keys that switch views; none behind a modal
}

type toggleHelp struct{ id string }

// ZoneID implements tui.Widget.
func (h Help) ZoneID() string { return h.ID }

// Handle implements tui.Widget.
func (h *Help) Handle(_ tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	switch msg := msg.(type) {
	case tui.Layout:
		h.entries, h.toggle = helpEntries(msg), keysFor(msg, helpToggle)
		if h.ShowChord && msg.Chord() != nil {
			h.entries, h.toggle = chordEntries(msg), nil
		}
		return nil, false
	case tui.Mouse:
		if !isClick(msg) {
			return nil, false
		}
	default:
		if msg != (toggleHelp{h.ID}) {
			return nil, false
		}
	}
	h.Full = !h.Full
	return nil, true
}

// label names at most the first two keys.
func (e helpEntry) label() string { return strings.Join(e.keys[:min(len(e.keys), 2)], "/") }

func (e helpEntry) width() int { return cell.Width(e.label()) + 1 + cell.Width(e.text) }

func (e helpEntry) draw(c tui.Canvas, col, row, labelWidth int) {
	c.Text(col, row, e.label(), tui.Style{})
	col += labelWidth + 1
	c.Text(col, row, cell.Truncate(e.text, c.Width()-col, "…"), c.Theme().Muted)
}

const helpGap = 3

// shown returns the entries to draw in a width. Those that do not fit the line are left for F1.
func (h Help) shown(width int) []helpEntry {
	toggle := []helpEntry{{keys: h.toggle, text: "more"}}
	if h.toggle == nil {
		toggle = nil
	} else if h.Full {
		toggle[0].text = "less"
	}
	if h.Full {
		return slices.Concat(h.entries, toggle)
	}
	for _, e := range toggle {
		width -= e.width() + helpGap
	}
	entries := slices.DeleteFunc(slices.Clone(h.entries), func(e helpEntry) bool { return e.detail })
	if len(fitting(entries, width)) < len(entries) {
		entries = slices.DeleteFunc(entries, helpEntry.obvious)
	}
	// The widgets' keys give way, from the last, to those of the app's own that would fit without them.
	own := len(fitting(slices.DeleteFunc(slices.Clone(entries), func(e helpEntry) bool { return e.ofWidget }), width))
	for i := len(entries) - 1; i >= 0 && countOwn(fitting(entries, width)) < own; i-- {
		if entries[i].ofWidget {
			entries = slices.Delete(entries, i, i+1)
		}
	}
	return slices.Concat(fitting(entries, width), toggle)
}

func countOwn(entries []helpEntry) (count int) {
	for _, e := range entries {
		if !e.ofWidget {
			count++
		}
	}
	return count
}

// fitting returns the first entries that fit a line.
func fitting(entries []helpEntry, width int) []helpEntry {
	for i, e := range entries {
		if width -= e.width(); width < 0 {
			return entries[:i]
		}
		width -= helpGap
	}
	return entries
}

// obvious reports whether e is for the keys that anyone would try, which a short line drops first.
func (e helpEntry) obvious() bool { return e.label() == "↑/↓" || e.label() == "tab" }

// A helpColumn is entries whose labels line up.
type helpColumn struct {
	entries           []helpEntry
	labelWidth, width int
}

// columns lays the entries out in the fewest rows that fit a width.
func (h Help) columns(width int) (columns []helpColumn, size tui.Size) {
	entries := h.shown(width)
	cells := 0
	for _, e := range entries {
		cells += e.width() + helpGap
	}
	for size.Height = clamp(cells/(width+helpGap), 1, max(len(entries), 1)); ; size.Height++ {
		columns, size.Width = columns[:0], -helpGap
		for chunk := range slices.Chunk(entries, size.Height) {
			column := helpColumn{entries: chunk}
			for _, e := range chunk {
				column.labelWidth, column.width = max(column.labelWidth, cell.Width(e.label())), max(column.width, cell.Width(e.text))
			}
			column.width += column.labelWidth + 1
			columns, size.Width = append(columns, column), size.Width+helpGap+column.width
		}
		if size.Width <= width || len(columns) <= 1 {
			return columns, size
		}
	}
}

// Measure implements tui.Node.
func (h Help) Measure(space tui.Space) tui.Size {
	_, size := h.columns(space.Width)
	size.FillWidth = true
	return size
}

// Draw implements tui.Node.
func (h Help) Draw(c tui.Canvas) {
	c = c.Bind(tui.OnAction(toggleHelp{h.ID}, helpToggle).Global()).Zone(h.ID)
	columns, _ := h.columns(c.Width())
	col := 0
	for _, column := range columns {
		for row, e := range column.entries {
			e.draw(c, col, row, column.labelWidth)
		}
		col += column.width + helpGap
	}
}
