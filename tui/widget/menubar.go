package widget

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A MenuBar is a row of menus that drop down. F10, a click, or Alt with a title's first letter
// opens one. It is not in the tab order: it takes the focus while it is open and then gives it
// back. It sends [MenuChosen].
type MenuBar struct {
	ID    string
	Menus []Menu

	current            int // the menu that is open
	list               dropdown
	seenMenu, seenItem bookmark // of current, and of the cursor in list
}

// A Menu is a title in a [MenuBar] and what drops down from it.
type Menu struct {
	Title string
	Items []MenuItem
}

// A MenuItem is a row of a [Menu]. One without a label is a separator.
type MenuItem struct {
	ID       string // by default, the label
	Label    string
	Key      string // a shortcut, spelt as for tui.On, that works whether or not the menu is open
	Checked  bool
	Disabled bool
}

// MenuChosen is the message for an item of a [MenuBar].
type MenuChosen struct {
	ID   string // of the bar
	Item string // the item's ID
}

type openMenu struct {
	id    string
	index int
}

func (item MenuItem) enabled() bool { return item.Label != "" && !item.Disabled }

func (b *MenuBar) chosen(item MenuItem) MenuChosen {
	return MenuChosen{b.ID, cmp.Or(item.ID, item.Label)}
}

// IsOpen reports whether a menu has dropped down.
func (b MenuBar) IsOpen() bool {
	b.followMenus()
	return b.list.open
}

func (b *MenuBar) menuName(index int) string { return b.Menus[index].Title }

// itemName identifies a row of the open menu. A separator goes by the item after it, or the last.
func (b *MenuBar) itemName(row int) string {
	items := b.Menus[b.current].Items
	for row < len(items)-1 && items[row].Label == "" {
		row++
	}
	for row > 0 && items[row].Label == "" {
		row--
	}
	return b.chosen(items[row]).Item
}

// followMenus keeps the open menu and its cursor where they were when Menus changes. A menu that
// has gone closes.
func (b *MenuBar) followMenus() {
	if b.list.open {
		b.current, b.list.open = b.seenMenu.findRenamed(len(b.Menus), b.menuName)
	}
	if !b.list.open {
		return
	}
	items := b.Menus[b.current].Items
	row, kept := b.seenItem.findRenamed(len(items), b.itemName)
	b.list.cursor = row
	if len(items) == 0 || kept && items[row].Label != "" {
		return
	}
	if next := slices.IndexFunc(items[row:], MenuItem.enabled); next >= 0 {
		b.list.cursor += next
	} else {
		b.seek(row, -1, "")
	}
}

// ZoneID implements tui.Widget.
func (b MenuBar) ZoneID() string { return b.ID }

// Handle implements tui.Widget.
func (b *MenuBar) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	b.followMenus()
	cmd, consumed := b.handle(ctx, msg)
	if b.list.open {
		b.seenMenu = newBookmark(b.current, len(b.Menus), bookmarkReach, b.menuName)
		b.seenItem = newBookmark(b.list.cursor, len(b.Menus[b.current].Items), bookmarkReach, b.itemName)
	}
	return cmd, consumed
}

func (b *MenuBar) handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	switch msg := msg.(type) {
	case openMenu:
		if msg.id == b.ID {
			b.toggle(msg.index)
		}
		return nil, msg.id == b.ID
	case MenuChosen:
		b.list.open = b.list.open && msg.ID != b.ID
	case tui.Key, tui.Action:
		if b.list.open && b.handleKey(press{ctx, b.ID, msg}) {
			return nil, true
		}
	case tui.Mouse:
		if b.handleTitles(msg, zoneRect(ctx, b.ID)) {
			return nil, true
		}
	}
	if !b.list.open {
		return nil, false
	}
	items, before := b.Menus[b.current].Items, b.list.cursor
	g := b.list.handle(ctx, msg, b.ID, len(items))
	if g == gestureActivate && items[b.list.cursor].enabled() {
		return tui.Send(b.chosen(items[b.list.cursor])), true
	}
	if len(items) > 0 && !items[b.list.cursor].enabled() {
		b.list.moveTo(before)
	}
	return nil, g != gestureNone
}

// toggle opens a menu, or closes it if it is open.
func (b *MenuBar) toggle(index int) {
	if b.list.open && index == b.current || index >= len(b.Menus) {
		b.list.open = false
		return
	}
	b.current = index
	b.list.show(0)
	b.seek(-1, 1, "")
}

// seek goes round the menu from a row to the next item that is enabled and starts with prefix.
func (b *MenuBar) seek(from, step int, prefix string) {
	items := b.Menus[b.current].Items
	for range items {
		if from = (from + step + len(items)) % len(items); items[from].enabled() && startsWith(items[from].Label, prefix) {
			b.list.moveTo(from)
			return
		}
	}
	b.list.noPick = prefix == "" || b.list.noPick
}

