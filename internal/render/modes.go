package render

import (
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// modes is the state of the terminal that differs from a shell's. The zero value is none.
type modes struct {
	title        string
	mouse        tui.MouseMode
	shape        uint8
	cursorHidden bool
	input        bool // see inputOn
	keypad       bool // is in application mode
	keyboard     bool // kitty flags are pushed
}

const (
	// What an earlier program may have left on: application cursor keys and keypad, in which
	// PuTTY's keypad sends function keys; CR LF for Enter; the mouse and its encodings.
	plainInput = "\x1b[?1l\x1b>\x1b[20l\x1b[?9;1000;1002;1003;1005;1006;1015;1016l"

	// No style, ASCII, replacing rather than inserting, and wrapping.
	plainText = "\x1b[m\x1b(B\x0f\x1b[4l\x1b[?7h"

	// Bracketed paste and focus reports.
	inputOn  = plainInput + "\x1b[?2004h\x1b[?1004h"
	inputOff = "\x1b[?1004l\x1b[?2004l"

	// xterm's modifyOtherKeys. Some terminals take these for a style, so a reset must follow.
	otherKeysOn  = "\x1b[>4;2m"
	otherKeysOff = "\x1b[>4m"

	// A multiplexer keeps modifyOtherKeys from xterm, whose Alt then types accented letters unless
	// metaSendsEscape is set. These save and set that, and restore it.
	metaEscapeOn  = "\x1b[?1036s\x1b[?1036h"
	metaEscapeOff = "\x1b[?1036r"

	// It is erased first, for a terminal with no alternate screen.
	leaveFullScreen = "\x1b[H\x1b[J\x1b[?1049l"

	// Entering first makes leaving harmless, since that restores a saved cursor.
	mainScreen = "\x1b[?1049h\x1b[?1049l"

	// Each of the two screens has a stack of kitty keyboard flags of its own. Ours are 1, to tell
	// keys apart, and 4, to learn what a key is with Shift and on a US layout.
	pushKeyboard = "\x1b[>5u"
	popKeyboard  = "\x1b[<u"
)

// Leave appends the bytes that put the terminal back as it was found. An inline frame
// stays, with the cursor below it, and lines that are still held are printed. The next
// Frame takes the terminal over again.
func (r *Renderer) Leave(dst []byte) []byte { return r.leave(dst, true) }

// Pause is [Renderer.Leave] for an app that will be back: it erases an inline frame, so
// that no stale copy stays in the scrollback.
func (r *Renderer) Pause(dst []byte) []byte { return r.leave(dst, false) }

// PlainInput appends what makes the terminal send keys as it does to a shell, until the next frame.
func (r *Renderer) PlainInput(dst []byte) []byte {
	r.buf = dst
	r.setMouse(tui.MouseOff)
	r.setKeyboard(false)
	r.setInput(false)
	return r.take()
}

func (r *Renderer) leave(dst []byte, keepFrame bool) []byte {
	r.buf = dst
	r.setMouse(tui.MouseOff)
	r.leaveSurface(keepFrame)
	r.lostCursor = false // whatever comes next moves it
	r.setTitle("")
	r.setShape(0)
	r.showCursor(true)
	r.setInput(false)
	return r.take()
}

// enter starts drawing on a surface, unless that is the current one.
func (r *Renderer) enter(to surface) {
	if r.surface != to {
		r.switchTo(to)
	}
}

func (r *Renderer) switchTo(to surface) {
	r.leaveSurface(false)
	if to == fullScreen {
		r.put("\x1b[?1049h")
		if r.printedLast { // with no alternate screen, the lines must scroll away before it is erased
			r.put(strings.Repeat("\n", r.height))
		}
		r.stale, r.mainWidth, r.printedLast = true, r.width, false
	} else {
		r.startLine()
		r.col, r.row, r.stale, r.origin.asked = 0, 0, true, false
		r.region.size, r.region.width = r.realSize(), r.width
	}
	r.surface, r.relative, r.shown = to, to == inline, r.shown[:0]
}

// leaveSurface puts the cursor where a shell's output would go, and prints what is held.
func (r *Renderer) leaveSurface(keepFrame bool) {
	if r.surface != inline || !keepFrame || len(r.shown) == 0 {
		r.releaseImages(false)
	}
	r.images.tmux.redrawing = true
	if r.surface != away {
		r.setPen(grid.Pen{})
		r.setKeyboard(false)
	}
	switch {
	case r.surface == fullScreen:
		r.put(leaveFullScreen)
		r.lostCursor = r.term.Reflow.has(LosesCursor) && r.width != r.mainWidth
	case r.surface == inline && keepFrame && len(r.shown) > 0:
		r.keepView()
	case r.surface == inline:
		r.eraseRegion()
	}
	if len(r.printed) > 0 {
		if r.surface != inline {
			r.startLine()
		}
		r.flushPrinted()
	}
	r.endSurvey()
	r.surface = away
}

func (r *Renderer) setInput(on bool) {
	if on != r.modes.input {
		metaEscape := metaEscapeOff
		if on {
			metaEscape = metaEscapeOn
		}
		r.buf = r.term.Dialect.appendInput(r.buf, on)
		r.put(r.term.XtermBehind.passOn(metaEscape))
		r.modes.input, r.pen, r.sent = on, grid.Pen{}, grid.Pen{}
	}
	// Otherwise tmux sends the keypad's Enter as Ctrl+J, and GNU screen turns PuTTY's F9 into =.
	r.setKeypad(on && (r.term.Tmux || r.term.Dialect == GNUScreen))
}

func (r *Renderer) setKeypad(application bool) {
	switch {
	case application == r.modes.keypad:
	case application:
		r.put("\x1b=")
	default:
		r.put("\x1b>")
	}
	r.modes.keypad = application
}

// appendInput turns the modes for input on or off, and resets the style.
func (d Dialect) appendInput(dst []byte, on bool) []byte {
	modes, otherKeys := inputOff, otherKeysOff
	if on {
		modes, otherKeys = inputOn, otherKeysOn
	}
	if d == LinuxConsole {
		otherKeys = ""
	}
	return append(dst, modes+otherKeys+"\x1b[m"...)
}

// setKeyboard pops only what it has pushed. Konsole 22 takes a pop for restoring the cursor.
func (r *Renderer) setKeyboard(on bool) {
	switch {
	case on == r.modes.keyboard:
	case on:
		r.put(pushKeyboard)
	default:
		r.put(popKeyboard)
	}
	r.modes.keyboard = on
}

// AppendReset appends the bytes that undo what another program may have left behind, if it
// crashed for example. They change nothing that the main screen shows.
func (d Dialect) AppendReset(dst []byte) []byte {
	const (
		abort   = stringEnd // ends any unfinished sequence. Konsole would print a CAN
		margins = "\x1b7\x1b[r\x1b8"
		text    = plainText + "\x1b[?25h"
	)
	return d.appendInput(append(dst, abort+mainScreen+margins+text+plainInput...), false)
}

var mouseModes = [...]int{tui.MouseClicks: 1002, tui.MouseMotion: 1003}

func (r *Renderer) setMouse(mode tui.MouseMode) {
	const sgrReports = 1006
	old := r.modes.mouse
	mode = min(mode, tui.MouseMotion)
	if mode == old {
		return
	}
	r.modes.mouse = mode
	if old == tui.MouseOff {
		r.setMode(sgrReports, true)
	} else {
		r.setMode(mouseModes[old], false)
	}
	if mode == tui.MouseOff {
		r.setMode(sgrReports, false)
	} else {
		r.setMode(mouseModes[mode], true)
	}
}

// setTitle sets the window's title. The empty title is the one that it had before.
func (r *Renderer) setTitle(title string) {
	if title == r.modes.title || r.term.Dialect == LinuxConsole {
		return
	}
	if r.modes.title == "" {
		r.put("\x1b[22;2t")
	}
	r.put("\x1b]2;")
	r.put(r.term.Dialect.label(title))
	r.put(stringEnd)
	if title == "" {
		r.put("\x1b[23;2t")
	}
	r.modes.title = title
}

func (r *Renderer) setShape(shape uint8) {
	if shape != r.modes.shape && r.term.Dialect != LinuxConsole {
		r.modes.shape = shape
		r.put("\x1b[")
		r.number(int(shape))
		r.put(" q")
	}
}

func (r *Renderer) showCursor(visible bool) {
	if visible == r.modes.cursorHidden {
		r.modes.cursorHidden = !visible
		r.setMode(25, visible)
	}
}
