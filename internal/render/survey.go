package render

import (
	"image"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// A survey is what a terminal has told of itself just before a frame, for which alone it holds.
type survey struct {
	asked, answered int // cursor position reports

	top    int // of the live region before any resize; negative if it was not known
	cursor image.Point
	size   image.Point
	// The lowest rows that wrap into the next, and that show text; negative if there is none.
	lastWrapped, lastText int
	wrapStart             int // the first row of the line that lastWrapped is in
	sawText               bool

	found   bool // the text of the live region has been seen
	foundAt int  // the row on which that starts; negative in the scrollback
	pulled  bool // see PullBack, after which the cursor's row in the live region is known
}

func (s *survey) done() bool { return s.asked > 0 && s.answered == s.asked }

// NeedsSurvey reports whether a resize may have moved the live region away from the cursor.
func (r *Renderer) NeedsSurvey() bool {
	return r.surface == inline && r.term.mayRewrap() && (r.row > 0 || r.col > 0 || r.term.Reflow.has(CursorLags|LosesCursor|OnceScrolled))
}

// witness is a space with a colour, since some terminals do not count a plain one as text.
var witness = grid.Pen{}.WithFg(grid.Color(tui.Blue)).Blank()

// withWitness returns s with the cursor's row filled to its end, where only a survey can tell whether the
// terminal rewraps. If it does, any narrowing then adds a row below the cursor, which pushes the cursor up.
func (r *Renderer) withWitness(s *grid.Screen) *grid.Screen {
	g, y := &r.region, 0
	if s.Cursor.Visible {
		y = s.Cursor.Row
	}
	unsure := r.term.Reflow.has(OnceScrolled) || r.term.Unfamiliar && r.mayReflow(s)
	// At the top of the screen it would only push rows out of reach.
	if !unsure || r.Top() == 0 || y < 0 || y >= s.Height || s.Rows[y][s.Width-1] != (grid.Cell{}) {
		return s
	}
	rows := append(g.witnessed.Rows[:0], s.Rows...)
	g.witnessRow = append(append(g.witnessRow[:0], s.Rows[y][:s.Width-1]...), witness)
	g.witnessed, rows[y] = *s, g.witnessRow
	g.witnessed.Rows, g.witnessed.Untouched = rows, nil
	return &g.witnessed
}

// Survey appends questions whose answers tell the next frame where a resize has put the live region,
// even one that has not been announced yet. It appends none unless [Renderer.Unanswered] is zero.
// A frame that does not wait for the answers does without them.
func (r *Renderer) Survey(dst []byte) []byte {
	if r.Unanswered() > 0 {
		return dst
	}
	r.survey = survey{asked: 2, top: -1, lastWrapped: -1}
	if r.origin.asked {
		r.survey.top = r.Top()
	}
	p := painter{buf: append(dst, AskCursor+"\x1b7"...)}
	p.position(grid.MaxSize-1, grid.MaxSize-1)
	p.put(AskCursor)
	for y := 1; y < r.height && r.term.Reflow.has(LosesCursor); y++ {
		p.position(0, y)
		p.put("\b" + AskCursor) // which leaves the row only if the one above wraps into it
		r.survey.asked++
	}
	return append(p.buf, "\x1b8"...)
}

func (r *Renderer) takeSurveyAnswer(at image.Point) (paint bool) {
	s := &r.survey
	switch s.answered++; {
	case s.answered == 1:
		s.cursor = at
	case s.answered == 2:
		s.size = at.Add(image.Pt(1, 1))
		r.stale = r.stale || s.size != r.region.size
	case at.X > 0:
		if s.lastWrapped < 0 || at.Y > s.lastWrapped+1 {
			s.wrapStart = at.Y
		}
		s.lastWrapped = at.Y
	}
	return s.done() && r.stale
}

// endSurvey forgets the answers. Those that are still to come are for [Renderer.CursorReported] to skip.
func (r *Renderer) endSurvey() {
	r.origin.unanswered += r.survey.asked - r.survey.answered
	r.origin.asked = r.origin.asked && r.survey.asked == r.survey.answered
	r.survey = survey{}
}

// realSize returns the size that the terminal is best known to have.
func (r *Renderer) realSize() image.Point {
	if r.survey.done() {
		return r.survey.size
	}
	return image.Pt(r.width, r.height)
}

// Outdated reports whether the survey has found a size other than the one that was last announced.
func (r *Renderer) Outdated() bool { return r.realSize() != image.Pt(r.width, r.height) }

// reflowSeen returns what the survey proves. A terminal that cuts its lines moves the cursor by no more
// rows than the screen has gained or lost, and to the last column if its own is gone.
func (r *Renderer) reflowSeen() Reflow {
	s, old := &r.survey, r.region.size
	moved, taller := s.cursor.Y-s.top-r.row, s.size.Y-old.Y
	// A screen that was shorter in between may have moved the cursor anywhere.
	tells := s.top >= 0 && r.region.shortest >= min(old.Y, s.size.Y)
	switch {
	case !s.done() || s.size == old:
	case r.term.Reflow.has(OnceScrolled):
		if tells && !r.movedNoRow() {
			return Rewraps
		}
	case s.size.X >= old.X:
	case tells && moved < min(taller, 0) && r.term.Reflow == 0:
		return Rewraps | PushesUp
	case tells && (moved < min(taller, 0) || moved > max(taller, 0)), r.col >= s.size.X && s.cursor.X < s.size.X-1:
		return Rewraps
	}
	return 0
}

// movedNoRow reports whether the cursor is on its old row of the screen, or on the last if that is gone.
func (r *Renderer) movedNoRow() bool {
	s := &r.survey
	return s.cursor.Y == min(s.top+r.row, s.size.Y-1)
}

// pushedNothing reports whether the cursor has stayed, though its row no longer fits. On a taller
// screen, lines from the scrollback could have pushed it back.
func (r *Renderer) pushedNothing() bool {
	s, old := &r.survey, r.region.size
	return s.done() && s.top >= 0 && s.size.X < old.X && s.size.Y <= old.Y && r.movedNoRow()
}

func (r *Renderer) mayHaveLostCursor() bool {
	now, old := r.survey.size, r.region.size
	heightAlone := now.X == old.X && now.Y != old.Y
	return r.stale && r.survey.done() && r.term.Reflow.has(LosesCursor) && !heightAlone
}

// topFromBelow returns the first row of the live region, counted from the end of what has been drawn
// and not from the cursor. It is too low if the terminal has added blank rows that it cannot tell from ours.
func (r *Renderer) topFromBelow() int {
	s, g := &r.survey, &r.region
	height, below := max(len(r.shown), 1), g.slack
	if s.top >= 0 {
		below = max(g.size.Y-s.top-height, below)
	}
	// A screen that gets shorter drops rows from the bottom, as far as the cursor.
	left := max(height+below-max(g.size.Y-s.size.Y, 0), r.row+1)
	rows := r.shown[:min(left, len(r.shown))]
	if s.sawText {
		return s.lastText + 1 - r.rowsToLastText(rows)
	}
	end, slack := s.size.Y-max(left-len(rows)-g.slack, 0), 0
	if kept := min(left-len(rows), g.slack); kept > 0 {
		full := min(kept, g.fullSlack)
		slack = (full*g.width + 2*(kept-full) + s.size.X - 1) / s.size.X
	}
	if slack > 1 && s.lastWrapped >= 0 {
		return s.wrapStart - r.rowsOf(rows)
	}
	return end - slack - r.rowsOf(rows)
}
