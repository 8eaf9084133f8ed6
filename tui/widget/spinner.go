package widget

import (
	"time"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Spinner shows that work is going on. It turns while it is in the view, and otherwise runs
// no timer.
type Spinner struct {
	ID     string
	Label  string
	Frames []string      // by default, dots that go round
	Period time.Duration // of one frame; by default 100 ms

	turns  int
	hidden bool
}

type spinnerTick struct{ id string }

var spinnerDots = []string{"⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧", "⠇", "⠏"}

// ZoneID implements tui.Widget.
func (s Spinner) ZoneID() string { return s.ID }

// Subscriptions implements tui.Subscriber.
func (s Spinner) Subscriptions() []tui.Sub {
	if s.hidden {
		return nil
	}
	if s.Period <= 0 {
		s.Period = 100 * time.Millisecond
	}
	return []tui.Sub{tui.Every(s.ID, s.Period, spinnerTick{s.ID})}
}

// Handle implements tui.Widget.
func (s *Spinner) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	zone, _ := ctx.Layout().Zone(s.ID)
	s.hidden = zone.Visible.Empty()
	tick, ok := msg.(spinnerTick)
	if !ok || tick.id != s.ID {
		return nil, false
	}
	s.turns++
	return nil, true
}

// face returns the current frame and the column of the label, which is the same for every frame.
func (s Spinner) face() (frame string, labelCol int) {
	if len(s.Frames) == 0 {
		s.Frames = spinnerDots
	}
	for _, frame := range s.Frames {
		labelCol = max(labelCol, cell.Width(frame))
	}
	if s.Label != "" {
		labelCol++
	}
	return s.Frames[s.turns%len(s.Frames)], labelCol
}

// Measure implements tui.Node.
func (s Spinner) Measure(tui.Space) tui.Size {
	_, labelCol := s.face()
	return tui.Size{Width: labelCol + cell.Width(s.Label), Height: 1}
}

// Draw implements tui.Node.
func (s Spinner) Draw(c tui.Canvas) {
	c = c.PassiveZone(s.ID)
	frame, labelCol := s.face()
	c.Text(0, 0, frame, c.Theme().Accent)
	c.Text(labelCol, 0, cell.Truncate(s.Label, c.Width()-labelCol, "…"), tui.Style{})
}
