// Package render turns screens into the bytes that make a terminal show them.
//
// It writes only what its [Terminal] understands or ignores, and consults nothing ambient,
// so the same screens always give the same bytes.
package render

import (
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// A Renderer keeps a copy of what one terminal shows, and writes the difference. Every
// byte that it returns must reach the terminal, in order. It is not safe for concurrent use.
type Renderer struct {
	painter
	height int // of the terminal

	shown   [][]grid.Cell // the whole screen, or the live region in inline mode
	blank   []bool        // the rows of shown that are known to be blank between frames
	changed []bool        // by row, for the frame being painted
	matched []bool        // scratch for findShift
	stale   bool          // the terminal no longer shows shown

	rescuer *Renderer // scratch for AppendRescue

	mainWidth  int  // of the terminal, when the full screen was entered
	lostCursor bool // the main screen has reflowed since; see LosesCursor

	surface surface
	modes   modes
	origin  origin
	region  region
	survey  survey
	images  images
	printed []byte // lines that wait to go above the live region
	wrapped int    // how many more rows than lines they take

	printedLast bool // lines have been printed since the full screen was last entered
	damaged     bool // see Repaint
}

// surface is where a Renderer draws.
type surface uint8

const (
	away surface = iota // the terminal is as it was found
	fullScreen
	inline
)

const (
	beginSync = "\x1b[?2026h"
	endSync   = "\x1b[?2026l"
)

// New returns a Renderer for a terminal of the given size that is as a shell leaves it.
func New(term Terminal, width, height int) *Renderer {
	return &Renderer{painter: painter{term: term, width: width}, height: height}
}

// Resize records that the terminal was resized, so that the next frame is painted in full.
// That holds for the same size too: it may have been smaller in between.
func (r *Renderer) Resize(width, height int) {
	r.width, r.height, r.stale = width, height, true
	r.region.shortest = min(r.region.shortest, height)
	r.endSurvey()
}

// Frame appends to dst the bytes that make the terminal show s in the given modes, taking
// the terminal over if need be. It appends nothing if nothing changed, and keeps no
// reference to the cells of s.
//
// The screen is as wide as the terminal. It is also as tall, or in inline mode no taller.
func (r *Renderer) Frame(dst []byte, s *grid.Screen, m tui.Modes) []byte {
	return r.frame(dst, s, m, true)
}

// LastFrame is [Renderer.Frame] for an app that has ended. It turns on nothing that makes the
// terminal send input, and does not enter the full screen only to leave it.
func (r *Renderer) LastFrame(dst []byte, s *grid.Screen, m tui.Modes) []byte {
	if !m.Inline && r.surface == away {
		return dst
	}
	m.Mouse = tui.MouseOff
	return r.frame(dst, s, m, false)
}

func (r *Renderer) frame(dst []byte, s *grid.Screen, m tui.Modes, input bool) []byte {
	r.buf = append(dst, beginSync...)
	start := len(r.buf)

	if r.damaged {
		r.repair()
	}
	r.setInput(input)
	r.adopt(&s.Refs)
	r.chooseProtocol()
	if r.stale {
		r.releaseImages(false)
		r.images.tmux.redrawing = true
	}
	if m.Inline {
		r.prepareInline(s)
		r.locate(s, m.Mouse, input)
	} else {
		r.prepareFullScreen(s)
	}
	if input && r.term.KittyKeyboard {
		r.setKeyboard(true)
	}
	if m.Mouse != r.modes.mouse || m.Title != r.modes.title {
		r.setMouse(m.Mouse)
		r.setTitle(m.Title)
	}
	if m.Inline && input {
		r.paint(r.withWitness(s))
		r.prepareForReflow()
	} else {
		r.paint(s)
	}
	r.placeCursor(s)

	if len(r.buf) == start {
		return r.take()[:len(dst)]
	}
	r.put(endSync)
	return r.take()
}

// adopt moves to the table of refs. IDs from another table mean nothing in this one, so
// the cells that hold them are forgotten.
func (r *Renderer) adopt(refs *grid.Refs) {
	if !r.refs.SameTable(refs) {
		r.keepImages(refs)
		for _, row := range r.shown {
			for i, c := range row {
				if c.IsCluster() || c.Pen().Link() != 0 {
					row[i] = unknown
				}
			}
		}
	}
	r.refs = *refs
}

func (r *Renderer) prepareFullScreen(s *grid.Screen) {
	if len(r.printed) > MaxHeldBytes {
		r.leaveSurface(false)
	}
	r.enter(fullScreen)
	if r.stale || s.Width != r.width || s.Height != len(r.shown) {
		r.releaseImages(false)
		r.width, r.stale = s.Width, false
		r.setPen(grid.Pen{})
		r.put("\x1b[H\x1b[2J")
		r.col, r.row = 0, 0
		r.shown = r.shown[:0]
		r.extend(s.Height)
	}
}

// extend adds blank rows to shown until it has height rows, reusing earlier ones.
func (r *Renderer) extend(height int) {
	from := len(r.shown)
	r.shown = slices.Grow(r.shown, height-from)[:height]
	r.blank = slices.Grow(r.blank[:from], height-from)[:height]
	for y := from; y < height; y++ {
		r.blank[y] = true
		if len(r.shown[y]) == r.width {
			clear(r.shown[y])
		} else {
			r.shown[y] = make([]grid.Cell, r.width)
		}
	}
}

// paint brings the rows of the terminal up to date with s.
func (r *Renderer) paint(s *grid.Screen) {
	s = r.images.protocol.prepare(s)
	r.changed = r.changed[:0]
	count := 0
	for y, row := range s.Rows {
		stillBlank := r.blank[y] && s.IsUntouched(y)
		r.blank[y] = s.IsUntouched(y)
		differs := !stillBlank && !grid.RowsEqual(row, r.shown[y])
		r.changed = append(r.changed, differs)
		if differs {
			count++
		}
	}
	if count == 0 && !r.images.waiting {
		return
	}
	if count > 1 {
		r.showCursor(false) // it would be seen to jump where output is not synchronized
		if !r.showsImages() {
			r.scroll(s)
		}
	}
	// A terminal can be narrower than it is known to be. A row that wrapped then would
	// shift the live region, whose place is known only relative to the cursor.
	r.clip = r.surface == inline
	for y, row := range s.Rows {
		if r.changed[y] && r.surface == inline {
			r.fitLine(y, row)
		}
		if r.changed[y] && s.Refs.HasImages() {
			r.paintAroundImages(y, row)
		} else if r.changed[y] {
			r.paintRow(y, row, r.shown[y])
			copy(r.shown[y], row)
		}
	}
	r.images.protocol.paint(s)
	r.clip = false
	r.setWrap(true)
	if r.surface == inline || r.pen.Link() != 0 {
		r.setPen(grid.Pen{})
	}
}

func (r *Renderer) placeCursor(s *grid.Screen) {
	c := s.Cursor
	visible := c.Visible && c.Col >= 0 && c.Col < s.Width && c.Row >= 0 && c.Row < s.Height
	if visible {
		r.moveTo(c.Col, c.Row)
		r.setShape(c.Shape)
	}
	r.showCursor(visible)
	if !visible && r.surface == inline {
		// However a terminal rewraps the region on a resize, it keeps the cursor with its cell.
		r.moveTo(0, 0)
	}
}
