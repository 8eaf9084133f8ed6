package vt

import (
	"github.com/flipbook/flipbook/tui"
)

// InputModes are the modes that shape what the terminal sends to the program.
type InputModes struct {
	AppCursorKeys   bool // mode 1
	ModifyOtherKeys int  // xterm's level: 0, 1 or 2
	Kitty           int  // the kitty keyboard flags
	Mouse           Tracking
	SGRMouse        bool // mode 1006
	BracketedPaste  bool // mode 2004
	Focus           bool // mode 1004
}

// Tracking is how much of the mouse the terminal reports.
type Tracking uint8

// Each level of tracking includes those before it.
const (
	TrackNothing Tracking = iota
	TrackPresses          // mode 9, which has no modifiers
	TrackClicks           // mode 1000: also releases and the wheel
	TrackDrags            // mode 1002
	TrackMotion           // mode 1003
)

// Modes are the modes that a program has set. The zero Modes is a new terminal's.
type Modes struct {
	InputModes
	AppKeypad    bool // ESC =
	AltScreen    bool // mode 47, 1047 or 1049
	Synchronized bool // mode 2026: an update has begun and not ended
	ReverseVideo bool // mode 5, which leaves the cells of a Frame as they are
}

// Modes returns the modes that the program has set.
func (t *Terminal) Modes() Modes {
	m := t.core().Modes()
	return Modes{
		InputModes:   InputModes{m.AppCursorKeys, m.ModifyOtherKeys, m.Kitty, Tracking(m.Mouse), m.SGRMouse, m.BracketedPaste, m.Focus},
		AppKeypad:    m.AppKeypad,
		AltScreen:    m.AltScreen,
		Synchronized: m.Synchronized,
		ReverseVideo: m.ReverseVideo,
	}
}

// Encode returns the bytes that the terminal sends, in its present modes, for a tui.Key,
// tui.Mouse, tui.Paste or tui.WindowFocus. If it would send nothing, the error says why.
func (t *Terminal) Encode(msg tui.Msg) ([]byte, error) { return t.core().Encode(msg) }
