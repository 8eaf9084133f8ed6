package widget

import (
	"errors"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A MenuBar is a row of menus that drop down. F10, a click, or Alt with a title's first letter
// opens one. It is not in the tab order: it takes the focus while it is open and then gives it
// back. The keys of its items work while it is closed too. It sends [MenuChosen].
//
// In a menu, a letter goes to the next item that starts with it, Right or Enter opens a submenu, and
// Left or Esc closes it. A click chooses, and so does dragging to an item and letting go. The cursor
// follows a pointer with no button held if the view asks for tui.MouseMotion.
type MenuBar struct {
	ID    string
	Menus []Menu

	current int      // the menu that is open
	seen    bookmark // of current
	stack   menuStack
	failure lastFailure
}

// A Menu is a title in a [MenuBar] and what drops down from it.
type Menu struct {
	Title string
	Items []MenuItem
}

type openMenu struct {
	id    string
	index int
}

// IsOpen reports whether a menu has dropped down.
func (b MenuBar) IsOpen() bool {
	b.followMenus()
	return b.stack.isOpen()
}

func (b *MenuBar) menuName(index int) string { return b.Menus[index].Title }

// followMenus keeps the open menu and its cursor where they were when Menus changes. A menu that
// has gone closes.
func (b *MenuBar) followMenus() {
	if !b.stack.isOpen() {
		return
	}
	var kept bool
	if b.current, kept = b.seen.findRenamed(len(b.Menus), b.menuName); kept {
		b.stack.follow(b.Menus[b.current].Items)
	} else {
		b.stack.close()
	}
}

// ZoneID implements tui.Widget.
func (b MenuBar) ZoneID() string { return b.ID }

// Handle implements tui.Widget.
func (b *MenuBar) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	b.followMenus()
	cmd, consumed := b.handle(ctx, msg)
	if b.stack.isOpen() {
		b.seen = newBookmark(b.current, len(b.Menus), labelReach, b.menuName)
	}
	var err error
	for _, menu := range b.Menus {
		err = errors.Join(err, keyErrors(menu.Items))
	}
	return tui.Batch(cmd, b.failure.report(err)), consumed
}

func (b *MenuBar) handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	switch msg := msg.(type) {
	case openMenu:
		if msg.id == b.ID {
			b.toggle(msg.index)
		}
		return nil, msg.id == b.ID
	case tui.Mouse:
		if b.handleTitles(ctx, msg) {
			return nil, true
		}
	}
	cmd, consumed := b.stack.handle(ctx, b.ID, msg)
	if consumed || !b.stack.isOpen() {
		return cmd, consumed
	}
	switch p, n := (press{ctx, b.ID, msg}), len(b.Menus); {
	case p.is(navLeft, menuPrevious):
		b.show((b.current + n - 1) % n)
	case p.is(navRight, menuNext):
		b.show((b.current + 1) % n)
	default:
		return nil, false
	}
	return nil, true
}

func (b *MenuBar) show(index int) {
	b.current = index
	b.stack.open(b.Menus[index].Items)
}

// toggle opens a menu, or closes it if it is open.
func (b *MenuBar) toggle(index int) {
	if b.stack.isOpen() && index == b.current || index >= len(b.Menus) {
		b.stack.close()
	} else {
		b.show(index)
	}
}

// handleTitles opens the menu whose title is pressed, or is passed over while another is open.
func (b *MenuBar) handleTitles(ctx tui.Ctx, m tui.Mouse) bool {
	bar := zoneRect(ctx, b.ID)
	if top, ok := ctx.Layout().ZoneAt(m.Col, m.Row); ok && top.ID != b.ID { // a submenu may lie over the bar
		return false
	}
	passing := b.stack.isOpen() && (m.Action == tui.MouseMove || m.Action == tui.MouseDrag)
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
	listed := map[string]bool{}
	for _, menu := range b.Menus {
		bindings = itemBindings(bindings, listed, b.ID, menu.Title, "", menu.Items)
	}
	for i, menu := range b.Menus {
		if initial, _ := utf8.DecodeRuneInString(norm.NFC.String(plainLine(menu.Title))); unicode.IsLetter(initial) {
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
	if !b.stack.isOpen() {
		b.drawTitles(c.Bind(b.bindings()...).Zone(b.ID))
		return
	}
	// As a modal, the bar borrows the focus and keeps keys from the rest of the view.
	c.Draw(c.Bounds(), tui.Modal(tui.Draw(func(c tui.Canvas) {
		c = c.Bind(b.bindings()...).Bind(openMenuKeys...).FocusZone(b.ID, true)
		b.drawTitles(c)
		b.stack.draw(c, b.ID, b.title(b.current))
	})).Anchor(tui.AlignStretch, tui.AlignStretch))
}

func (b *MenuBar) drawTitles(c tui.Canvas) {
	c.Fill(c.Bounds(), ' ', c.Theme().Surface)
	for i, menu := range b.Menus {
		style := c.Theme().Surface
		if b.stack.isOpen() && i == b.current {
			style = c.Theme().Selection
		}
		c.Text(b.title(i).Col, 0, " "+menu.Title+" ", style)
	}
}
