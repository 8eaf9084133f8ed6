package render

import (
	"image"
	"math"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// Terminal is what a [Renderer] needs to know of its terminal, size aside.
type Terminal struct {
	Colors  tui.ColorDepth
	Dialect Dialect
	// PlainErase says that erased cells do not take the background colour, as in GNU screen.
	PlainErase bool
	// PlainUnderlines says that an underline's style and colour, which need colons, may be misread.
	PlainUnderlines bool
	// KittyKeyboard says that the terminal has acknowledged the kitty keyboard protocol.
	KittyKeyboard bool
	// Images is how a screen's image cells are shown. ImagesAuto is Sixel.
	Images tui.ImageProtocol
	// Tmux says that the terminal is tmux, which has its own ways with pictures.
	Tmux bool
	// ReducesColors says that it brings true colour down to 256 colours itself, in a way that spoils pictures.
	ReducesColors bool
	// Background is the terminal's own, or the default if that is unknown.
	Background cell.Color
	// ImageSeed, which is not negative, picks the IDs of kitty images. All programs on a terminal share those.
	ImageSeed int
	// ColorRegisters and SixelLimit are the most colours and pixels of an image; zero if unknown.
	ColorRegisters int
	SixelLimit     image.Point
	Reflow         Reflow
	// XtermBehind is the multiplexer between the app and an xterm.
	XtermBehind Multiplexer
	// Answers says that it answers questions.
	Answers bool
	// Unfamiliar says that it does, and that its Reflow is zero only because it is not known.
	Unfamiliar bool
}

func (t *Terminal) mayRewrap() bool { return t.Reflow != 0 || t.Unfamiliar }

// A Multiplexer is a terminal that runs in another.
type Multiplexer uint8

// The multiplexers.
const (
	Direct Multiplexer = iota // none
	InScreen
	InTmux
)

// passOn returns what makes the multiplexer send a sequence to its own terminal.
func (m Multiplexer) passOn(sequence string) string {
	switch m {
	case InScreen:
		return "\x1bP" + sequence + stringEnd
	case InTmux:
		return "\x1bPtmux;" + strings.ReplaceAll(sequence, "\x1b", "\x1b\x1b") + stringEnd
	}
	return ""
}

// A Dialect is a family of terminals that print or misread the same sequences.
type Dialect uint8

// The dialects.
const (
	Xterm Dialect = iota // ignores what it does not know
	// GNUScreen shows italics as reverse, prints the end of a long OSC, and keeps one byte of
	// each character of a title, which can be a control.
	GNUScreen
	Rxvt // prints the end of a very long OSC
	// LinuxConsole has no use for an OSC, a cursor shape or modifyOtherKeys, and older kernels
	// print part of each.
	LinuxConsole
)

// maxString returns how many bytes of text an OSC may hold. It is negative if none may be sent.
func (d Dialect) maxString() int {
	return [...]int{Xterm: math.MaxInt, GNUScreen: 740, Rxvt: 32000, LinuxConsole: -1}[d]
}

// restyle returns pen without the styles that the terminal would misread.
func (t *Terminal) restyle(pen grid.Pen) grid.Pen {
	if t.PlainUnderlines {
		pen = pen.WithUnderline(min(pen.Underline(), 1)).WithUnderlineColor(0)
	}
	if t.Dialect == GNUScreen {
		pen = pen.WithAttrs(pen.Attrs() &^ grid.Italic)
	}
	return pen
}

// SetTerminal records what has been learned of the terminal since [New], and reports whether
// that calls for a frame. Its colour depth must not change.
func (r *Renderer) SetTerminal(term Terminal) (repaint bool) {
	old := r.term
	r.term = term
	if old.PlainUnderlines != term.PlainUnderlines || old.Dialect != term.Dialect {
		r.sent = old.restyle(r.sent)
		r.pen = r.sent
		for _, row := range r.shown {
			for x, c := range row {
				if !c.IsImage() && old.restyle(c.Pen()) != term.restyle(c.Pen()) {
					row[x], repaint = unknown, true
				}
			}
		}
	}
	if r.surface == inline && !old.mayRewrap() && term.mayRewrap() { // the rows were not painted for that
		r.stale, repaint = true, true
	}
	lost := r.surface == inline && !r.origin.asked && term.Answers && !old.Answers
	return repaint || lost || old.KittyKeyboard != term.KittyKeyboard
}
