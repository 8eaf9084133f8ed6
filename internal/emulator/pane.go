package emulator

import (
	"slices"

	"github.com/flipbook/flipbook/tui/cell"
)

// A View is what a pane shows of a terminal at one moment.
type View struct {
	Frame cell.Frame // the screen, below Above rows of the scrollback
	Above int
	// FirstLine numbers the line, as it was written, that the frame's first row belongs to. A line
	// keeps its number as it scrolls and wraps anew.
	FirstLine int
	Modes     Modes
}

// View returns the screen as [Terminal.Frame] does, or else as [Terminal.PartialFrame] does with the
// scrollback above it. The alternate screen has none.
func (t *Terminal) View(withScrollback bool) View {
	t.mu.Lock()
	defer t.mu.Unlock()
	v := View{FirstLine: t.scrollback.lost, Modes: t.currentModes()}
	if !withScrollback || t.screen != t.main {
		v.Frame = t.frame()
		v.FirstLine += countEnds(t.scrollback.ring...)
		return v
	}
	v.Above = len(t.scrollback.ring)
	s := t.snapshotOf(slices.Concat(t.scrollback.all(), t.lines))
	s.Title, s.Cursor = t.title, t.cursorBelow(v.Above)
	v.Frame = frameOf(t.graphics.compose(s, -v.Above))
	return v
}

// Alerts are what a program has asked of the world outside its screen.
type Alerts struct {
	Bell          bool
	Copied        bool
	Clipboard     string // if Copied
	Notifications []string
}

// TakeAlerts returns those since the last call, and forgets them.
func (t *Terminal) TakeAlerts() Alerts {
	t.mu.Lock()
	defer t.mu.Unlock()
	alerts := Alerts{t.bells > 0, t.copied, t.clipboard, t.notifications}
	t.bells, t.copied, t.clipboard, t.notifications = 0, false, "", nil
	return alerts
}

// EndUpdate ends a synchronized update, as a terminal does that tires of waiting.
func (t *Terminal) EndUpdate() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.held, t.heldGraphics = nil, graphics{}
}

// SetBackground changes what [Background] sets.
func (t *Terminal) SetBackground(color cell.Color) {
	t.mu.Lock()
	defer t.mu.Unlock()
	Background(color)(&t.config)
}