func (b *MenuBar) handleKey(p press) bool {
	switch n := len(b.Menus); {
	case p.text() != "" && !p.is(choiceUp, choiceDown):
		b.seek(b.list.cursor, 1, p.text())
	case p.is(navLeft, menuPrevious):
		b.list.open = false
		b.toggle((b.current + n - 1) % n)
	case p.is(navRight, menuNext):
		b.list.open = false
		b.toggle((b.current + 1) % n)
	case p.is(choiceUp):
		b.seek(b.list.cursor, -1, "")
	case p.is(choiceDown):
		b.seek(b.list.cursor, 1, "")
	case p.is(navFirst, navPageUp, navHalfUp):
		b.seek(-1, 1, "")
	case p.is(navLast, navPageDown, navHalfDown):
		b.seek(0, -1, "")
	case p.is(menuOpen):
		b.list.open = false
	default:
		return false
	}
	return true
}

// handleTitles opens the menu whose title is pressed, or is passed over while another is open.
func (b *MenuBar) handleTitles(m tui.Mouse, bar tui.Rect) bool {
	passing := b.list.open && (m.Action == tui.MouseMove || m.Action == tui.MouseDrag)
	for i := range b.Menus {
		if b.title(i).Contains(m.Col-bar.Col, m.Row-bar.Row) && (isClick(m) || passing && i != b.current) {
			b.toggle(i)
			return true
		}
	}
	return false
}

// title returns where the title of a menu is drawn.
func (b *MenuBar) title(index int) tui.Rect {
	var area tui.Rect
	for _, menu := range b.Menus[:index+1] {
		area = tui.Rect{Col: area.Right(), Width: cell.Width(menu.Title) + 2, Height: 1}
	}
	return area
}

func (b *MenuBar) bindings() []tui.Binding {
	if len(b.Menus) == 0 {
		return nil
	}
	bindings := []tui.Binding{tui.OnAction(openMenu{b.ID, 0}, menuOpen).Help("menu").Global()}
	for _, menu := range b.Menus {
		for _, item := range menu.Items {
			if item.Key != "" && item.enabled() {
				bindings = append(bindings, tui.On(b.chosen(item), item.Key).Detail(item.Label).Global())
			}
		}
	}
	for i, menu := range b.Menus {
		if initial, _ := utf8.DecodeRuneInString(norm.NFC.String(menu.Title)); unicode.IsLetter(initial) {
			bindings = append(bindings, tui.On(openMenu{b.ID, i}, "alt+"+string(initial)).Global())
		}
	}
	return bindings
}

// Measure implements tui.Node.
func (b MenuBar) Measure(tui.Space) tui.Size {
	return tui.Size{Width: b.title(len(b.Menus) - 1).Right(), Height: 1, FillWidth: true}
}

var openMenuKeys = []tui.Binding{
	tui.OnAction(nil, choiceUp, choiceDown).Help("move"), tui.OnAction(nil, navLeft, navRight).Help("menus"),
	tui.OnAction(nil, navOpen).Help("choose"), tui.OnAction(nil, navClose, menuOpen).Help("close"),
	tui.OnAction(nil, menuPrevious, menuNext),
}

// Draw implements tui.Node.
func (b MenuBar) Draw(c tui.Canvas) {
	c = c.Sub(tui.Rect{Width: c.Width(), Height: min(c.Height(), 1)})
	b.followMenus()
	if !b.list.open {
		b.drawTitles(c.Bind(b.bindings()...).Zone(b.ID))
		return
	}
	// As a modal, the bar borrows the focus and keeps keys from the rest of the view.
	c.Draw(c.Bounds(), tui.Modal(tui.Draw(func(c tui.Canvas) {
		c = c.Bind(b.bindings()...).Bind(openMenuKeys...).FocusZone(b.ID, true)
		b.drawTitles(c)
		b.drawMenu(c)
	})).Anchor(tui.AlignStretch, tui.AlignStretch))
}

func (b *MenuBar) drawTitles(c tui.Canvas) {
	c.Fill(c.Bounds(), ' ', c.Theme().Surface)
	for i, menu := range b.Menus {
		style := c.Theme().Surface
		if b.list.open && i == b.current {
			style = c.Theme().Selection
		}
		c.Text(b.title(i).Col, 0, " "+menu.Title+" ", style)
	}
}

func (b *MenuBar) drawMenu(c tui.Canvas) {
	const mark, gap = 2, 3
	items := b.Menus[b.current].Items
	size := tui.Size{Height: len(items)}
	for _, item := range items {
		size.Width = max(size.Width, mark+cell.Width(item.Label)+gap+cell.Width(item.Key)+1)
	}
	b.list.popup(c, b.ID, b.title(b.current), size, len(items), func(c tui.Canvas, row int) {
		item, theme := items[row], c.Theme()
		if item.Label == "" {
			c.Fill(c.Bounds(), rune(theme.Glyphs.Horizontal), theme.Border)
			return
		}
		if item.Disabled {
			c = c.WithStyle(theme.Muted)
		}
		if item.Checked {
			c.Set(0, 0, rune(c.Theme().Glyphs.Tick), tui.Style{})
		}
		end := c.Text(mark, 0, cell.Truncate(item.Label, c.Width()-mark, "…"), tui.Style{})
		if col := c.Width() - 1 - cell.Width(item.Key); col > end {
			c.Text(col, 0, item.Key, theme.Muted)
		}
	})
}
