// Package ansi reads and writes the escape sequences in a program's output.
package ansi

import (
	"strconv"
	"unicode/utf8"
	"unsafe"
)

// Limits of the [Parser]. A larger parameter counts as MaxParam. A sequence past
// any other limit is read to its end and dropped.
const (
	MaxParams   = 64
	MaxParam    = 1<<24 - 1
	MaxOSCBytes = 8 << 20  // a clipboard
	MaxDCSBytes = 64 << 20 // a Sixel image; an APC may be as long
)

// The controls that steer the parser.
const (
	bel = 0x07
	can = 0x18
	sub = 0x1a
	esc = 0x1b
	del = 0x7f
)

// Kind is what [Parser.Next] found.
type Kind uint8

// The kinds, with the fields of the [Parser] that describe them.
const (
	None    Kind = iota // nothing yet
	Text                // Data: whole characters or stray bytes, without C0 controls or DEL
	Control             // Final: a C0 control or DEL
	Escape              // Intermediate, Final
	CSI                 // Prefix, Params, Intermediate, Final
	OSC                 // Data, and Final: BEL, or a backslash for ST
	DCS                 // Data: all between ESC P and ST
	APC                 // Data: all between ESC _ and ST
)

type state uint8

const (
	ground state = iota
	inRune
	inEscape
	inCSI
	inString
	inStringEscape
)

// A Parser splits UTF-8 output into text, controls and sequences. What it finds does
// not depend on how the input is cut, except that text may come in more pieces. The
// zero Parser is ready for use.
//
// As in xterm, a control inside a CSI takes effect at once, CAN, SUB and ESC abandon
// a sequence, and bytes over 0x7f are never controls. PM and SOS are dropped.
type Parser struct {
	// Data may share memory with the input or the Parser: copy it to keep it past
	// the next call.
	Data                        string
	Prefix, Intermediate, Final byte
	Params                      Params

	state   state
	opener  byte // the byte after ESC that began the string
	dropped bool // the sequence is malformed or too long
	buf     []byte
}

// Params are the numbers of a CSI. One that is left out is zero.
type Params struct {
	n      int
	colons uint64 // bit i: a colon stands before value i
	values [MaxParams]int32
}

// Len returns the number of parameters, subparameters included.
func (p *Params) Len() int { return p.n }

// At returns parameter i, or zero if there are fewer.
func (p *Params) At(i int) int {
	if i >= p.n {
		return 0
	}
	return int(p.values[i%MaxParams])
}

// Count returns parameter i, or 1 if that is zero or left out.
func (p *Params) Count(i int) int { return max(p.At(i), 1) }

// HasColons reports whether there are subparameters.
func (p *Params) HasColons() bool { return p.colons != 0 }

// Flatten makes each sub-parameter a parameter of its own.
func (p *Params) Flatten() { p.colons = 0 }

// View returns b as a string without copying it, for [Parser.Next]. The caller must
// not change b while it uses the string or a part of it.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Idle reports whether p stands between sequences and characters. An idle Parser
// need not be shown text and controls that the caller handles itself.
func (p *Parser) Idle() bool { return p.state == ground }

// Next reads the non-empty s up to the end of the next thing in it, and returns its
// kind and the number of bytes read. That number is zero only when Next gives up
// on something unfinished from an earlier call.
func (p *Parser) Next(s string) (kind Kind, n int) {
	switch p.state {
	case ground:
		switch b := s[0]; {
		case b == esc && len(s) > 1 && s[1] == '[':
			p.beginCSI()
			return p.csi(s, 2)
		case b == esc:
			p.beginEscape()
			return None, 1
		case b < ' ' || b == del:
			p.Final = b
			return Control, 1
		}
		return p.text(s)
	case inRune:
		return p.finishRune(s)
	case inEscape:
		return p.escape(s[0])
	case inCSI:
		return p.csi(s, 0)
	case inString:
		return p.stringBody(s)
	}
	if s[0] == '\\' {
		return p.endString("", '\\'), 1
	}
	p.beginEscape()
	return p.escape(s[0])
}

func (p *Parser) text(s string) (Kind, int) {
	n := 0
	for n < len(s) && s[n] >= ' ' && s[n] != del {
		n++
	}
	p.Data = s[:n]
	if n < len(s) {
		return Text, n
	}
	for i := n - 1; i >= max(n-utf8.UTFMax+1, 0); i-- {
		if utf8.RuneStart(s[i]) && !utf8.FullRuneInString(s[i:]) {
			if i > 0 {
				p.Data = s[:i]
				return Text, i
			}
			p.state, p.buf = inRune, append(p.buf[:0], s...)
			return None, n
		}
	}
	return Text, n
}

func (p *Parser) finishRune(s string) (Kind, int) {
	n := 0
	if b := s[0]; !utf8.RuneStart(b) {
		p.buf, n = append(p.buf, b), 1
		if !utf8.FullRune(p.buf) {
			return None, n
		}
	}
	p.state, p.Data = ground, View(p.buf)
	return Text, n
}

func (p *Parser) beginEscape() { p.state, p.Intermediate, p.dropped = inEscape, 0, false }

func (p *Parser) beginCSI() {
	p.state, p.Prefix, p.Intermediate, p.dropped = inCSI, 0, 0, false
	p.Params.n, p.Params.colons, p.Params.values[0] = 0, 0, 0
}

// interrupt handles a byte that is not part of the sequence in which it stands.
func (p *Parser) interrupt(b byte) (Kind, int) {
	switch {
	case b == esc:
		p.beginEscape()
	case b == can || b == sub:
		p.state = ground
	case b > del:
		p.state = ground
		return None, 0
	case b < ' ':
		p.Final = b
		return Control, 1
	}
	return None, 1
}

