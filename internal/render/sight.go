package render

import (
	"image"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
)

// This file finds the live region by its text, which tmux's command can show.

// Doubts reports whether the survey leaves two places for the live region, or puts it in the scrollback.
// [Renderer.SawText] settles that. Without it the lower is taken, which may leave old rows but erases nothing else.
func (r *Renderer) Doubts() bool {
	s := &r.survey
	top := s.cursor.Y - r.rowsAboveCursor()
	return r.stale && s.done() && r.term.Reflow.has(LosesCursor) && (top < 0 || r.topFromBelow() != top)
}

// Unsettled reports whether a frame would have to guess, since tmux's command has not ended the doubts.
func (r *Renderer) Unsettled() bool { return r.Doubts() && r.mayHaveLostCursor() && !r.survey.sawText }

// SawText takes what has been seen of the terminal by other means, after the survey: the text of the
// last rows of the scrollback and of all the screen's, the cursor's row and the size.
func (r *Renderer) SawText(rows []string, cursorRow int, size image.Point) {
	history := max(len(rows)-size.Y, 0)
	for len(rows) > history && squeeze(rows[len(rows)-1]) == "" {
		rows = rows[:len(rows)-1]
	}
	s := &r.survey
	s.sawText, s.lastText, s.cursor.Y, s.size = true, len(rows)-history-1, cursorRow, size
	// Nothing follows the live region, though it may have lost its end to a shorter screen.
	at := r.startIn(rows)
	if at < 0 && r.topFromBelow() < 0 { // a frame that the resize overtook has spoilt what is on the screen
		at = r.startIn(rows[:history])
	}
	s.found, s.foundAt = at >= 0, at-history
}

// startIn returns the first of rows from which their text is that of the live region or its start, or -1.
func (r *Renderer) startIn(rows []string) (at int) {
	var cells []byte
	for _, c := range slices.Concat(r.shown...) {
		if !c.IsTail() && !c.IsImage() {
			cells = r.refs.AppendText(cells, c)
		}
	}
	at, whole, text := -1, squeeze(string(cells)), ""
	for y, first := len(rows)-1, max(len(rows)-r.rowsOf(r.shown), 0); y >= first; y-- {
		if row := squeeze(rows[y]); row != "" {
			if text = row + text; strings.HasPrefix(whole, text) {
				at = y
			}
		}
	}
	return at
}

// squeeze removes spaces, which a terminal does not report faithfully.
func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// rowsToLastText returns at least how many rows there are down to the last that shows any text of rows.
func (r *Renderer) rowsToLastText(rows [][]grid.Cell) (n int) {
	above := 0
	for _, row := range rows {
		text := min(len(row), r.region.width)
		for clipped := r.clipped(row); text > 0 && !clipped && row[text-1].IsBlank(); {
			text--
		}
		if text > 0 {
			n = above + 1 + r.wraps(row[:text])
		}
		above += 1 + r.wraps(row[:max(text, len(r.line(row)))])
	}
	return n
}
