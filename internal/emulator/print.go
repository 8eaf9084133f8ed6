package emulator

import (
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
)

// printed says what came last in the output. Only a character that follows straight
// after another can share its cluster or repeat it.
type printed uint8

const (
	printedNothing printed = iota
	printedPlain           // a glyph that no plain rune can join; see grid.PlainWidth
	printedOther
)

// maxRepeat is xterm's limit on REP.
const maxRepeat = 65535

// text prints the characters at the start of s, up to a control or a byte that is
// not part of a whole character, and returns their length.
func (t *Terminal) text(s string) int {
	n := 0
	for n < len(s) && s[n] >= ' ' && s[n] != del {
		if !t.pendingWrap && t.last != printedOther && !t.modes.has(insertMode) && t.singleShift == 0 && t.charsets[t.shifted&3] == ascii {
			if size := t.printPlain(s[n:]); size > 0 {
				n += size
				continue
			}
		}
		r, size := utf8.DecodeRuneInString(s[n:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		t.print(r)
		n += size
	}
	return n
}

// printPlain is a short cut through print, for as many plain runes as fit on the line.
func (t *Terminal) printPlain(s string) int {
	l, pen := t.lines[t.row], t.ink()
	cells := l.cells[t.col:t.lineEnd()]
	splitsLeft := t.col < l.used && cells[0].IsTail()
	n, width := 0, 0
	for n < len(s) && width < len(cells) {
		if b := s[n]; b-' ' < del-' ' {
			run := printASCII(cells[width:], s[n:], pen)
			n, width = n+run, width+run
			continue
		} else if b < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(s[n:])
		w := grid.PlainWidth(r)
		if w == 0 || size == 1 || width+w > len(cells) {
			break
		}
		if w == 1 {
			cells[width] = pen.Narrow(r)
		} else {
			cells[width], cells[width+1] = pen.Wide(r), pen.Tail()
		}
		n, width = n+size, width+w
		if w == 2 {
			run := printWide(cells[width:], s[n:], pen)
			n, width = n+3*run, width+2*run
		}
	}
	if n == 0 {
		return 0
	}
	end := t.col + width
	if splitsLeft {
		l.cells[t.col-1] = l.cells[t.col-1].Pen().Blank()
	}
	if end < l.used && l.cells[end].IsTail() {
		l.cells[end] = l.cells[end].Pen().Blank()
	}
	l.touch(end)
	t.advance(width)
	t.last = printedPlain
	return n
}

// printWide prints the plain, wide runes of three bytes at the start of s, as most of CJK is, and returns
// how many. It makes no call, so that its loop stays in registers.
func printWide(cells []grid.Cell, s string, pen grid.Pen) int {
	n := 0
	for ; len(s) >= 3 && len(cells) >= 2; n++ {
		lead, second, third := rune(s[0]^0xe0), rune(s[1]^0x80), rune(s[2]^0x80)
		r := lead<<12 | second<<6 | third
		if lead > 0x0f || second|third > 0x3f || !grid.KnownWide(r) {
			break
		}
		cells[0], cells[1] = pen.Wide(r), pen.Tail()
		s, cells = s[3:], cells[2:]
	}
	return n
}

func printASCII(cells []grid.Cell, s string, pen grid.Pen) int {
	s = s[:min(len(s), len(cells))]
	cells = cells[:len(s)]
	for i := range len(s) {
		if s[i]-' ' >= del-' ' {
			return i
		}
		cells[i] = pen.Narrow(rune(s[i]))
	}
	return len(s)
}

func (t *Terminal) advance(width int) {
	end := t.lineEnd()
	t.col, t.pendingWrap = min(t.col+width, end-1), t.col+width >= end
}

// print takes one rune at a time, so that it cannot matter where a write ends.
func (t *Terminal) print(r rune) {
	r = t.translate(r)
	width, kind := grid.PlainWidth(r), printedPlain
	if width == 0 {
		if unicode.IsControl(r) {
			return
		}
		kind = printedOther
	}
	mayJoin := !t.codePointWidths && t.last != printedNothing && max(t.last, kind) == printedOther
	if t.last == printedPlain && isRegionalIndicator(r) {
		mayJoin = false // it starts a flag
	}
	if mayJoin && t.join(r) {
		return
	}
	if width == 0 {
		width = t.runeWidth(r)
	}
	switch {
	case width == 0: // a mark finds its glyph even after a move
		if mayJoin || !t.join(r) {
			return
		}
	case width == 1:
		t.put(t.ink().Narrow(r))
	case !t.put(t.ink().Wide(r)):
		kind = printedNothing
	}
	t.last = kind
}

// runeWidth measures a rune that is not plain, on its own.
func (t *Terminal) runeWidth(r rune) int {
	t.scratch = utf8.AppendRune(t.scratch[:0], r)
	_, width := grid.NextCluster(ansi.View(t.scratch))
	switch {
	case !t.codePointWidths:
		return width
	case r == '\u00ad', unicode.In(r, unicode.Regional_Indicator, unicode.Mc, unicode.Prepended_Concatenation_Mark):
		return 1
	case r >= 0x1160 && r <= 0x11ff, r >= 0xd7b0 && r <= 0xd7ff: // the vowel and final of a Hangul syllable
		return 0
	case r >= 0x1f3fb && r <= 0x1f3ff: // skin tones
		return 2
	}
	return width
}

// previous returns the column of the glyph before the cursor.
func (t *Terminal) previous() (col int, ok bool) {
	cells := t.lines[t.row].cells
	if col = t.col; !t.pendingWrap {
		col--
	}
	if col > 0 && cells[col].IsTail() {
		col--
	}
	return col, col >= 0 && !cells[col].IsImage()
}

// put prints a glyph at the cursor, and reports whether there was room for it.
func (t *Terminal) put(glyph grid.Cell) bool {
	width := glyph.Width()
	if t.pendingWrap || t.col+width > t.lineEnd() {
		if t.modes.has(autoWrap) && width <= t.right-t.left {
			t.wrapLine()
		} else if t.col+width > t.lineEnd() {
			t.pendingWrap = false
			return false
		}
	}
	t.putRun(glyph, width)
	return true
}

// putRun fills columns of the cursor's line, which has room for them, with a glyph.
func (t *Terminal) putRun(glyph grid.Cell, columns int) {
	if t.modes.has(insertMode) {
		t.shiftCells(columns)
	}
	cells := t.lines[t.row].span(t.col, t.col+columns)
	grid.Fill(cells, glyph)
	for i := 1; glyph.IsWide() && i < columns; i += 2 {
		cells[i] = glyph.Pen().Tail()
	}
	t.advance(columns)
}

// wrapLine goes on at the start of the next line.
func (t *Terminal) wrapLine() {
	wrap := grid.Wrap{End: t.col, Next: t.left} // a wide glyph did not fit
	if t.pendingWrap {
		wrap.End = t.lineEnd()
	}
	if t.row == t.bottom-1 && t.withinColumns() || t.row != t.bottom-1 && t.row < t.height-1 {
		t.lines[t.row].wrap = wrap
	}
	t.index()
	t.col = t.left
}

// repeat is REP. It works a line at a time, and scrolls for many at once.
func (t *Terminal) repeat(n int) {
	col, ok := t.previous()
	if !ok || t.last == printedNothing {
		return
	}
	glyph := t.lines[t.row].cells[col]
	width := glyph.Width()
	perLine := (t.right - t.left) / width
	wraps := t.modes.has(autoWrap) && perLine > 0
	for n = min(n, maxRepeat); n > 0; {
		if fit := min(n, (t.lineEnd()-t.col)/width); fit > 0 && !t.pendingWrap {
			t.putRun(glyph, fit*width)
			n -= fit
		} else if wraps {
			t.makeRoom(n / perLine)
			t.wrapLine()
		} else {
			t.put(glyph) // the rest would only print over this one
			return
		}
	}
}
