package render

import (
	"encoding/base64"
	"strings"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
)

const stringEnd = "\x1b\\"

// AppendBell appends the bytes that ring the bell.
func AppendBell(dst []byte) []byte { return append(dst, '\a') }

// AppendClipboard appends the bytes that put text on the clipboard.
func AppendClipboard(dst []byte, text string) []byte {
	dst = append(dst, "\x1b]52;c;"...)
	dst = base64.StdEncoding.AppendEncode(dst, []byte(text))
	return append(dst, stringEnd...)
}

// AppendNotify appends the bytes that show text as a desktop notification.
func AppendNotify(dst []byte, text string) []byte {
	text = grid.StripControls(strings.Join(strings.Fields(ansi.Strip(text)), " "))
	dst = append(dst, "\x1b]9;"...)
	// Several terminals read a leading number as a command, and one of those runs a program.
	if text != "" && text[0] >= '0' && text[0] <= '9' {
		dst = append(dst, ' ')
	}
	return append(append(dst, text...), stringEnd...)
}
