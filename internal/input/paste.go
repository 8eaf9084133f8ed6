package input

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// MaxPaste is the length in bytes of the longest paste that is delivered.
const MaxPaste = 64 << 20

// ErrPasteTooLong comes out of a Decoder in place of a paste longer than MaxPaste.
var ErrPasteTooLong = fmt.Errorf("paste refused: it is longer than the limit of %d MiB", MaxPaste>>20)

const (
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
)

type pasteBuffer struct {
	text    bytes.Buffer
	matched int // how much of pasteEnd the input ends with; those bytes are not in text
	refused bool
}

// PasteOf returns the message for pasting text, whose lines may end in LF, CR or CRLF.
func PasteOf(text string) tui.Paste {
	return tui.Paste{Text: strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")}
}

// feedPaste takes the part of p that is in the paste, and returns the rest.
func (d *Decoder) feedPaste(p []byte) []byte {
	for len(p) > 0 {
		switch matched := &d.paste.matched; {
		case p[0] == pasteEnd[*matched]:
			p = p[1:]
			if *matched++; *matched == len(pasteEnd) {
				d.finishPaste()
				return p
			}
		case *matched > 0:
			d.addToPaste([]byte(pasteEnd[:*matched]))
			*matched = 0
		default:
			text, _, _ := bytes.Cut(p, []byte{esc})
			d.addToPaste(text)
			p = p[len(text):]
		}
	}
	return nil
}

func (d *Decoder) addToPaste(text []byte) {
	switch {
	case d.paste.refused:
	case d.paste.text.Len()+len(text) > MaxPaste:
		d.paste.text, d.paste.refused = bytes.Buffer{}, true
		d.out = append(d.out, ErrPasteTooLong)
	default:
		d.paste.text.Write(text)
	}
}

func (d *Decoder) abandonPaste() {
	d.addToPaste([]byte(pasteEnd[:d.paste.matched]))
	d.finishPaste()
}

func (d *Decoder) finishPaste() {
	if !d.paste.refused {
		d.out = append(d.out, PasteOf(d.paste.text.String()))
	}
	d.state, d.paste = ground, pasteBuffer{}
}
