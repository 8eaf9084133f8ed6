package widget

import (
	"slices"
	"strconv"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A menuStack is an open menu and the submenus that are open from it, for a menu bar or a context
// menu. Call follow before anything else, both in Handle and, on a copy, in Draw.
type menuStack struct {
	levels  []menuLevel // each hangs on the cursor's item in the one before; none while it is closed
	dragged bool        // over a row since the last press, so that letting go there chooses it
}

type menuLevel struct {
	dropdown
	items  []MenuItem
	seen   bookmark // of the cursor, among the items that are not separators
	seenID bool     // its item had an ID
}

func (s *menuStack) isOpen() bool { return len(s.levels) > 0 }

func (s *menuStack) close() { *s = menuStack{} }

func (s *menuStack) open(items []MenuItem) {
	s.close()
	s.push(items, true)
}

func (s *menuStack) top() *menuLevel { return &s.levels[len(s.levels)-1] }

// push opens a menu, with the cursor on its first item if pick is set.
func (s *menuStack) push(items []MenuItem, pick bool) {
	level := menuLevel{dropdown: dropdown{open: true, noPick: true}, items: items}
	if pick {
		level.seek(-1, 1, "")
	}
	level.mark()
	s.levels = append(s.levels, level)
}

// follow takes the items as they are now, and keeps each cursor on its item. A submenu whose item
// has gone closes. It also gives s levels of its own to change.
func (s *menuStack) follow(items []MenuItem) {
	s.levels = slices.Clone(s.levels)
	for depth := range s.levels {
		level := &s.levels[depth]
		kept := level.follow(items)
		item, ok := level.current()
		if items = item.Items; !kept || !ok || !item.hasSubmenu() {
			s.levels = s.levels[:depth+1]
			return
		}
	}
}

func (l *menuLevel) follow(items []MenuItem) (kept bool) {
	if l.items = items; l.noPick {
		return false
	}
	rows, name := l.rows(MenuItem.hasLabel)
	at, kept := l.seen.findLabel(len(rows), name)
	if !kept && !l.seenID { // an ID says which item it is, but a label may just have changed
		at, kept = l.seen.findRenamed(len(rows), name)
		kept = kept && items[rows[at]].ID == ""
	}
	if !kept {
		rows, name = l.rows(MenuItem.enabled)
		at, _ = l.seen.findLabel(len(rows), name)
		// With no neighbour left, Enter must not choose an item that the user has not gone to.
		if l.noPick = len(rows) == 0 || !slices.Contains(l.seen.names, name(at)); l.noPick {
			l.cursor = 0
			return false
		}
	}
	l.cursor = rows[at]
	return kept
}

// rows returns those whose items pass a test, and a function that names the nth of them.
func (l *menuLevel) rows(test func(MenuItem) bool) (rows []int, name func(n int) string) {
	for row, item := range l.items {
		if test(item) {
			rows = append(rows, row)
		}
	}
	return rows, func(n int) string { return l.items[rows[n]].name() }
}

func (l *menuLevel) mark() {
	rows, name := l.rows(MenuItem.hasLabel)
	l.seen = newBookmark(slices.Index(rows, l.cursor), len(rows), labelReach, name)
	l.seenID = l.seen.isSet() && l.items[l.cursor].ID != ""
}

// current returns the cursor's item, if it is enabled.
func (l *menuLevel) current() (MenuItem, bool) {
	if l.noPick || l.cursor >= len(l.items) || !l.items[l.cursor].enabled() {
		return MenuItem{}, false
	}
	return l.items[l.cursor], true
}

func (l *menuLevel) pick(row int) {
	l.moveTo(row)
	l.noPick = false
}

// seek goes round the menu from a row to the next item that is enabled and starts with prefix.
func (l *menuLevel) seek(from, step int, prefix string) {
	for range l.items {
		if from = (from + step + len(l.items)) % len(l.items); l.items[from].enabled() && startsWith(l.items[from].Label, prefix) {
			l.pick(from)
			return
		}
	}
	l.noPick = prefix == "" || l.noPick
}

// step is seek from the cursor, or from an end if there is none.
func (l *menuLevel) step(by int, prefix string) {
	if l.noPick && by > 0 {
		l.seek(-1, by, prefix)
	} else {
		l.seek(l.cursor, by, prefix)
	}
}

// levelOwner is what the zone of a level is named after: "menu.list", then "menu.2.list".
func levelOwner(id string, depth int) string {
	if depth == 0 {
		return id
	}
	return id + "." + strconv.Itoa(depth+1)
}

// handle takes the input of the widget with an ID, and closes as its [MenuChosen] goes by.
func (s *menuStack) handle(ctx tui.Ctx, id string, msg tui.Msg) (cmd tui.Cmd, consumed bool) {
	if !s.isOpen() {
		return nil, false
	}
	for depth := range s.levels {
		level := &s.levels[depth]
		if zone, ok := ctx.Layout().Zone(dropdownZone(levelOwner(id, depth))); ok {
			level.resize(len(level.items), zone.Rect.Height)
		}
	}
	var chosen bool
	switch msg := msg.(type) {
	case MenuChosen:
		if msg.ID == id {
			s.close()
		}
	case tui.Key, tui.Action:
		chosen, consumed = s.handleKey(press{ctx, id, msg})
	case tui.Mouse:
		chosen, consumed = s.handleMouse(ctx, id, msg), true
	}
	for depth := range s.levels {
		s.levels[depth].mark()
	}
	if chosen {
		item, _ := s.top().current()
		cmd = item.choose(id)
	}
	return cmd, consumed
}

func (s *menuStack) handleKey(p press) (chosen, consumed bool) {
	level := s.top()
	item, picked := level.current()
	switch {
	case p.text() != "" && !p.is(choiceUp, choiceDown):
		if startsShortcut(p) {
			return false, false
		}
		level.step(1, p.text())
	case p.is(navRight, navOpen) && item.hasSubmenu():
		s.push(item.Items, true)
	case p.is(navRight, navOpen) && level.noPick && len(s.levels) > 1: // the pointer has opened it
		level.step(1, "")
	case p.is(navOpen):
		return picked, true
	case p.is(navLeft, navClose) && len(s.levels) > 1:
		s.levels = s.levels[:len(s.levels)-1]
	case p.is(navClose, menuOpen):
		s.close()
	case p.is(choiceUp):
		level.step(-1, "")
	case p.is(choiceDown):
		level.step(1, "")
	case p.is(navFirst, navPageUp, navHalfUp):
		level.seek(-1, 1, "")
	case p.is(navLast, navPageDown, navHalfDown):
		level.seek(0, -1, "")
	default:
		return false, false
	}
	return false, true
}

// startsShortcut reports whether p is the key of an item, which comes before going to one by its letter.
func startsShortcut(p press) bool {
	return slices.ContainsFunc(p.ctx.Layout().Bindings(), func(b tui.Binding) bool {
		return b.IsDetail() && slices.ContainsFunc(b.Keys(), func(chord []tui.Key) bool { return p.msg == tui.Msg(chord[0]) })
	})
}

// handleMouse follows the pointer, and reports whether it has chosen the cursor's item. A press
// outside closes everything.
func (s *menuStack) handleMouse(ctx tui.Ctx, id string, m tui.Mouse) (chosen bool) {
	letGo := s.dragged && m.Action == tui.MouseRelease
	s.dragged = s.dragged && m.Action == tui.MouseDrag
	onBar := slices.IndexFunc(s.levels, func(l menuLevel) bool { return l.scroll.dragging })
	for depth := len(s.levels) - 1; depth >= 0; depth-- {
		level, area := &s.levels[depth], zoneRect(ctx, dropdownZone(levelOwner(id, depth)))
		if depth != onBar && (onBar >= 0 || !bordered(area).Contains(m.Col, m.Row)) {
			continue
		}
		if level.scroll.handleMouse(m, area) {
			level.detached, s.levels = true, s.levels[:depth+1]
			return false
		}
		row, ok := level.rowAt(m, area)
		points := isClick(m) || letGo || m.Action == tui.MouseMove || m.Action == tui.MouseDrag
		if !ok || row >= len(level.items) || !level.items[row].enabled() || !points {
			return false
		}
		s.dragged = m.Action == tui.MouseDrag
		item := level.items[row]
		level.pick(row)
		if s.levels = s.levels[:depth+1]; item.hasSubmenu() {
			s.push(item.Items, false)
			return false
		}
		return isClick(m) || letGo
	}
	if m.Action == tui.MousePress {
		s.close()
	}
	return false
}

// draw pops the menus up from anchor.
func (s *menuStack) draw(c tui.Canvas, id string, anchor tui.Rect) {
	if s.isOpen() {
		c.Popup(anchor, s.box(c, id, 0))
	}
}

// box returns a level, whose cursor's row pops up the next.
func (s *menuStack) box(c tui.Canvas, id string, depth int) tui.Node {
	const mark, gap = 2, 3
	level, theme := s.levels[depth], c.Theme()
	var submenu tui.Node
	if depth+1 < len(s.levels) {
		submenu = s.box(c, id, depth+1)
	}
	size, hints := tui.Size{Height: len(level.items)}, make([]string, len(level.items))
	for row, item := range level.items {
		if hints[row] = item.shortcut(c); item.hasSubmenu() {
			hints[row] = theme.Glyphs.Closed.String()
		}
		size.Width = max(size.Width, mark+cell.Width(item.Label)+gap+cell.Width(hints[row])+1)
	}
	return level.box(theme, levelOwner(id, depth), size, len(level.items), func(c tui.Canvas, row int) {
		item := level.items[row]
		if item.Label == "" {
			c.Fill(c.Bounds(), rune(theme.Glyphs.Horizontal), theme.Border)
			return
		}
		if row == level.cursor {
			c.PopupBeside(bordered(c.Bounds()), submenu)
		}
		if item.Disabled {
			c = c.WithStyle(theme.Muted)
		}
		if item.Checked {
			c.Set(0, 0, rune(theme.Glyphs.Tick), tui.Style{})
		}
		end := c.Text(mark, 0, cell.Truncate(item.Label, c.Width()-mark, "…"), tui.Style{})
		if col := c.Width() - 1 - cell.Width(hints[row]); col > end {
			c.Text(col, 0, hints[row], theme.Muted)
		}
	})
}
