package input

import (
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// A csi is a control sequence taken apart.
type csi struct {
	prefix, intermediate, final byte
	count                       int        // of parameters
	params                      [32][8]int // each with its sub-parameters; 0 where absent
}

// parse reads the bytes between the introducer and the final byte.
func (c *csi) parse(body []byte) bool {
	if len(body) > 0 && body[0] >= '<' {
		c.prefix, body = body[0], body[1:]
	}
	if last := len(body) - 1; last >= 0 && body[last] < '0' {
		c.intermediate, body = body[last], body[:last]
	}
	if len(body) == 0 {
		return true
	}
	i, sub := 0, 0
	for _, b := range body {
		switch {
		case isDigit(b):
			c.params[i][sub] = min(c.params[i][sub]*10+int(b-'0'), 1<<24)
		case b == ';' && i+1 < len(c.params):
			i, sub = i+1, 0
		case b == ':' && sub+1 < len(c.params[i]):
			sub++
		default:
			return false
		}
	}
	c.count = i + 1
	return true
}

func (c *csi) at(i int) int { return c.params[i][0] }

func (c *csi) is(prefix, intermediate, final byte) bool {
	return c.prefix == prefix && c.intermediate == intermediate && c.final == final
}

// finishCSI ends a CSI or SS3 sequence. It returns false if the bytes were more likely typed.
func (d *Decoder) finishCSI(final byte) bool {
	c := csi{final: final}
	ss3 := d.held[1] == 'O'
	if len(d.held) < maxCSI && c.parse(d.held[2:]) {
		if ss3 {
			if k, ok := ss3Key(&c, d.Keyboard); ok {
				d.finishSequence(k, final)
				return true
			}
		} else if d.dispatch(&c) || len(d.held) == 2 && d.finishSCO(final) {
			return true
		}
	}
	numbered := len(d.held) > 2 && isDigit(d.held[2]) && strings.IndexByte("~$^@zunt", final) >= 0
	if !d.eightBit && (ss3 || !numbered && !d.heldIsSequence()) {
		return false
	}
	d.finish(unknown(append(d.held, final)))
	return true
}

// dispatch finishes with the meaning of c, if it has one.
func (d *Decoder) dispatch(c *csi) bool {
	switch {
	case c.is('<', 0, 'M'), c.is('<', 0, 'm'):
		m, ok := mouse(c.at(0), c.at(1), c.at(2), c.final == 'm')
		if !ok || c.count != 3 {
			return false
		}
		d.finish(m)
	case c.is(0, 0, 'M') && c.count == 3: // urxvt's encoding, mode 1015
		m, ok := mouse(c.at(0)-x10Offset, c.at(1), c.at(2), false)
		if !ok {
			return false
		}
		d.finish(m)
	case c.count == 0 && (c.is(0, 0, 'I') || c.is(0, 0, 'O')):
		d.finish(tui.WindowFocus{Focused: c.final == 'I'})
	case c.is(0, 0, '~') && c.at(0) == 200:
		d.finish()
		d.state = inPaste
	case c.is(0, 0, 'R') && c.count == 2 && c.params[1][1] == 0 && (d.cursors > 0 || c.at(0) != 1 || c.at(1) < 2 || c.at(1) > 16):
		d.cursors = max(d.cursors-1, 0)
		d.finish(cursorPosition(c))
	default:
		if r, ok := csiReply(c); ok {
			d.finish(r)
			return true
		}
		marked := c.prefix == '>' && c.count == 2 // xterm's modifyCursorKeys and modifyFunctionKeys at level 3
		return (c.prefix == 0 || marked) && c.intermediate == 0 && d.dispatchKey(c)
	}
	return true
}

func (d *Decoder) dispatchKey(c *csi) bool {
	const release = 3
	k, ok := csiKey(c)
	moved, isMoved := movedKey(c, k)
	switch {
	case c.final == 'u' && c.at(2) != 0 && c.params[1][1] != release && modifiers(c.at(1))&^tui.Shift == 0:
		d.finish(kittyText(c)...)
	case !ok:
		return false
	case c.params[1][1] == release:
		d.finish()
	case c.final == 'u' && isMoved:
		d.finish(moved)
	default:
		d.finishSequence(k, c.final)
	}
	return true
}

// finishSequence ends the sequence of a key, which may be noKey.
func (d *Decoder) finishSequence(k tui.Key, final byte) {
	if k.Base() == noKey {
		d.finish(unknown(append(d.held, final)))
	} else {
		d.finishKey(k)
	}
}
