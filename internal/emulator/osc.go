package emulator

import (
	"encoding/base64"
	"maps"
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

const (
	maxLabelBytes    = 4096 // a title or a notification
	maxNotifications = 1000
)

// The dynamic colours follow the palette, in the order of OSC 10, 11 and 12.
const (
	foregroundColor = 256 + iota
	backgroundColor
	cursorColor

	dynamicOffset = foregroundColor - 10
)

func (t *Terminal) osc(data string, final byte) {
	t.last = printedNothing
	number, rest, _ := strings.Cut(data, ";")
	command, err := strconv.ParseUint(number, 10, 16)
	if err != nil {
		return
	}
	switch command := int(command); command {
	case 0, 2:
		t.title = label(rest)
	case 4:
		for rest != "" {
			var index, spec string
			index, rest, _ = strings.Cut(rest, ";")
			spec, rest, _ = strings.Cut(rest, ";")
			if i, err := strconv.ParseUint(index, 10, 8); err == nil {
				t.useColor(int(i), spec, final)
			}
		}
	case 8:
		if url, ok := ansi.ParseLink(data); ok {
			t.compact()
			t.pen = t.pen.WithLink(t.table.Link(url))
		}
	case 9:
		// A number and its arguments are one of ConEmu's commands, such as progress.
		if first, _, more := strings.Cut(rest, ";"); !more || first == "" || strings.Trim(first, "0123456789") != "" {
			t.notify(rest)
		}
	case 10, 11, 12:
		for which := command + dynamicOffset; which <= cursorColor; which++ {
			var spec string
			spec, rest, _ = strings.Cut(rest, ";")
			t.useColor(which, spec, final)
		}
	case 52:
		_, encoded, ok := strings.Cut(rest, ";")
		if text, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "=\r\n")); ok && err == nil {
			t.clipboard, t.copied = string(text), true
		}
	case 104:
		t.resetPalette(rest)
	case 110, 111, 112:
		delete(t.colors, command-100+dynamicOffset)
	case capture.StateOSC:
		if t.replaying {
			t.replayErr = t.directive(rest)
		}
	case 777:
		if message, ok := strings.CutPrefix(rest, "notify;"); ok {
			t.notify(strings.Replace(message, ";", ": ", 1))
		}
	}
}

// label returns a copy of s that is valid text within the limit.
func label(s string) string {
	s = grid.StripControls(s)
	return strings.Clone(strings.ToValidUTF8(s[:min(len(s), maxLabelBytes)], ""))
}

func (t *Terminal) notify(text string) {
	t.notifications = pushBounded(t.notifications, label(text), maxNotifications)
}

func (t *Terminal) resetPalette(indexes string) {
	if indexes == "" {
		maps.DeleteFunc(t.colors, func(which int, _ cell.Color) bool { return which < foregroundColor })
	}
	for index := range strings.SplitSeq(indexes, ";") {
		if i, err := strconv.ParseUint(index, 10, 8); err == nil {
			delete(t.colors, int(i))
		}
	}
}

// useColor sets a colour, or reports it with the terminator that the query had.
func (t *Terminal) useColor(which int, spec string, final byte) {
	if spec == "?" && !t.has(NoColorReports) {
		color, changed := t.colors[which]
		if !changed {
			color = t.defaultColor(which)
		}
		terminator := "\x1b\\"
		if final == '\a' {
			terminator = "\a"
		}
		t.reply("%s%s", colorSequence(which, color), terminator)
	} else if parsed, ok := ansi.ParseColor(spec); ok {
		if t.colors[which] = cell.Color(parsed); t.colors[which] == t.defaultColor(which) {
			delete(t.colors, which)
		}
	}
}

func (t *Terminal) defaultColor(which int) cell.Color {
	switch {
	case which < foregroundColor:
		return cell.RGB(cell.Palette(uint8(which)).RGB())
	case which == backgroundColor:
		return t.background
	case grid.IsLight(t.background.RGB()):
		return cell.Hex(0)
	}
	return cell.RGB(cell.White.RGB())
}

// colorSequence returns the OSC that sets or reports a colour, less its terminator.
func colorSequence(which int, color cell.Color) string {
	command := "4;" + strconv.Itoa(which)
	if which >= foregroundColor {
		command = strconv.Itoa(which - dynamicOffset)
	}
	return "\x1b]" + command + ";" + ansi.FormatColor(grid.Color(color))
}
