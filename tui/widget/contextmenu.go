package widget

import "github.com/flipbook/flipbook/tui"

// A ContextMenu pops up at the pointer or by a row, and sends [MenuChosen]. It draws nothing while
// it is closed, so it can stay in the view, as in tui.Layers(page, m.menu). While it is open it has
// the focus, and the keys of its items work.
//
// After OpenAt its cursor follows the pointer. Esc or a press outside closes it, and a right click then
// goes on to the page.
type ContextMenu struct {
	ID    string
	Items []MenuItem

	origin    tui.Rect // of its zone, on the screen
	anchor    tui.Rect // relative to origin, since an inline view may scroll for the menu
	byPointer bool
	stack     menuStack
	failure   lastFailure
}

// OpenAt shows the menu at a cell of the screen, such as that of a right click.
func (m *ContextMenu) OpenAt(col, row int) {
	m.OpenBelow(tui.Rect{Col: col, Row: row, Width: 1, Height: 1})
	m.byPointer = true
}

// OpenBelow shows the menu under a rectangle of the screen, such as [List.CursorRect], or above it
// if there is more room there. Without Items it does nothing.
func (m *ContextMenu) OpenBelow(area tui.Rect) {
	area.Col -= m.origin.Col
	area.Row -= m.origin.Row
	m.anchor, m.byPointer = area, false
	m.stack.open(m.Items)
	m.followItems()
}

// Bindings returns those of the items, for tui.Bind. With them the items' keys work while the menu is
// closed, and help and a palette list the items.
func (m ContextMenu) Bindings() []tui.Binding {
	return itemBindings(nil, map[string]bool{}, m.ID, "", "", m.Items)
}

// Close hides the menu, and sends nothing.
func (m *ContextMenu) Close() { m.stack.close() }

// IsOpen reports whether the menu shows.
func (m ContextMenu) IsOpen() bool { return m.stack.isOpen() && len(m.Items) > 0 }

func (m *ContextMenu) followItems() {
	if m.IsOpen() {
		m.stack.follow(m.Items)
	} else {
		m.Close()
	}
}

// ZoneID implements tui.Widget.
func (m ContextMenu) ZoneID() string { return m.ID }

// Handle implements tui.Widget.
func (m *ContextMenu) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	m.origin = zoneRect(ctx, m.ID)
	m.followItems()
	cmd, consumed := m.stack.handle(ctx, m.ID, msg)
	if mouse, ok := msg.(tui.Mouse); ok && consumed && isRightClick(mouse) && !m.IsOpen() {
		cmd = tui.PressCmd{Input: mouse} // for the page, which may open the menu again there
	}
	return tui.Batch(cmd, m.failure.report(keyErrors(m.Items))), consumed
}

// Measure implements tui.Node. The open menu needs a cell to pop up from.
func (m ContextMenu) Measure(tui.Space) tui.Size {
	if m.IsOpen() {
		return tui.Size{Width: 1, Height: 1}
	}
	return tui.Size{}
}

var contextMenuKeys = []tui.Binding{
	tui.OnAction(nil, choiceUp, choiceDown).Help("move"), tui.OnAction(nil, navOpen).Help("choose"), closeKey,
	tui.OnAction(nil, navLeft, navRight),
}

// Draw implements tui.Node.
func (m ContextMenu) Draw(c tui.Canvas) {
	m.followItems()
	if !m.IsOpen() {
		c.Sub(tui.Rect{}).Zone(m.ID) // which gives the origin, and turns the mouse on
		return
	}
	menu := tui.Draw(func(c tui.Canvas) {
		c = c.Bind(m.Bindings()...).Bind(contextMenuKeys...).FocusZone(m.ID, true)
		m.stack.draw(c, m.ID, m.anchor)
	})
	if m.byPointer {
		menu = tui.Root(menu).Mouse(tui.MouseMotion)
	}
	c.Draw(c.Bounds(), tui.Modal(menu).Transparent().NoBackdrop().Anchor(tui.AlignStretch, tui.AlignStretch))
}
