package emulator

import (
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/ansi"
)

const del = 0x7f

func (t *Terminal) feed(s string) {
	p := &t.parser
	for s != "" && t.replayErr == nil {
		if s[0] >= ' ' && p.Idle() && t.loading == nil {
			if s = s[t.text(s):]; s == "" {
				return
			}
		}
		kind, n := p.Next(s)
		if t.loading != nil && t.replaying {
			if t.loading.version == 1 {
				t.checkVersion1(s[:n], kind)
			}
			t.loading.read(s[:n], kind)
			if t.replayErr = t.finishLoading(); t.replayErr != nil {
				return
			}
		}
		s = s[n:]
		switch kind {
		case ansi.None:
			if !p.Idle() { // else a sequence was dropped or cancelled, which ends a cluster as any does
				continue
			}
		case ansi.Text:
			t.brokenText(p.Data)
			continue
		case ansi.Control:
			t.control(p.Final)
		case ansi.Escape:
			t.escape(p.Intermediate, p.Final)
		case ansi.CSI:
			if p.IsSGR() {
				if t.has(MisreadColons) {
					p.Params.Flatten()
				}
				t.pen = ansi.ApplySGR(t.pen, &p.Params)
			} else if !p.Params.HasColons() {
				t.csi(p)
			}
		case ansi.OSC:
			t.osc(p.Data, p.Final) // sets t.last, since a saved state ends by restoring it
			continue
		case ansi.DCS:
			t.dcs(p.Data)
		case ansi.APC:
			t.apc(p.Data)
		}
		t.last = printedNothing
	}
}

// brokenText prints text in which some bytes may not be UTF-8.
func (t *Terminal) brokenText(s string) {
	for s != "" {
		if s = s[t.text(s):]; s != "" {
			t.print(utf8.RuneError)
			s = s[1:]
		}
	}
}

func (t *Terminal) control(b byte) {
	switch b {
	case '\a':
		t.bells++
	case '\b':
		t.back(1)
	case '\t':
		t.tab(1)
	case '\n', '\v', '\f':
		if t.index(); t.modes.has(newlineMode) {
			t.carriageReturn()
		}
	case '\r':
		t.carriageReturn()
	case 0x0e: // SO
		t.shifted = 1
	case 0x0f: // SI
		t.shifted = 0
	}
}

func (t *Terminal) escape(intermediate, final byte) {
	if intermediate == '#' && final == '8' {
		t.alignmentTest()
	}
	if intermediate != 0 {
		t.designate(intermediate, final)
		return
	}
	switch final {
	case '6': // DECBI
		if t.col == t.left {
			t.shiftColumns(t.left, 1)
		} else {
			t.moveTo(t.col-1, t.row)
		}
	case '7':
		t.saveCursor()
	case '8':
		t.restoreCursor()
	case '9': // DECFI
		if t.col == t.right-1 {
			t.shiftColumns(t.left, -1)
		} else {
			t.forward(1)
		}
	case '=', '>':
		t.modes.set(appKeypad, final == '=')
	case 'D':
		t.index()
	case 'E':
		t.index()
		t.carriageReturn()
	case 'H':
		t.tabs[t.col] = true
	case 'M':
		t.reverseIndex()
	case 'N', 'O':
		t.singleShift = 2 + final - 'N'
	case 'V': // SPA
		t.protect(protectISO, true)
	case 'W': // EPA
		t.protected = false
	case 'Z':
		t.reportAttributes()
	case 'c':
		t.reset()
	case 'n', 'o':
		t.shifted = 2 + final - 'n'
	}
}

func (t *Terminal) csi(p *ansi.Parser) {
	switch {
	case p.Prefix == 0 && p.Intermediate == 0:
		if !t.move(p.Final, &p.Params) {
			t.plainCSI(p.Final, &p.Params)
		}
	case p.Prefix == 0:
		t.extendedCSI(string([]byte{p.Intermediate, p.Final}), &p.Params)
	case p.Intermediate == 0:
		t.extendedCSI(string([]byte{p.Prefix, p.Final}), &p.Params)
	case p.Prefix == '?' && p.Intermediate == '$' && p.Final == 'p':
		t.reply("\x1b[?%d;%d$y", p.Params.At(0), t.privateModeStatus(p.Params.At(0)))
	}
}

