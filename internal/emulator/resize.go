package emulator

import (
	"image"
	"slices"

	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/grid"
)

// Resize changes the size as xterm does. Lines are cut or padded, unless the terminal
// reflows. A shorter screen loses the rows below the cursor and then scrolls, and a taller one
// takes lines back from the scrollback. The margins are reset. Resize panics at a
// size that [New] refuses.
func (t *Terminal) Resize(width, height int) {
	must(capture.CheckSize(width, height))
	t.mu.Lock()
	defer t.mu.Unlock()
	t.resize(width, height)
	t.recordSize()
}

// SetCellSize changes the pixels of a cell, as a change of font does. Images keep the
// cells that they own. It panics unless width and height are from 1 to 1024.
func (t *Terminal) SetCellSize(width, height int) {
	must(checkCellSize(width, height))
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cellSize = image.Pt(width, height)
	t.recordSize()
}

func (t *Terminal) resize(width, height int) {
	if width == t.width && height == t.height {
		return
	}
	for _, s := range []*screen{t.main, t.alt} {
		anchor := s.saved.row
		if s == t.screen {
			anchor = t.row
		}
		moved := t.resizeRows(s, width, height, anchor)
		for i := range s.graphics.direct {
			s.graphics.direct[i].at.Y += moved
		}
		if s == t.main && t.has(Reflow) && width != t.width {
			c := &s.saved
			if s == t.screen {
				c = &t.cursor
			}
			c.row = clamp(c.row+moved, 0, height-1)
			t.rewrap(width, c)
			s.saved.fit(0, 0, width, height)
			continue
		}
		s.saved.fit(moved, width-t.width, width, height)
		if s == t.screen {
			t.fit(moved, width-t.width, width, height)
		}
	}
	if width != t.width {
		t.scrollback.fit(width)
		for _, l := range slices.Concat(t.main.lines, t.alt.lines, t.scrollback.ring) {
			l.resize(width)
		}
	}
	t.width, t.height, t.origin, t.last = width, height, false, printedNothing
	t.tabs = resizeTabs(t.tabs, width)
	t.resetMargins()
	t.dropLostPlacements(t.main)
	t.dropLostPlacements(t.alt)
	if t.held != nil {
		t.held = resized(*t.held, width, height)
		t.heldGraphics.unplace(true, func(p *placed) bool { return p.bounds().Min.Y >= height })
	}
}

// resizeRows keeps the row anchor on the screen, and returns how far down it moved.
func (t *Terminal) resizeRows(s *screen, width, height, anchor int) (moved int) {
	if height < t.height {
		lost := max(anchor+1-height, 0)
		if s == t.main {
			for _, l := range s.lines[:lost] {
				t.scrollback.push(l, t.scrollbackLimit)
			}
		}
		s.lines = slices.Clone(s.lines[lost : lost+height])
		s.lines[height-1].wrap = grid.Wrap{} // what it ran on into is gone
		return -lost
	}
	if s == t.main && height > t.height {
		s.lines = append(t.scrollback.take(height-t.height), s.lines...)
		moved = len(s.lines) - t.height
	}
	for len(s.lines) < height {
		s.lines = append(s.lines, newLine(width))
	}
	return moved
}

// fit follows a resize that moved the cursor's line down, and made it wider.
func (c *cursor) fit(down, wider, width, height int) {
	if c.pendingWrap && wider != 0 {
		c.col, c.pendingWrap = c.col+1, false
	}
	c.col, c.row = min(c.col, width-1), clamp(c.row+down, 0, height-1)
}

// resized returns a snapshot cut or padded to a size.
func resized(s grid.Screen, width, height int) *grid.Screen {
	rows := grid.NewRows(width, height)
	wraps := make([]grid.Wrap, height)
	for i, old := range s.Rows[:min(s.Height, height)] {
		wraps[i] = s.WrapOf(i).Crop(0, width)
		copy(rows[i], old)
		if last := &rows[i][width-1]; last.IsWide() {
			*last = last.Pen().Blank()
		}
	}
	s.Width, s.Height, s.Rows, s.Wraps = width, height, rows, wraps
	s.Cursor.Col, s.Cursor.Row = min(s.Cursor.Col, width-1), min(s.Cursor.Row, height-1)
	return &s
}
