package render

import (
	"bytes"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
)

// PrintStray queues text that was written for a shell's screen, as [Renderer.Println] does rows.
// Styles, tabs and carriage returns are kept, and every other control or sequence is dropped.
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
			case kind == ansi.Control && (parser.Final == '\t' || parser.Final == '\r'):
				p.buf = append(p.buf, parser.Final)
			case kind == ansi.CSI && parser.Final == 'm' && parser.Prefix == 0 && parser.Intermediate == 0:
				pen = ansi.ApplySGR(pen, &parser.Params)
			}
		}
		p.setPen(grid.Pen{})
		p.put("\r\n")
	}
	r.printed = p.buf
	r.origin.asked = false // the number of rows is not known
}

// Repaint appends what undoes the styles and modes that other text may have set, and makes the
// next frame paint everything.
func (r *Renderer) Repaint(dst []byte) []byte {
	if r.surface == away {
		return dst
	}
	dst = append(dst, "\x18\x1b[m\x1b(B\x0f\x1b[4l\x1b[?7h\x1b[?25l"...)
	if r.surface == fullScreen {
		dst = append(dst, "\x1b[r"...) // which moves the cursor, so an inline view would lose its place
	}
	r.stale, r.modes.cursorHidden = true, true
	r.pen, r.sent = grid.Pen{}, grid.Pen{}
	return dst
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
