package emulator

import (
	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/tui"
)

// InputModes are the modes that shape what the terminal sends to the program.
type InputModes = input.Modes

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
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.currentModes()
}

func (t *Terminal) currentModes() Modes {
	m := Modes{
		InputModes: InputModes{
			AppCursorKeys:   t.modes.has(appCursorKeys),
			ModifyOtherKeys: t.modifyOtherKeys,
			Kitty:           t.kitty,
			SGRMouse:        t.modes.has(mouseSGR),
			BracketedPaste:  t.modes.has(bracketedPaste),
			Focus:           t.modes.has(focusEvents),
		},
		AppKeypad:    t.modes.has(appKeypad),
		AltScreen:    t.screen == t.alt,
		Synchronized: t.held != nil,
		ReverseVideo: t.modes.has(reverseVideo),
	}
	for level, flag := range [...]modeSet{input.TrackPresses: mousePresses, input.TrackClicks: mouseClicks, input.TrackDrags: mouseDrags, input.TrackMotion: mouseMotion} {
		if t.modes&flag != 0 {
			m.Mouse = input.Tracking(level)
		}
	}
	return m
}

// Encode returns the bytes that the terminal sends, in its present modes, for a tui.Key,
// tui.Mouse, tui.Paste or tui.WindowFocus. If it would send nothing, the error says why.
func (t *Terminal) Encode(msg tui.Msg) ([]byte, error) {
	return input.Encode(msg, t.Modes().InputModes)
}

// A modeSet holds the modes that are only on or off.
type modeSet uint32

const (
	insertMode modeSet = 1 << iota
	newlineMode
	appCursorKeys
	reverseVideo
	autoWrap
	cursorBlink
	cursorVisible
	reverseWrap
	appKeypad
	sideMargins
	sixelDisplay
	sixelCursorRight
	mousePresses
	mouseClicks
	mouseDrags
	mouseMotion
	mouseUTF8
	mouseSGR
	mouseURXVT
	mousePixels
	focusEvents
	alternateScroll
	bracketedPaste

	defaultModes  = autoWrap | cursorVisible
	mouseTracking = mousePresses | mouseClicks | mouseDrags | mouseMotion
	mouseEncoding = mouseUTF8 | mouseSGR | mouseURXVT | mousePixels
)

// The private modes that are more than a flag.
const (
	modeColumns      = 3
	modeOrigin       = 6
	modeAlt          = 47
	modeAltErased    = 1047
	modeSaveCursor   = 1048
	modeAltAndCursor = 1049
	modeSynchronized = 2026
	modeGraphemes    = 2027
)

var ansiModes = map[int]modeSet{4: insertMode, 20: newlineMode}

type privateMode struct {
	flag modeSet
	name string
}

var privateModes = map[int]privateMode{
	1:    {appCursorKeys, "application cursor keys"},
	5:    {reverseVideo, "reverse video"},
	7:    {autoWrap, "automatic wrapping"},
	9:    {mousePresses, "mouse press reporting"},
	12:   {cursorBlink, "cursor blinking"},
	25:   {cursorVisible, "the cursor"},
	45:   {reverseWrap, "reverse wrapping"},
	66:   {appKeypad, "the application keypad"},
	69:   {sideMargins, "left and right margins"},
	80:   {sixelDisplay, "Sixel display mode"},
	1000: {mouseClicks, "mouse click reporting"},
	1002: {mouseDrags, "mouse drag reporting"},
	1003: {mouseMotion, "mouse motion reporting"},
	1004: {focusEvents, "focus reporting"},
	1005: {mouseUTF8, "UTF-8 mouse encoding"},
	1006: {mouseSGR, "SGR mouse encoding"},
	1007: {alternateScroll, "alternate scrolling"},
	1015: {mouseURXVT, "urxvt mouse encoding"},
	1016: {mousePixels, "pixel mouse encoding"},
	2004: {bracketedPaste, "bracketed paste"},
	8452: {sixelCursorRight, "the cursor to the right of images"},
}

func (m modeSet) has(flags modeSet) bool { return m&flags == flags }

// set keeps to one level of mouse tracking and one encoding. As in xterm, resetting
// any level ends tracking.
func (m *modeSet) set(flag modeSet, on bool) {
	switch {
	case flag&mouseTracking != 0:
		*m &^= mouseTracking
	case flag&mouseEncoding != 0 && on:
		*m &^= mouseEncoding
	}
	if *m &^= flag; on {
		*m |= flag
	}
}

