// Package input turns the bytes that a terminal sends into messages, and messages into
// those bytes.
package input

import (
	"bytes"
	"time"
	"unicode/utf8"

	"github.com/flipbook/flipbook/tui"
)

const (
	esc = 0x1b
	bel = 0x07
	del = 0x7f
)

// After S8C1T, xterm sends these characters in place of ESC and the byte c1Offset below them.
const (
	c1SS3    = 0x8f
	c1DCS    = 0x90
	c1CSI    = 0x9b
	c1OSC    = 0x9d
	c1End    = "\u009c"
	c1Offset = 0x40
)

func isIntroducer(r rune) bool { return r == c1SS3 || r == c1DCS || r == c1CSI || r == c1OSC }

// How long a silence must last before held bytes are taken to be all there is.
const (
	// EscapeWait applies to bytes that may be whole keys, such as a lone ESC.
	EscapeWait = 50 * time.Millisecond
	// SequenceWait applies to bytes that can hardly be anything but an unfinished sequence.
	SequenceWait = 500 * time.Millisecond
	// PasteWait applies inside a paste, so that one with no end cannot take the keyboard for good.
	PasteWait = 5 * time.Second
)

// A sequence is kept up to these lengths. The rest is skipped, and it comes out as Unknown.
const (
	maxCSI    = 256
	maxString = 1 << 20
)

type state uint8

const (
	ground      state = iota
	inRune            // within a UTF-8 character, perhaps after ESC
	afterEscape       // ESC
	inCSI             // ESC [ or ESC O
	inLinuxKey        // ESC [ [
	inX10Mouse        // ESC [ M
	inString          // ESC ], ESC P or ESC _
	inStringEnd       // a string, then ESC
	inPaste
)

// A Decoder turns terminal input into tui.Key, tui.Mouse, tui.Paste and tui.WindowFocus
// messages, keyboard.Moved keys, [Reply] values and [ErrPasteTooLong]. It reads no clock, and its
// output does not depend on how the input is split between calls. The zero value is ready to use.
//
// Alt+[, Alt+] and their like start as sequences do. Bytes are therefore held until they
// complete a sequence, and otherwise are given back as the keys that they spell.
type Decoder struct {
	Keyboard Keyboard

	state    state
	held     []byte // the unfinished sequence or character
	doubled  bool   // a second ESC came before held: Esc, or Alt on the key that follows
	eightBit bool   // held began with a C1 control, and so was not typed
	paste    pasteBuffer
	cursors  int // cursor position reports expected
	out      []tui.Msg
}

// Decode returns the messages in input that is known to be complete.
func Decode(p []byte) []tui.Msg {
	var d Decoder
	return d.Flush(d.Feed(nil, p))
}

// ExpectCursorPosition says that the cursor's position has been asked for. Without it a
// report from the top row is taken for F3 with modifiers, which is spelt the same.
func (d *Decoder) ExpectCursorPosition() { d.cursors++ }

// Feed appends to msgs whatever p completes. After it, see [Decoder.Wait].
func (d *Decoder) Feed(msgs []tui.Msg, p []byte) []tui.Msg {
	d.out = msgs
	d.feed(p)
	msgs, d.out = d.out, nil
	return msgs
}

// Wait returns how long to wait for more input before calling Flush, or 0 if nothing is held.
func (d *Decoder) Wait() time.Duration {
	switch {
	case d.state == ground:
		return 0
	case d.state == inPaste:
		return PasteWait
	case d.state == inRune, d.state == inCSI && len(d.held) > 2, d.state == inLinuxKey, d.state == inX10Mouse, d.heldIsSequence():
		return SequenceWait
	}
	return EscapeWait
}

// Flush appends to msgs what the held bytes mean if no more are coming.
func (d *Decoder) Flush(msgs []tui.Msg) []tui.Msg {
	d.out = msgs
	for d.state != ground {
		d.abandon()
	}
	msgs, d.out = d.out, nil
	return msgs
}

func (d *Decoder) feed(p []byte) {
	for len(p) > 0 {
		if d.state == inPaste {
			p = d.feedPaste(p)
		} else if d.step(p[0]) {
			p = p[1:]
		} else {
			d.abandon()
		}
	}
}