// move reports whether final is one of the sequences that only move the cursor.
func (t *Terminal) move(final byte, p *ansi.Params) bool {
	n := p.Count(0)
	col, row := t.home()
	switch final {
	case 'A':
		t.up(n)
	case 'B':
		t.down(n)
	case 'C':
		t.forward(n)
	case 'D':
		t.back(n)
	case 'E':
		t.down(n)
		t.carriageReturn()
	case 'F':
		t.up(n)
		t.carriageReturn()
	case 'G', '`':
		t.moveTo(col+n-1, t.row)
	case 'H', 'f':
		t.moveTo(col+p.Count(1)-1, row+n-1)
	case 'I':
		t.tab(n)
	case 'Z':
		t.backTab(n)
	case 'a':
		t.moveTo(t.col+n, t.row)
	case 'd':
		t.moveTo(t.col, row+n-1)
	case 'e':
		t.moveTo(t.col, t.row+n)
	default:
		return false
	}
	return true
}

func (t *Terminal) plainCSI(final byte, p *ansi.Params) {
	n := p.Count(0)
	switch final {
	case '@':
		t.shiftCells(n)
	case 'J':
		t.eraseInDisplay(p.At(0), false)
	case 'K':
		t.eraseInLine(p.At(0), false)
	case 'L':
		t.shiftLines(n)
	case 'M':
		t.shiftLines(-n)
	case 'P':
		t.shiftCells(-n)
	case 'S':
		t.endWrapInto(t.bottom)
		t.scroll(n)
	case 'T', '^':
		if p.Len() == 0 || p.Len() == 1 && p.At(0) > 0 { // the rest is highlight tracking
			t.scroll(-n)
		}
	case 'X':
		t.erase(t.lines[t.row], t.col, min(t.col+n, t.width), false)
	case 'b':
		t.repeat(n)
	case 'c':
		if p.At(0) == 0 {
			t.reportAttributes()
		}
	case 'g':
		switch p.At(0) {
		case 0:
			t.tabs[t.col] = false
		case 3:
			clear(t.tabs)
		}
	case 'h', 'l':
		for i := range p.Len() {
			t.modes.set(ansiModes[p.At(i)], final == 'h')
		}
	case 'n':
		t.reportStatus(p.At(0))
	case 'r':
		t.setMargins(&t.top, &t.bottom, n, p.At(1), t.height)
	case 's':
		if t.modes.has(sideMargins) {
			t.setMargins(&t.left, &t.right, n, p.At(1), t.width)
		} else {
			t.saveCursor()
		}
	case 't':
		t.window(p)
	case 'u':
		t.restoreCursor()
	}
}

// extendedCSI takes the sequences named by a prefix or an intermediate, and a final.
func (t *Terminal) extendedCSI(name string, p *ansi.Params) {
	n := p.Count(0)
	switch name {
	case " @": // SL
		t.shiftColumns(t.left, -n)
	case " A": // SR
		t.shiftColumns(t.left, n)
	case " q": // DECSCUSR
		if p.At(0) <= 6 {
			t.shape = uint8(p.At(0))
		}
	case "!p":
		t.softReset()
	case `"q`: // DECSCA
		t.protect(protectDEC, p.At(0) == 1 || p.At(0) > 2 && t.protected)
	case "?J":
		t.eraseInDisplay(p.At(0), true)
	case "?K":
		t.eraseInLine(p.At(0), true)
	case "${":
		t.wipeRectangle(t.rectangle(p, 0))
	case "$p":
		t.reply("\x1b[%d;%d$y", p.At(0), t.modes.status(ansiModes[p.At(0)]))
	case "$v":
		t.copyRectangle(p)
	case "$x": // DECFRA
		if r := rune(p.At(0)); r >= ' ' && r < del || r >= 0xa0 && r <= 0xff && r != 0xad {
			t.fillRectangle(t.rectangle(p, 1), t.ink().Narrow(r))
		}
	case "$z": // DECERA
		t.fillRectangle(t.rectangle(p, 0), t.blank())
	case "'}": // DECIC
		t.shiftColumns(t.col, n)
	case "'~": // DECDC
		t.shiftColumns(t.col, -n)
	case "?h", "?l", "?r", "?s":
		for i := range p.Len() {
			t.changePrivateMode(p.At(i), name[1])
		}
	case "?W": // DECST8C
		if p.At(0) == 5 {
			t.tabs = resizeTabs(nil, t.width)
		}
	case ">m", ">n", "?m", "<u", "=u", ">u", "?u":
		switch misread := t.has(MisreadKittyKeyboard); {
		case misread && name == "<u":
			t.restoreCursor()
		case !misread && !t.legacyKeyboard:
			t.keyboard(name, p)
		}
	default:
		t.query(name, p)
	}
}
