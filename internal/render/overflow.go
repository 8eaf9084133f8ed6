package render

import "image"

// This file is for a live region whose first rows a resize has pushed into the scrollback. They cannot
// be erased there, but kitty and tmux have ways to bring them back.

// Overflows reports whether a resize has made the live region taller than the screen.
func (r *Renderer) Overflows() bool {
	rewraps := r.reflowSeen() != 0 || r.reflow() != 0 && !r.reflow().has(OnceScrolled)
	return r.surface == inline && r.stale && rewraps && r.rowsOf(r.shown) > r.realSize().Y
}

// PullBack brings back the rows that [Renderer.SawText] has found in the scrollback, for the next frame to erase.
//
// pull must send move to the terminal, and then do as tmux's resize-pane -T does: drop the rows below the
// cursor, and take as many from the scrollback. If the size is no longer the given one, it must report false instead.
func (r *Renderer) PullBack(pull func(move []byte, size image.Point) bool) {
	s := &r.survey
	if !s.found || s.foundAt >= 0 || s.size.Y < 2 {
		return
	}
	pulled := true
	for rows := -s.foundAt; rows > 0 && pulled; rows -= s.size.Y - 1 {
		var p painter
		p.position(0, max(s.size.Y-1-rows, 0))
		pulled = pull(p.buf, s.size)
	}
	s.pulled, r.row = true, 0
	if pulled {
		r.row = s.size.Y - 1
	}
}

// unscroll has kitty bring back what a live region of some rows has lost at the top of the screen.
func (r *Renderer) unscroll(rows int) {
	height := r.realSize().Y
	for lost := rows - height; lost > 0; lost -= height {
		r.put("\x1b[")
		r.number(min(lost, height))
		r.put("+T")
	}
}