// step takes one byte. It returns false if the byte cannot continue what is held.
func (d *Decoder) step(b byte) bool {
	switch d.state {
	case ground:
		switch {
		case b == esc:
			d.hold(afterEscape, b)
		case b >= utf8.RuneSelf:
			return d.stepRune(b)
		default:
			d.out = append(d.out, KeyOf(rune(b)))
		}
	case inRune:
		return !utf8.RuneStart(b) && d.stepRune(b)
	case afterEscape:
		return d.stepEscape(b)
	case inCSI:
		return d.stepCSI(b)
	case inLinuxKey:
		if b < 'A' || b > 'E' {
			return false
		}
		d.finishKey(tui.KeyF1 + tui.Key(b-'A'))
	case inX10Mouse:
		if b < ' ' && b != 0 { // 0 stands for a position too large to encode
			return false
		}
		d.hold(inX10Mouse, b)
		if isWholeX10(d.held) {
			d.finish(x10Mouse(d.held))
		}
	case inString:
		return d.stepString(b)
	case inStringEnd:
		if b != '\\' {
			return false
		}
		d.finish(stringReply(d.held))
	}
	return true
}

func (d *Decoder) stepRune(b byte) bool {
	d.hold(inRune, b)
	text, mod := d.held, tui.Mod(0)
	if text[0] == esc {
		text, mod = text[1:], tui.Alt
	}
	if !utf8.FullRune(text) {
		return true
	}
	r, size := utf8.DecodeRune(text)
	if isIntroducer(rune(text[0])) { // xterm may send it as a bare byte, which starts no character
		r = rune(text[0])
	}
	switch {
	case isIntroducer(r):
		d.held, d.eightBit = append(d.held[:0], esc), true
		return d.stepEscape(byte(r) - c1Offset)
	case size == 1 || !isCharacter(int(r)):
		d.finish(unknown(d.held))
	default:
		d.finish(press(tui.Key(r), mod))
	}
	return true
}

func (d *Decoder) stepEscape(b byte) bool {
	if d.Keyboard == HP && !d.eightBit {
		if k, ok := hpKey(b); ok {
			d.finishKey(k)
			return true
		}
	}
	switch {
	case b == '[' || b == 'O':
		d.hold(inCSI, b)
	case b == ']' || b == 'P' || b == '_':
		d.hold(inString, b)
	case d.doubled:
		return false
	case b == esc:
		d.doubled = true
	case b >= utf8.RuneSelf:
		return d.stepRune(b)
	case b == '\t' && d.Keyboard == Linux:
		d.finish(tui.KeyTab.With(tui.Shift))
	default:
		d.finish(KeyOf(rune(b)).With(tui.Alt))
	}
	return true
}

func (d *Decoder) stepCSI(b byte) bool {
	ss3, params := d.held[1] == 'O', d.held[2:]
	switch {
	case !ss3 && len(params) == 0 && d.Keyboard == SCO && d.finishSCO(b):
	case b < ' ' || b >= del:
		return false
	case ss3 && b < '@' && (!isDigit(b) && b != ';' || len(params) > 4):
		return false
	case !ss3 && len(params) == 0 && b == '[':
		d.hold(inLinuxKey, b)
	case !ss3 && len(params) == 0 && b == 'M':
		d.hold(inX10Mouse, b)
	case b >= '@', b == '$' && len(params) > 0 && digits(params) == len(params): // rxvt ends shifted keys with $
		return d.finishCSI(b)
	case len(d.held) < maxCSI:
		d.hold(inCSI, b)
	}
	return true
}

// finishSCO ends CSI and final as an SCO key, if it can be one.
func (d *Decoder) finishSCO(final byte) bool {
	k, ok := scoKey(final)
	if ok = ok && d.Keyboard.mayBeSCO(); ok {
		d.finishKey(k)
	}
	return ok
}

func (d *Decoder) stepString(b byte) bool {
	osc := d.held[1] == ']'
	switch {
	case osc && len(d.held) == 2 && !isDigit(b) && b != 'l' && b != 'L': // l and L report titles
		return false
	case b == esc && len(d.held) > 2:
		d.state = inStringEnd
	case b == bel && osc:
		d.finish(stringReply(d.held))
	case d.eightBit && b == c1End[1]:
		d.finish(stringReply(bytes.TrimSuffix(d.held, []byte(c1End[:1]))))
	case b < ' ' || b == del:
		return false
	case len(d.held) < maxString:
		d.hold(inString, b)
	}
	return true
}

func (d *Decoder) hold(next state, b byte) {
	d.state, d.held = next, append(d.held, b)
}

// finish ends what is held, which amounts to msgs.
func (d *Decoder) finish(msgs ...tui.Msg) {
	if d.doubled {
		d.out = append(d.out, tui.KeyEscape)
	}
	d.out = append(d.out, msgs...)
	d.state, d.held, d.doubled, d.eightBit = ground, d.held[:0], false, false
}

// finishKey ends a key's sequence. Some terminals send Alt as an ESC before it.
func (d *Decoder) finishKey(k tui.Key) {
	if d.doubled && k.Base() != tui.KeyEscape {
		k, d.doubled = k.With(tui.Alt), false
	}
	d.finish(k)
}
