package input

import (
	"fmt"
	"unicode/utf8"

	"github.com/flipbook/flipbook/tui"
)

// The bits of a mouse report's first number. The others name the button.
const (
	mouseModShift = 2 // Shift, Alt and Ctrl, in the order of tui.Mod
	mouseMods     = tui.Shift | tui.Alt | tui.Ctrl
	mouseMotion   = 32
)

// x10Offset is added to each number of an X10 report to make a byte of it.
const x10Offset = 32

var buttonCodes = [...]int{
	tui.LeftButton: 0, tui.MiddleButton: 1, tui.RightButton: 2, tui.NoButton: 3,
	tui.WheelUp: 64, tui.WheelDown: 65, tui.WheelLeft: 66, tui.WheelRight: 67,
	tui.BackButton: 128, tui.ForwardButton: 129,
}

// mouse decodes a report, in which x and y count from 1.
func mouse(code, x, y int, released bool) (tui.Mouse, bool) {
	m := tui.Mouse{Mod: tui.Mod(code>>mouseModShift) & mouseMods, Col: max(x-1, 0), Row: max(y-1, 0)}
	known := false
	for button, c := range buttonCodes {
		if c == code&^(int(mouseMods)<<mouseModShift|mouseMotion) {
			m.Button, known = tui.MouseButton(button), true
		}
	}
	switch {
	case m.Button >= tui.WheelUp && m.Button <= tui.WheelRight:
		m.Action = tui.MouseScroll
		known = !released // xterm follows a sideways tick with a release
	case code&mouseMotion != 0 && m.Button == tui.NoButton:
		m.Action = tui.MouseMove
	case code&mouseMotion != 0:
		m.Action = tui.MouseDrag
	case released || m.Button == tui.NoButton:
		m.Action = tui.MouseRelease
	}
	return m, known
}

// x10Column returns the number for the column of an X10 report, and its length. In mode 1005 it
// is UTF-8, and the row that follows it would otherwise be typed.
func x10Column(seq []byte) (x, size int) {
	if r, size := utf8.DecodeRune(seq[4:]); size == 2 {
		return int(r), size
	}
	return int(seq[4]), 1
}

func isWholeX10(seq []byte) bool {
	if len(seq) < 6 {
		return false
	}
	_, size := x10Column(seq)
	return len(seq) == 5+size
}

func x10Mouse(seq []byte) tui.Msg {
	column, size := x10Column(seq)
	code, x, y := int(seq[3])-x10Offset, column-x10Offset, int(seq[4+size])-x10Offset
	if m, ok := mouse(code, x, y, false); ok && x > 0 && y > 0 {
		return m
	}
	return unknown(seq)
}

// encodeMouse returns the report for m, or the reason that there is none.
func encodeMouse(m tui.Mouse, modes Modes) (report []byte, whyNot string) {
	needs := TrackClicks
	switch m.Action {
	case tui.MousePress:
		needs = TrackPresses
	case tui.MouseDrag:
		needs = TrackDrags
	case tui.MouseMove:
		needs = TrackMotion
	}
	switch {
	case modes.Mouse == TrackNothing:
		return nil, "mouse reporting is off"
	case modes.Mouse < needs:
		return nil, fmt.Sprintf("the mouse mode in force does not report a %v", m.Action)
	case int(m.Button) >= len(buttonCodes) || m.Col < 0 || m.Row < 0:
		return nil, "no mouse reports such a button or position"
	}
	code, final := buttonCodes[m.Button], 'M'
	switch {
	case m.Action == tui.MouseRelease && modes.SGRMouse:
		final = 'm'
	case m.Action == tui.MouseRelease:
		code = buttonCodes[tui.NoButton]
	case needs >= TrackDrags:
		code |= mouseMotion
	}
	if modes.Mouse != TrackPresses {
		code |= int(m.Mod&mouseMods) << mouseModShift
	}
	if modes.SGRMouse {
		return fmt.Appendf(nil, "\x1b[<%d;%d;%d%c", code, m.Col+1, m.Row+1, final), ""
	}
	if max(m.Col, m.Row)+1+x10Offset > 0xff {
		return nil, "without SGR mouse reports, positions end at 222"
	}
	return []byte{esc, '[', 'M', byte(code + x10Offset), byte(m.Col + 1 + x10Offset), byte(m.Row + 1 + x10Offset)}, ""
}
