package render

import (
	"encoding/base64"
	"strings"
	"unicode"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
)

const stringEnd = "\x1b\\"

// AppendBell appends the bytes that ring the bell.
func AppendBell(dst []byte) []byte { return append(dst, '\a') }

// AppendClipboard appends the bytes that put text on the clipboard, if the terminal takes so many.
func (d Dialect) AppendClipboard(dst []byte, text string) []byte {
	if base64.StdEncoding.EncodedLen(len(text)) > d.maxString() {
		return dst
	}
	dst = append(dst, "\x1b]52;c;"...)
	dst = base64.StdEncoding.AppendEncode(dst, []byte(text))
	return append(dst, stringEnd...)
}

// AppendNotify appends the bytes that show text as a desktop notification.
func (d Dialect) AppendNotify(dst []byte, text string) []byte {
	if d == LinuxConsole {
		return dst
	}
	text = d.label(strings.Join(strings.Fields(ansi.Strip(text)), " "))
	dst = append(dst, "\x1b]9;"...)
	// Several terminals read a leading number as a command, and one of those runs a program.
	if text != "" && text[0] >= '0' && text[0] <= '9' {
		dst = append(dst, ' ')
	}
	return append(append(dst, text...), stringEnd...)
}

// label returns as much of a title or a notification as the terminal takes.
func (d Dialect) label(text string) string {
	text = grid.StripControls(text)
	if d == GNUScreen {
		text = strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII {
				return '?'
			}
			return r
		}, text)
	}
	if limit := d.maxString(); len(text) > limit {
		return strings.ToValidUTF8(text[:max(limit, 0)], "")
	}
	return text
}
