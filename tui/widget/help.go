package widget

import (
	"slices"
	"strings"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// Help lists the keys that work now: the active bindings that have help text, the focused
// widget's among them. It leaves out a key that an inner binding or a text field would take.
// F1 or a click switches between one line and the full view.
type Help struct {
	ID   string
	Full bool

	entries []helpEntry
	blocked bool // by a modal, so F1 does nothing
}

type helpEntry struct {
	keys   []string
	text   string
	detail bool
}

type toggleHelp struct{ id string }

// ZoneID implements tui.Widget.
func (h Help) ZoneID() string { return h.ID }

// Handle implements tui.Widget.
func (h *Help) Handle(_ tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	switch msg := msg.(type) {
	case tui.Layout:
		zone, _ := msg.Zone(h.ID)
		h.entries, h.blocked = helpEntries(msg), zone.Blocked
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

var focusKeys = []tui.Binding{tui.On(nil, "tab").Help("next"), tui.On(nil, "shift+tab").Detail("previous")}

// helpEntries returns what is worth listing in order of precedence, with the details last.
func helpEntries(layout tui.Layout) []helpEntry {
	bindings, stops := layout.Bindings(), 0
	for _, zone := range layout.Zones() {
		if zone.Focusable && !zone.Blocked {
			stops++
		}
	}
	if stops > 1 {
		bindings = append(bindings, focusKeys...)
	}
	focus, _ := layout.Zone(layout.Focus())
	taken := make(map[string]bool)
	var entries, details []helpEntry
	for _, b := range bindings {
		entry := helpEntry{text: b.HelpText(), detail: b.IsDetail()}
		for _, chord := range b.Keys() {
			name := chordName(chord)
			if !taken[name] && !taken[chordName(chord[:1])] && (!focus.TextInput || chord[0].Text() == "") {
				entry.keys = append(entry.keys, name)
			}
			taken[name] = true
		}
		switch {
		case entry.text == "" || entry.keys == nil:
		case entry.detail:
			details = append(details, entry)
		default:
			entries = append(entries, entry)
		}
	}
	return append(entries, details...)
}

var arrows = map[tui.Key]string{tui.KeyUp: "↑", tui.KeyDown: "↓", tui.KeyLeft: "←", tui.KeyRight: "→"}

func chordName(chord []tui.Key) string {
	names := make([]string, len(chord))
	for i, key := range chord {
		names[i] = key.String()
		if arrow, ok := arrows[key.Base()]; ok {
			names[i] = strings.TrimSuffix(names[i], key.Base().String()) + arrow
		}
	}
	return strings.Join(names, " ")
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
	toggle := []helpEntry{{keys: []string{"f1"}, text: "more"}}
	if h.blocked {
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
	line, whole := fitting(h.entries, width)
	if !whole {
		line, _ = fitting(slices.DeleteFunc(slices.Clone(h.entries), helpEntry.obvious), width)
	}
	return slices.Concat(line, toggle)
}

// fitting returns the entries that fit a line, and whether those are all but the details.
func fitting(entries []helpEntry, width int) (line []helpEntry, whole bool) {
	for i, e := range entries {
		if width -= e.width(); e.detail || width < 0 {
			return entries[:i], e.detail
		}
		width -= helpGap
	}
	return entries, true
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
	for size.Height = 1; ; size.Height++ {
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
	c = c.Bind(tui.On(toggleHelp{h.ID}, "f1").Global()).Zone(h.ID)
	columns, _ := h.columns(c.Width())
	col := 0
	for _, column := range columns {
		for row, e := range column.entries {
			e.draw(c, col, row, column.labelWidth)
		}
		col += column.width + helpGap
	}
}
