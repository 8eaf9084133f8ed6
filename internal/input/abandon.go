package input

import "github.com/flipbook/flipbook/tui"

// abandon gives up on what is held. Unless that is plainly part of a sequence, it was typed.
func (d *Decoder) abandon() {
	escaped := d.state == inStringEnd
	switch {
	case d.state == inPaste:
		d.abandonPaste()
	case d.state == afterEscape:
		d.finish(tui.KeyEscape)
	case (d.state == inLinuxKey || d.state == inX10Mouse) && len(d.held) == 3 && d.finishSCO(d.held[2]):
	case d.state == inRune || d.heldIsSequence():
		d.finish(unknown(d.held))
	default:
		first, rest := KeyOf(rune(d.held[1])).With(tui.Alt), d.held[2:]
		d.held = nil // rest is still in use
		d.finish(first)
		d.feed(rest)
	}
	if escaped {
		d.feed([]byte{esc})
	}
}

// heldIsSequence reports whether the held bytes look too much like a terminal's to have been typed.
func (d *Decoder) heldIsSequence() bool {
	if d.eightBit || len(d.held) < 4 {
		return d.eightBit
	}
	body := d.held[2:]
	n := digits(body)
	numbered := n > 0 && n < len(body) && body[n] == ';'
	switch d.held[1] {
	case '[':
		return numbered || len(d.held) >= maxCSI || body[0] >= '<' && body[0] <= '?' && isDigit(body[1])
	case ']':
		return numbered || len(d.held) >= maxString
	case 'P':
		head := string(body[n:min(n+2, len(body))])
		return head == ">|" || head == "!|" || head == "$r" || head == "+r" || len(d.held) >= maxString
	case '_':
		return len(body) > 2 && body[0] == 'G' && body[2] == '=' || len(d.held) >= maxString
	}
	return false
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// digits returns how many digits p starts with.
func digits(p []byte) int {
	n := 0
	for n < len(p) && isDigit(p[n]) {
		n++
	}
	return n
}
