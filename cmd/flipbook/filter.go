package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/kitty"
)

// A filter passes the part of a recording that draws, and undoes at the end what that has set.
// The rest would outlast the replay: answers to queries and mouse reports would be typed at the
// prompt, and the clipboard, palette, title, scrollback and window would be changed.
type filter struct {
	width   int  // of our terminal, or 0
	largest size // that the recording has marked

	parser ansi.Parser
	out    []byte

	altMode                     int // the one that is showing the alternate screen, or 0
	drawn, origin, tabs, inLine bool
	uploading                   bool // more chunks of a kitty image are due
}

// drawingFinals holds the final bytes of the CSI sequences that draw, by prefix and intermediate.
var drawingFinals = map[[2]byte]string{
	{0, 0}:    "@ABCDEFGHIJKLMPSXZ^`abdefgmrsu",
	{'?', 0}:  "JKW",
	{0, ' '}:  "@Aq",
	{0, '!'}:  "p",
	{0, '$'}:  "vxz",
	{0, '\''}: "}~",
}

var (
	altModes     = []int{47, 1047, 1049}
	drawingModes = slices.Concat(altModes, []int{5, 6, 7, 25, 45, 69, 1048, 2026})
)

// pass returns what to write for data. It is valid until the next call.
func (f *filter) pass(data []byte) []byte {
	f.out = f.out[:0]
	p := &f.parser
	for s := ansi.View(data); s != ""; {
		kind, n := p.Next(s)
		s = s[n:]
		switch kind {
		case ansi.Text:
			f.write(grid.StripControls(p.Data)) // some terminals obey C1 controls even as UTF-8
			f.inLine = true
		case ansi.Control:
			f.control(p.Final)
		case ansi.Escape:
			f.escape(p.Intermediate, p.Final)
		case ansi.CSI:
			f.csi(p)
		case ansi.OSC:
			if strings.HasPrefix(p.Data, "8;") {
				f.write("\x1b]", grid.StripControls(p.Data), "\x1b\\")
			}
		case ansi.DCS:
			if ansi.IsSixel(p.Data) {
				f.write("\x1bP", grid.StripControls(p.Data), "\x1b\\")
				f.inLine = true
			}
		case ansi.APC:
			f.graphics(p.Data)
		}
	}
	f.drawn = f.drawn || len(f.out) > 0
	return f.out
}

// graphics passes a command of kitty's protocol in silence, unless it names a file or shared memory,
// which our terminal would read and perhaps delete.
func (f *filter) graphics(data string) {
	c, payload, ok := kitty.Parse(data)
	chunk, err := kitty.AppendPayload(nil, payload)
	if !ok || err != nil || !c.Inline() || c.Action == 'q' {
		return
	}
	c.Quiet = kitty.Silent
	f.out = c.Append(f.out, chunk)
	f.uploading, f.inLine = c.More != 0, f.inLine || c.Action == 'T' || c.Action == 'p'
}

func (f *filter) write(parts ...string) {
	for _, part := range parts {
		f.out = append(f.out, part...)
	}
}

func (f *filter) control(b byte) {
	afterReturn := len(f.out) > 0 && f.out[len(f.out)-1] == '\r'
	switch {
	case b == '\n' && !afterReturn:
		f.write("\x1bD") // a line feed to which the terminal's driver adds no CR
	case b >= '\a' && b <= 0x0f:
		f.out = append(f.out, b)
		f.inLine = f.inLine && b != '\n'
	}
}

func (f *filter) escape(intermediate, final byte) {
	switch {
	case intermediate == 0 && final == 'c':
		f.undo()
		f.write("\x1b[H\x1b[2J")
		f.inLine = false
	case intermediate == 0 && strings.IndexByte("6789DEHMNOno", final) >= 0:
		f.out = append(f.out, 0x1b, final)
		f.tabs = f.tabs || final == 'H'
	case strings.IndexByte("#()*+", intermediate) >= 0:
		f.out = append(f.out, 0x1b, intermediate, final)
	}
}

func (f *filter) csi(p *ansi.Parser) {
	const insertMode, eraseScrollback = 4, 3
	form, first := [2]byte{p.Prefix, p.Intermediate}, p.Params.At(0)
	plain, setsMode := form == [2]byte{}, p.Final == 'h' || p.Final == 'l'
	switch {
	case form == [2]byte{'?', 0} && setsMode:
		for i := range p.Params.Len() {
			f.privateMode(p.Params.At(i), p.Final)
		}
	case plain && p.Final == 't' && first == capture.MarkCells:
		f.largest = size{max(f.largest.width, p.Params.At(2)), max(f.largest.height, p.Params.At(1))}
	case p.Final == 'J' && first == eraseScrollback:
	case plain && setsMode && first == insertMode && p.Params.Len() == 1,
		plain && p.Final == 'T' && p.Params.Len() <= 1, // with more it tracks the mouse
		strings.IndexByte(drawingFinals[form], p.Final) >= 0:
		f.out = p.AppendCSI(f.out)
		f.tabs = f.tabs || p.Final == 'g'
	}
}

func (f *filter) privateMode(mode int, final byte) {
	switch {
	case mode == 3: // 132 columns, of which only the side effects are kept
		f.write("\x1b[r\x1b[H\x1b[2J")
	case mode == 6:
		f.origin = f.origin || final == 'h'
	case slices.Contains(altModes, mode) && final == 'h':
		f.altMode = mode
	case slices.Contains(altModes, mode):
		f.altMode, f.inLine = 0, false
	}
	if slices.Contains(drawingModes, mode) {
		f.out = fmt.Appendf(f.out, "\x1b[?%d%c", mode, final)
	}
}

// undo resets whatever pass may have set. Not every terminal has a soft reset to do it.
func (f *filter) undo() {
	if f.uploading {
		f.graphics("Gm=0")
	}
	if f.altMode != 0 {
		f.privateMode(f.altMode, 'l')
	}
	if f.origin { // leaving it homes the cursor, so go where nothing is overwritten
		f.write("\x1b[?6l\x1b[r\x1b[9999H")
	}
	f.write("\x1b7\x1b[?69l\x1b[r")
	if f.tabs {
		f.write("\x1b[3g")
		for col := 8; col < f.width; col += 8 {
			f.out = fmt.Appendf(f.out, "\x1b[%dG\x1bH", col+1)
		}
	}
	f.write("\x1b8\x1b[m\x1b]8;;\x1b\\\x1b(B\x1b)B\x1b*B\x1b+B\x0f\x1b[4l\x1b[0 q\x1b[?5;45;2026l\x1b[?7;25h")
	f.inLine = f.inLine || f.origin
	f.origin, f.tabs = false, false
}

// finish returns what leaves the terminal ready for a prompt.
func (f *filter) finish() []byte {
	if f.out = f.out[:0]; !f.drawn {
		return nil
	}
	if f.undo(); f.inLine {
		f.write("\r\n")
	}
	return f.out
}
