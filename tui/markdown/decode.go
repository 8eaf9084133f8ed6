package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A decoder turns pieces of a file into valid text whose lines end in "\n", and which has no controls.
type decoder struct {
	partial          string // the first bytes of a character
	started, afterCR bool
}

func (d *decoder) decode(piece string) string {
	piece, d.partial = d.partial+piece, ""
	var text strings.Builder
	text.Grow(len(piece))
	for at, char := range piece {
		if char == utf8.RuneError && !utf8.FullRuneInString(piece[at:]) {
			d.partial = piece[at:]
			break
		}
		switch {
		case char == '\r':
			text.WriteByte('\n')
		case char == '\n' && d.afterCR, char == '\ufeff' && !d.started:
		default:
			text.WriteRune(printable(char))
		}
		d.started, d.afterCR = true, char == '\r'
	}
	return text.String()
}

// rest returns what stands for a character that was never finished.
func (d *decoder) rest() string { return strings.Repeat(string(utf8.RuneError), len(d.partial)) }

// printable returns a symbol in place of a control, such as ␛.
func printable(char rune) rune {
	switch {
	case char == '\n' || char == '\t' || !unicode.IsControl(char):
		return char
	case char > 0 && char < ' ':
		return '␀' + char
	}
	return utf8.RuneError
}
