package engine

import (
	"time"

	"github.com/flipbook/flipbook/internal/selection"
	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

const (
	doubleClickTime = 400 * time.Millisecond
	edgeScrollTime  = 50 * time.Millisecond
	edgeScrollKey   = "tui.selection" // of that timer, among those of the root app
)

// edgeScrollDue is the message of that timer. The app never sees it.
type edgeScrollDue struct{}

// selecting is the selected text, and the pointer that selects it.
type selecting struct {
	selection.Selection
	pointer    tui.Mouse // as it was last pressed or dragged
	pressedRow int
	down       bool
	scrolled   selection.Selection // as it was before the last scroll at the edge
}

// A click is a press in a pane, which the next may add to.
type click struct {
	pane     string
	col, row int
	unit     selection.Unit
	at       time.Time
}

// pressText ends the selection at a press of the left button, and begins one if that is in a pane.
// It comes before Update, which may move the text.
func (e *Engine) pressText(m tui.Mouse) {
	s, t, now := &e.selected, e.drawing.Tree, e.Clock.Now()
	if m.Button != tui.LeftButton {
		return
	}
	last := e.clicked
	e.clicked = click{}
	e.clearSelection()
	for _, node := range t.Chain(mouseTarget(t, m)) {
		n := &t[node]
		if n.Blocked || n.TextInput || n.Popup {
			return
		}
		if !n.Selectable {
			continue
		}
		*s = selecting{Selection: selection.Selection{Pane: n.ID, Held: true}, pointer: m, pressedRow: m.Row, down: true}
		if last.pane == n.ID && last.col == m.Col && last.row == m.Row && now.Sub(last.at) <= doubleClickTime {
			s.Unit = (last.unit + 1) % (selection.Line + 1)
			s.Shown = s.Unit != selection.Cluster
		}
		e.clicked = click{n.ID, m.Col, m.Row, s.Unit, now}
		e.drawSelection()
		s.Held = false // until the pointer moves, the selection stays on what was pressed
		return
	}
}

// dragText follows a drag that no widget has consumed, or a release.
func (e *Engine) dragText(m tui.Mouse) tui.Cmd {
	s := &e.selected
	switch {
	case !s.down || !s.Anchored:
	case m.Action == tui.MouseDrag && m.Button == tui.LeftButton:
		s.pointer, s.Held, s.Shown, e.clicked, e.stale = m, true, true, click{}, true
		if e.byKey[workKey{key: edgeScrollKey}] == nil {
			s.scrolled = selection.Selection{}
			e.awaitEdgeScroll()
		}
	case m.Action == tui.MouseRelease && (m.Button == tui.LeftButton || m.Button == tui.NoButton):
		text := e.selectedText()
		if text == "" {
			e.clearSelection()
			return nil
		}
		s.Held, s.down = false, false
		n := &e.drawing.Tree[e.stage.Layout.Find(s.Pane)]
		id, _ := stage.Relative(n.Scope, n.ID)
		return sendFrom(n, tui.TextSelected{ID: id, Text: text})
	}
	return nil
}

// aimSelection returns the selection with the pointer brought into the part of its pane that shows.
func (e *Engine) aimSelection() selection.Selection {
	s := e.selected.Selection
	if zone := e.stage.Layout.Find(s.Pane); zone >= 0 {
		n, m := &e.stage.Layout.Tree[zone], e.selected.pointer
		s.Col, s.Row = min(max(m.Col, n.Visible.Col-1), n.Visible.Right())-n.Rect.Col, m.Row-n.Rect.Row
		if m.Row < n.Visible.Row {
			s.Col, s.Row = n.Visible.Col-1-n.Rect.Col, n.Visible.Row-n.Rect.Row
		} else if m.Row >= n.Visible.Bottom() {
			s.Col, s.Row = n.Visible.Right()-n.Rect.Col, n.Visible.Bottom()-1-n.Rect.Row
		}
	}
	return s
}

// edgeWheel returns the wheel event that scrolls towards a pointer which has left its pane. Coming
// to the first or last row of the screen counts as that, since the pointer can go no further.
func (e *Engine) edgeWheel() (wheel tui.Mouse, ok bool) {
	zone := e.stage.Layout.Find(e.selected.Pane)
	if zone < 0 || !e.selected.Held {
		return wheel, false
	}
	area, m := e.stage.Layout.Tree[zone].Visible, e.selected.pointer
	wheel = tui.Mouse{Action: tui.MouseScroll, Col: min(max(m.Col, area.Col), area.Right()-1), Row: min(max(m.Row, area.Row), area.Bottom()-1)}
	switch arrived := m.Row != e.selected.pressedRow; {
	case m.Row < area.Row || m.Row == 0 && arrived:
		wheel.Button = tui.WheelUp
	case m.Row >= area.Bottom() || m.Row == e.drawing.Screen.Height-1 && arrived:
		wheel.Button = tui.WheelDown
	case m.Col < area.Col:
		wheel.Button = tui.WheelLeft
	case m.Col >= area.Right():
		wheel.Button = tui.WheelRight
	}
	return wheel, wheel.Button != tui.NoButton && !area.Empty()
}

func (e *Engine) awaitEdgeScroll() {
	if _, ok := e.edgeWheel(); ok {
		e.begin(&Job{Kind: Timer, Key: edgeScrollKey, Cmd: tui.AfterCmd{Key: edgeScrollKey, Delay: edgeScrollTime, Msg: edgeScrollDue{}}})
	}
}

// scrollAtEdge turns the wheel once. It goes on for as long as that selects more.
func (e *Engine) scrollAtEdge() tui.Cmd {
	s := &e.selected
	e.drawSelection()
	wheel, ok := e.edgeWheel()
	if !ok || s.scrolled.Anchored && s.SameText(&s.scrolled) {
		return nil
	}
	s.scrolled = s.Selection
	e.awaitEdgeScroll()
	return tui.Send(wheel)
}

// drawSelection brings the selection up to date in the middle of a message. The frame is still owed.
func (e *Engine) drawSelection() {
	e.draw(stage.Usual)
	e.stale = true
}

func (e *Engine) selectedText() string {
	if e.selected.Pane == "" || !e.selected.Shown {
		return ""
	}
	e.wantsText = true
	e.drawSelection()
	e.wantsText = false
	return e.drawing.SelectedText
}

func (e *Engine) clearSelection() {
	e.stale = e.stale || e.selected.Shown
	e.selected = selecting{}
}

// endSelection carries out a tui.SelectionCmd.
func (e *Engine) endSelection(cmd tui.SelectionCmd, scope string) {
	if cmd.Copy {
		if text := e.selectedText(); text != "" {
			e.start(tui.SetClipboard(text), scope, nil)
		}
	}
	e.clearSelection()
}
