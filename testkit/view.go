package testkit

// Redraw calls View again, with no message, and draws the result. The frame stays the same unless
// View depends on more than the model, or changes it.
func (d *driver) Redraw() {
	d.engine.Stage().Invalidate()
	d.engine.Draw()
	d.drawn = true
}

// LostCursor reports whether the cursor is hidden because a node put it outside both its own
// rectangle and the screen, as a field does that fails to scroll, and where. The cursor of a node
// that is itself scrolled off is not lost.
func (d *driver) LostCursor() (col, row int, lost bool) { return d.engine.Stage().LostCursor() }