// collect takes an intermediate byte. No sequence in use has two.
func (p *Parser) collect(b byte) { p.dropped, p.Intermediate = p.dropped || p.Intermediate != 0, b }

func (p *Parser) finish(kind Kind, final byte) Kind {
	p.state, p.Final = ground, final
	if p.dropped {
		return None
	}
	return kind
}

func (p *Parser) escape(b byte) (Kind, int) {
	switch {
	case b < ' ' || b >= del:
		return p.interrupt(b)
	case b < '0':
		p.collect(b)
	case p.Intermediate == 0 && b == '[':
		p.beginCSI()
	case p.Intermediate == 0 && (b == ']' || b == 'P' || b == 'X' || b == '^' || b == '_'):
		p.state, p.opener, p.buf, p.dropped = inString, b, p.buf[:0], b == 'X' || b == '^'
	default:
		return p.finish(Escape, b), 1
	}
	return None, 1
}

func (p *Parser) csi(s string, i int) (Kind, int) {
	params := &p.Params
	for i < len(s) {
		b := s[i]
		switch {
		case b-'0' <= ';'-'0' && p.Intermediate == 0:
			i = p.numbers(s, i)
			continue
		case b-'@' < del-'@':
			return p.finish(CSI, b), i + 1
		case b < ' ' || b >= del:
			kind, n := p.interrupt(b)
			return kind, i + n
		case b < '0':
			p.collect(b)
		case params.n == 0 && p.Prefix == 0 && p.Intermediate == 0:
			p.Prefix = b
		default:
			p.dropped = true
		}
		i++
	}
	return None, i
}

// numbers reads digits and separators from s[i:], and returns where they end.
func (p *Parser) numbers(s string, i int) int {
	params := &p.Params
	at := uint(max(params.n-1, 0))
	value := params.values[at%MaxParams]
	for ; uint(i) < uint(len(s)); i++ {
		digit := s[i] - '0'
		if digit <= 9 {
			if value <= MaxParam { // and so it cannot overflow
				value = value*10 + int32(digit)
			}
			continue
		}
		if digit > ';'-'0' {
			break
		}
		params.values[at%MaxParams], value = min(value, MaxParam), 0
		if at++; at == MaxParams {
			at, p.dropped = 0, true
		}
		if digit == ':'-'0' {
			params.colons |= 1 << (at % MaxParams)
		}
	}
	params.values[at%MaxParams], params.n = min(value, MaxParam), int(at)+1
	return i
}

func (p *Parser) stringBody(s string) (Kind, int) {
	for i := range len(s) {
		switch b := s[i]; {
		case b >= ' ':
		case b == bel && p.opener == ']':
			return p.endString(s[:i], b), i + 1
		case b == esc && i+1 < len(s) && s[i+1] == '\\':
			return p.endString(s[:i], '\\'), i + 2
		case b == esc:
			p.keep(s[:i])
			p.state = inStringEscape
			return None, i + 1
		case b == can || b == sub:
			p.state = ground
			return None, i + 1
		}
	}
	p.keep(s)
	return None, len(s)
}

// fits reports whether the string can take more bytes, and drops it if not.
func (p *Parser) fits(more int) bool {
	limit := MaxDCSBytes
	if p.opener == ']' {
		limit = MaxOSCBytes
	}
	if len(p.buf)+more > limit {
		p.dropped, p.buf = true, nil
	}
	return !p.dropped
}

func (p *Parser) keep(s string) {
	if p.fits(len(s)) {
		p.buf = append(p.buf, s...)
	}
}

func (p *Parser) endString(last string, final byte) Kind {
	if p.Data = last; p.fits(len(last)) && len(p.buf) > 0 {
		p.buf = append(p.buf, last...)
		p.Data = View(p.buf)
	}
	switch p.opener {
	case ']':
		return p.finish(OSC, final)
	case '_':
		return p.finish(APC, final)
	}
	return p.finish(DCS, final)
}

// AppendPending appends bytes that bring an idle Parser into the middle of the same
// sequence or character as p. It appends nothing if p is idle.
func (p *Parser) AppendPending(dst []byte) []byte {
	switch p.state {
	case ground:
		return dst
	case inRune:
		return append(dst, p.buf...)
	case inString, inStringEscape:
		switch {
		case !p.dropped:
			dst = append(append(dst, esc, p.opener), p.buf...)
		case p.opener == ']':
			dst = append(dst, "\x1b]-"...) // no command begins so
		default:
			dst = append(dst, "\x1bX"...)
		}
		if p.state == inStringEscape {
			dst = append(dst, esc)
		}
		return dst
	}
	if dst = append(dst, esc); p.state == inCSI {
		dst = append(dst, '[')
	}
	if p.dropped {
		return append(dst, "  "...)
	}
	if p.state == inCSI {
		dst = p.appendParams(dst)
	}
	if p.Intermediate != 0 {
		dst = append(dst, p.Intermediate)
	}
	return dst
}

// AppendCSI appends the CSI that Next has just found.
func (p *Parser) AppendCSI(dst []byte) []byte {
	if dst = p.appendParams(append(dst, esc, '[')); p.Intermediate != 0 {
		dst = append(dst, p.Intermediate)
	}
	return append(dst, p.Final)
}

func (p *Parser) appendParams(dst []byte) []byte {
	if p.Prefix != 0 {
		dst = append(dst, p.Prefix)
	}
	for i := range p.Params.n {
		if i > 0 {
			dst = append(dst, ";:"[p.Params.colons>>i&1])
		}
		dst = strconv.AppendInt(dst, int64(p.Params.values[i]), 10)
	}
	return dst
}
