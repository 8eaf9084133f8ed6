package emulator

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/sixelcodec"
)

const (
	maxReplyBytes  = 1 << 20
	maxTitleStack  = 10 // as in xterm
	colorRegisters = 256
)

func (t *Terminal) reply(format string, args ...any) {
	if len(t.replies) < maxReplyBytes && !t.replaying {
		t.replies = fmt.Appendf(t.replies, format, args...)
	}
}

// reportAttributes claims a VT220 with colour.
func (t *Terminal) reportAttributes() {
	if t.noSixel {
		t.reply("\x1b[?62;22c")
	} else {
		t.reply("\x1b[?62;4;22c")
	}
}

func (t *Terminal) reportStatus(which int) {
	switch which {
	case 5:
		t.reply("\x1b[0n")
	case 6:
		t.reportCursor("")
	}
}

func (t *Terminal) reportCursor(prefix string) {
	col, row := t.home()
	t.reply("\x1b[%s%d;%dR", prefix, t.row-row+1, t.col-col+1)
}

func (t *Terminal) query(name string, p *ansi.Params) {
	switch first := p.At(0); {
	case name == ">c" && first == 0:
		t.reply("\x1b[>1;10;0c")
	case name == "=c" && first == 0:
		t.reply("\x1bP!|00000000\x1b\\")
	case name == ">q" && first == 0 && t.name() != "":
		t.reply("\x1bP>|%s\x1b\\", t.name())
	case name == "?n" && first == 6:
		t.reportCursor("?")
	case name == "?S" && p.Len() == 3 && !t.noSixel: // xterm 379 answers no other number
		t.reportGraphics(first, p.At(1))
	}
}

// reportGraphics is XTSMGRAPHICS. A request to change a limit gets the one in force.
func (t *Terminal) reportGraphics(item, action int) {
	switch {
	case item != 1 && item != 2:
		t.reply("\x1b[?%d;1S", item)
	case action < 1 || action > 4:
		t.reply("\x1b[?%d;2S", item)
	case item == 1:
		t.reply("\x1b[?1;0;%dS", colorRegisters)
	default:
		// The widest and the tallest image that the codec takes do not fit it together.
		const width, height = sixelcodec.MaxSide / 2, sixelcodec.MaxPixels / (sixelcodec.MaxSide / 2)
		if action == 4 {
			t.reply("\x1b[?2;0;%d;%dS", width, height)
		} else {
			t.reply("\x1b[?2;0;%d;%dS", min(t.width*t.cellSize.X, width), min(t.height*t.cellSize.Y, height))
		}
	}
}

// window is XTWINOPS.
func (t *Terminal) window(p *ansi.Params) {
	const iconOnly = 1
	switch op := p.At(0); op {
	case capture.MarkCells, capture.MarkPixels:
		if t.replaying {
			t.replayErr = t.mark(op, p.At(2), p.At(1))
		}
	case 11:
		t.reply("\x1b[1t")
	case 14, 15:
		t.reply("\x1b[%d;%d;%dt", op-10, t.height*t.cellSize.Y, t.width*t.cellSize.X)
	case 16:
		t.reply("\x1b[6;%d;%dt", t.cellSize.Y, t.cellSize.X)
	case 18, 19:
		t.reply("\x1b[%d;%d;%dt", op-10, t.height, t.width)
	case 22:
		if p.At(1) != iconOnly {
			t.titles = pushBounded(t.titles, t.title, maxTitleStack)
		}
	case 23:
		if last := len(t.titles) - 1; last >= 0 && p.At(1) != iconOnly {
			t.title, t.titles = t.titles[last], t.titles[:last]
		}
	}
}

func (t *Terminal) dcs(data string) {
	if t.replaying && t.loading != nil && t.loading.next != nil {
		t.replayErr = t.loading.defineImage(data)
	} else if setting, ok := strings.CutPrefix(data, "$q"); ok {
		t.reportSetting(setting)
	} else if names, ok := strings.CutPrefix(data, "+q"); ok {
		t.reportCapabilities(names)
	} else if !t.noSixel {
		t.showImage(data)
	}
}

// reportSetting is DECRQSS.
func (t *Terminal) reportSetting(setting string) {
	var value string
	switch setting {
	case "m":
		value = strings.TrimSuffix("0;"+strings.Trim(string(ansi.AppendSGR(nil, grid.Pen{}, t.pen)), "\x1b[m"), ";")
	case "r":
		value = fmt.Sprintf("%d;%d", t.top+1, t.bottom)
	case "s":
		value = fmt.Sprintf("%d;%d", t.left+1, t.right)
	case `"q`:
		value = fmt.Sprint(bit(t.protected && t.protection == protectDEC))
	case " q":
		value = fmt.Sprint(cmp.Or(t.shape, 2))
	default:
		t.reply("\x1bP0$r\x1b\\")
		return
	}
	t.reply("\x1bP1$r%s%s\x1b\\", value, setting)
}

var capabilities = map[string]string{"TN": "xterm-256color", "name": "xterm-256color", "Co": "256", "colors": "256", "RGB": "8"}

// reportCapabilities is XTGETTCAP. Like xterm, it stops at the first name that it lacks.
func (t *Terminal) reportCapabilities(names string) {
	for encoded := range strings.SplitSeq(names, ";") {
		name, err := hex.DecodeString(encoded)
		value, ok := capabilities[string(name)]
		if err != nil || !ok {
			t.reply("\x1bP0+r\x1b\\")
			return
		}
		t.reply("\x1bP1+r%s=%X\x1b\\", encoded, value)
	}
}
