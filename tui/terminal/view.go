package terminal

import (
	"fmt"
	"iter"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

// A place is where the user has scrolled back to. The zero place follows the program's screen.
type place struct {
	held      bool
	line, row int // the number of a line as it was written, and one of its rows
}

// A span is the rows of the view's frame that one line takes.
type span struct{ from, to int }

// look takes a snapshot of the terminal. The scrollback costs its size, so it is taken only to be read.
func (p *Pane) look() {
	p.view = p.program.Terminal.View(p.place.held || p.selected)
	if p.top() == p.view.Above {
		p.place = place{}
	}
}

func (p Pane) textZone() string { return p.ID + ".text" }

func (p Pane) screen() *grid.Screen { return grid.Snapshot(p.view.Frame).Screen() }

func (p Pane) height() int { return p.view.Frame.Height() - p.view.Above }

// lines yields the lines of the view, with their numbers.
func (p Pane) lines() iter.Seq2[int, span] {
	return func(yield func(int, span) bool) {
		s, number, from := p.screen(), p.view.FirstLine, 0
		for row := range s.Height {
			if s.WrapOf(row).Wraps() && row < s.Height-1 {
				continue
			}
			if !yield(number, span{from, row + 1}) {
				return
			}
			number, from = number+1, row+1
		}
	}
}

// top returns the row of the view's frame that is at the top of the pane.
func (p Pane) top() int {
	if !p.place.held {
		return p.view.Above
	}
	for number, rows := range p.lines() {
		switch {
		case number > p.place.line: // it has left the scrollback
			return 0
		case number == p.place.line:
			return min(rows.from+p.place.row, rows.to-1, p.view.Above)
		}
	}
	return p.view.Above
}

func (p *Pane) scroll(by int) {
	if !p.place.held { // or else the view has the scrollback already
		p.view = p.program.Terminal.View(true)
	}
	top := min(max(p.top()+by, 0), p.view.Above)
	for number, rows := range p.lines() {
		if top < rows.to {
			p.place = place{top < p.view.Above, number, top - rows.from}
			return
		}
	}
}

// rows returns some of the view's frame, without copying it.
func (p Pane) rows(from, to int) tui.Frame {
	s := *p.screen()
	s.Height, s.Rows, s.Wraps = to-from, s.Rows[from:to], s.Wraps[min(from, len(s.Wraps)):min(to, len(s.Wraps))]
	if s.Cursor.Row -= from; s.Cursor.Row < 0 || s.Cursor.Row >= s.Height || !p.running {
		s.Cursor = grid.Cursor{}
	}
	return tui.Frame(grid.Freeze(&s))
}

// Measure implements [tui.Node]. A pane takes what room there is, and asks for 80×24.
func (p Pane) Measure(space tui.Space) tui.Size {
	return tui.Size{Width: min(space.Width, 80), Height: min(space.Height, 24), FillWidth: true, FillHeight: true}
}

var link = stage.Link.(interface{ MarkFocus(tui.Canvas) })

// Draw implements [tui.Node].
func (p Pane) Draw(c tui.Canvas) {
	// The bindings differ in each state, so a pane that is put in place of another is sent a Layout, and starts.
	switch {
	case p.running:
		c = c.Bind(runningKeys...).FocusZone(p.ID, p.focused)
		c.MarkTextInput()
		c.MarkSecret() // nothing tells when a program, perhaps on another machine, is reading a password
	case p.program != nil:
		c = c.Bind(scrollKeys).FocusZone(p.ID, p.focused)
	case len(p.Command) > 0:
		c = c.Bind(tui.OnAction(nil, leave)).FocusZone(p.ID, p.focused)
	default:
		c = c.FocusZone(p.ID, p.focused)
	}
	switch {
	case p.err != nil:
		c.WithStyle(c.Theme().Error).Draw(c.Bounds(), tui.Text(p.err.Error()).Wrap())
	case p.programHasMouse():
		p.drawRows(c.Zone(p.textZone())) // so that the zones do not depend on the output, which a trace lacks
	case p.program != nil:
		c.Draw(c.Bounds(), tui.Selectable(p.textZone(), tui.Draw(p.drawRows)).Parts(p.line()))
	}
	if p.place.held {
		label := fmt.Sprintf(" %d/%d ", p.view.Above-p.top(), p.view.Above)
		c.Text(c.Width()-len(label), 0, label, c.Theme().InactiveSelection)
	} else if p.focused && !p.running { // there is no cursor to show the focus
		link.MarkFocus(c)
	}
}

func (p Pane) drawRows(c tui.Canvas) {
	top := p.top()
	bottom := top + p.height()
	if !c.Selecting() {
		c.Draw(c.Bounds(), tui.Screen(p.rows(top, bottom)))
		return
	}
	for number, rows := range p.lines() {
		if rows.to > top && rows.from < bottom {
			area := tui.Rect{Row: rows.from - top, Width: c.Width(), Height: rows.to - rows.from}
			c.Draw(area, tui.SelectablePart(number, tui.Screen(p.rows(rows.from, rows.to))))
		}
	}
}

// line returns the function that builds a line for copying.
func (p Pane) line() func(number int) tui.Node {
	var spans []span
	return func(number int) tui.Node {
		if spans == nil {
			for _, rows := range p.lines() {
				spans = append(spans, rows)
			}
		}
		if i := number - p.view.FirstLine; i >= 0 && i < len(spans) {
			return tui.Screen(p.rows(spans[i].from, spans[i].to))
		}
		return nil
	}
}
