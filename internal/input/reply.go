package input

import (
	"strings"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Reply is a terminal's answer to a query, or anything else that is not the user's input.
// It is for the runtime, and never reaches an app.
type Reply interface{ reply() }

type (
	// DeviceAttributes answers CSI c, which every terminal does. Older VTEs give no [Version], but have
	// an answer of their own.
	DeviceAttributes struct{ Sixel, VTE bool }
	// CursorPosition answers CSI 6 n or CSI ? 6 n, counting from 0.
	CursorPosition struct{ Col, Row int }
	// CellSize answers CSI 16 t, in pixels.
	CellSize struct{ Width, Height int }
	// Background answers OSC 11 ; ?.
	Background struct{ Color cell.Color }
	// ColorRegisters answers CSI ? 1 ; 1 ; 0 S.
	ColorRegisters struct{ Count int }
	// SixelLimit answers CSI ? 2 ; 1 ; 0 S with the size of the largest image, in pixels.
	SixelLimit struct{ Width, Height int }
	// KittyFlags answers CSI ? u, which only terminals with the kitty keyboard protocol do.
	KittyFlags struct{ Flags int }
	// Version answers CSI > q with the terminal's name and version, such as "kitty(0.41.1)".
	Version struct{ Text string }
	// KittyGraphics answers a command of kitty's graphics protocol.
	KittyGraphics struct{ OK bool }
	// Unknown is any other sequence, or bytes that are not UTF-8. A string's terminator is left off.
	Unknown struct{ Bytes string }
)

func (DeviceAttributes) reply() {}
func (CursorPosition) reply()   {}
func (CellSize) reply()         {}
func (Background) reply()       {}
func (ColorRegisters) reply()   {}
func (SixelLimit) reply()       {}
func (KittyFlags) reply()       {}
func (Version) reply()          {}
func (KittyGraphics) reply()    {}
func (Unknown) reply()          {}

func unknown(seq []byte) Reply { return Unknown{string(seq)} }

func cursorPosition(c *csi) Reply {
	return CursorPosition{Col: max(c.at(1)-1, 0), Row: max(c.at(0)-1, 0)}
}

func csiReply(c *csi) (Reply, bool) {
	switch {
	case c.is('?', 0, 'c') && c.count > 0:
		attrs := DeviceAttributes{VTE: c.count == 3 && c.at(0) == 65 && c.at(1) == 1 && c.at(2) == 9}
		for i := 1; i < c.count; i++ { // the first parameter is the terminal's class
			attrs.Sixel = attrs.Sixel || c.at(i) == 4
		}
		return attrs, true
	case c.is('?', 0, 'R') && c.count >= 2:
		return cursorPosition(c), true
	case c.is('?', 0, 'u') && c.count > 0:
		return KittyFlags{c.at(0)}, true
	case c.is('?', 0, 'S') && c.at(1) == 0 && c.at(0) == 1:
		return ColorRegisters{c.at(2)}, true
	case c.is('?', 0, 'S') && c.at(1) == 0 && c.at(0) == 2:
		return SixelLimit{Width: c.at(2), Height: c.at(3)}, true
	case c.is(0, 0, 't') && c.count == 3 && c.at(0) == 6:
		return CellSize{Width: c.at(2), Height: c.at(1)}, true
	}
	return nil, false
}

// stringReply reads an OSC, DCS or APC sequence that lacks only its terminator.
func stringReply(seq []byte) Reply {
	s := string(seq)
	if spec, ok := strings.CutPrefix(s, "\x1b]11;"); ok {
		if color, ok := ansi.ParseColor(spec); ok {
			return Background{cell.Color(color)}
		}
	}
	if text, ok := strings.CutPrefix(s, "\x1bP>|"); ok {
		return Version{text}
	}
	if strings.HasPrefix(s, "\x1b_Gi=") {
		return KittyGraphics{OK: strings.HasSuffix(s, ";OK")}
	}
	return Unknown{s}
}
