package render

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
)

// withinLine ends the sequences that move along a line or erase it.
const withinLine = "CDGK"

// PrintStray queues text that was written for a shell's screen, as [Renderer.Println] does rows.
// Styles, tabs and what rewrites a line are kept, and every other control or sequence is dropped.
// The terminal wraps long lines. The last line is ended if it was not.
func (r *Renderer) PrintStray(text []byte) {
	p := painter{term: r.term, buf: r.printed}
	var pen grid.Pen
	for line := range bytes.Lines(text) {
		var parser ansi.Parser // so that a sequence which is never ended takes only its line
		for rest := ansi.View(line); rest != ""; {
			kind, n := parser.Next(rest)
			rest = rest[n:]
			switch {
			case kind == ansi.Text:
				p.setPen(pen)
				p.put(grid.StripControls(parser.Data))
			case kind == ansi.Control && (parser.Final == '\t' || parser.Final == '\r' || parser.Final == '\b'):
				p.buf = append(p.buf, parser.Final)
			case kind == ansi.CSI && parser.Prefix|parser.Intermediate == 0 && strings.IndexByte(withinLine, parser.Final) >= 0:
				p.setPen(grid.Pen{})
				p.buf = fmt.Appendf(p.buf, "\x1b[%d%c", parser.Params.At(0), parser.Final)
			case kind == ansi.CSI && parser.IsSGR():
				pen = ansi.ApplySGR(pen, &parser.Params)
			}
		}
		p.setPen(grid.Pen{})
		p.put("\r\n")
	}
	r.printed = p.buf
	r.origin.asked = false // the number of rows is not known
}

// Repaint makes the next frame undo what another program may have done to the terminal, and paint everything.
func (r *Renderer) Repaint() { r.damaged = r.surface != away }

func (r *Renderer) repair() {
	r.put(stringEnd + plainText + "\x1b[?25l")
	r.pen, r.sent, r.modes.cursorHidden, r.damaged = grid.Pen{}, grid.Pen{}, true, false
	switch r.surface {
	case fullScreen:
		r.put("\x1b[r\x1b[?1049l\x1b[?1049h") // entering twice would save the cursor over the shell's
	case inline:
		r.put(mainScreen)
		r.returnToOrigin()
	}
	r.buf = r.PlainInput(r.buf) // so that the frame turns each mode on again
	r.stale = true
}

// returnToOrigin goes to where the terminal said that the live region was, since the cursor may now be
// anywhere. An answer from before a print will not do: the damage may have moved those lines to that place.
func (r *Renderer) returnToOrigin() {
	if o := r.origin; !o.asked || o.unanswered > 0 || o.moved > 0 || r.stale {
		return
	}
	r.put("\x1b[r")
	r.csi(r.Top()+1, 'H')
	r.col, r.row, r.shown, r.origin.asked = 0, 0, r.shown[:0], false
}

// AppendRescue appends the least that makes the terminal fit for a shell, for use if the process
// dies, perhaps in the middle of a frame. It does not affect later frames.
func (r *Renderer) AppendRescue(dst []byte) []byte {
	if r.surface == away {
		return dst
	}
	// A renderer that has the same modes, but no rows, pictures or held lines.
	if r.rescuer == nil {
		r.rescuer = new(Renderer)
	}
	bare := r.rescuer
	*bare = Renderer{painter: painter{term: r.term, buf: dst}, modes: r.modes}
	bare.put("\x18" + endSync + "\x1b[m\x1b[?7h")
	bare.setKeyboard(false)
	if r.surface == fullScreen {
		bare.put("\x1b[?1049h" + leaveFullScreen) // entering first is for a frame that was never written
		return bare.Leave(bare.buf)
	}
	for range len(r.shown) - r.row {
		bare.put("\r\n")
	}
	if r.region.slack > 0 {
		bare.put("\x1b[J")
	}
	return bare.Leave(bare.buf)
}