// A status is the answer to DECRQM.
type status int

const (
	unknownMode status = iota
	isSet
	isReset
	alwaysSet
	alwaysReset
)

func statusOf(on bool) status {
	if on {
		return isSet
	}
	return isReset
}

func (m modeSet) status(flag modeSet) status {
	if flag == 0 {
		return unknownMode
	}
	return statusOf(m.has(flag))
}

func (t *Terminal) privateModeStatus(mode int) status {
	if t.lacks(mode) {
		return unknownMode
	}
	switch mode {
	case modeOrigin:
		return statusOf(t.origin)
	case modeAlt, modeAltErased, modeAltAndCursor:
		return statusOf(t.screen == t.alt)
	case modeSynchronized:
		return statusOf(t.held != nil)
	case modeGraphemes:
		if t.codePointWidths {
			return alwaysReset
		}
		return alwaysSet
	}
	return t.modes.status(privateModes[mode].flag)
}

func (t *Terminal) canSaveMode(mode int) bool {
	s := t.privateModeStatus(mode)
	return s == isSet || s == isReset
}

// changePrivateMode sets, resets, saves or restores a mode, by the sequence's final byte.
func (t *Terminal) changePrivateMode(mode int, final byte) {
	switch final {
	case 's':
		if t.canSaveMode(mode) {
			t.savedModes[mode] = t.privateModeStatus(mode) == isSet
		}
	case 'r':
		if on, ok := t.savedModes[mode]; ok {
			t.setPrivateMode(mode, on)
		}
	default:
		t.setPrivateMode(mode, final == 'h')
	}
}

func (t *Terminal) setPrivateMode(mode int, on bool) {
	if t.lacks(mode) {
		return
	}
	switch mode {
	case modeColumns:
		t.resetMargins()
		t.moveTo(0, 0)
		t.fillScreen(t.blank())
	case modeOrigin:
		t.origin = on
		t.moveTo(t.home())
	case modeAlt:
		t.useAlt(on)
	case modeAltErased:
		if !on && t.screen == t.alt {
			t.fillScreen(t.blank())
		}
		t.useAlt(on)
	case modeSaveCursor:
		if on {
			t.saveCursor()
		} else {
			t.restoreCursor()
		}
	case modeAltAndCursor:
		if on {
			t.saveCursor()
			t.useAlt(true)
			t.fillScreen(t.blank())
		} else {
			t.useAlt(false)
			t.restoreCursor()
		}
	case modeSynchronized:
		if !on {
			t.held, t.heldGraphics = nil, graphics{}
		} else if t.held == nil {
			t.held, t.heldGraphics = t.snapshot(), t.graphics.showing()
		}
	default:
		if t.modes.set(privateModes[mode].flag, on); !t.modes.has(sideMargins) {
			t.left, t.right = 0, t.width
		}
	}
}

func (t *Terminal) useAlt(on bool) {
	if t.screen = t.main; on {
		t.screen = t.alt
	}
}

const (
	maxKittyStack = 64
	kittyFlags    = 1<<5 - 1
)

// keyboard takes xterm's modifyOtherKeys and the kitty keyboard protocol.
func (t *Terminal) keyboard(name string, p *ansi.Params) {
	const otherKeys = 4
	flags := p.At(0) & kittyFlags
	switch name {
	case ">m", ">n":
		if p.Len() == 0 && name == ">m" || p.At(0) == otherKeys {
			t.modifyOtherKeys = min(p.At(1), 2)
		}
	case "?m":
		if p.At(0) == otherKeys {
			t.reply("\x1b[>4;%dm", t.modifyOtherKeys)
		}
	case ">u":
		t.kittyStack, t.kitty = pushBounded(t.kittyStack, t.kitty, maxKittyStack), flags
	case "<u":
		if depth := len(t.kittyStack) - p.Count(0); depth < 0 {
			t.kittyStack, t.kitty = nil, 0
		} else {
			t.kittyStack, t.kitty = t.kittyStack[:depth], t.kittyStack[depth]
		}
	case "=u":
		switch p.Count(1) {
		case 1:
			t.kitty = flags
		case 2:
			t.kitty |= flags
		case 3:
			t.kitty &^= flags
		}
	case "?u":
		t.reply("\x1b[?%du", t.kitty)
	}
}
