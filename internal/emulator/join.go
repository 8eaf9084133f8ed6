package emulator

import (
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
)

// A junction is a glyph, without its style, and the rune that comes after it.
type junction struct {
	glyph grid.Cell
	next  rune
}

// A joining is what becomes of a junction.
type joining struct {
	junction
	joined grid.Cell // zero if the rune starts a glyph of its own
	last   printed
}

// joinings remembers the latest, since output repeats its emoji and accents and finding the end
// of a cluster is slow. It holds for one table.
type joinings [64]joining

func isRegionalIndicator(r rune) bool { return r >= 0x1f1e6 && r <= 0x1f1ff }

// join adds r to the glyph before the cursor, and reports whether it belongs there.
func (t *Terminal) join(r rune) bool {
	col, ok := t.previous()
	if !ok {
		return false
	}
	t.compact()
	l := t.lines[t.row]
	old := l.cells[col]
	at := junction{old.WithPen(grid.Pen{}), r}
	content, _ := old.Rune()
	known := &t.joinings[uint32(content*31+r)%uint32(len(t.joinings))]
	if known.junction != at {
		*known = t.newJoining(at)
	}
	if known.joined == (grid.Cell{}) {
		return false
	}
	t.last = known.last
	glyph := known.joined.WithPen(old.Pen())
	if glyph.IsWide() == old.IsWide() {
		l.cells[col] = glyph
		l.touch(col + 1)
		return true
	}
	// The glyph has grown, and is printed again in place of its narrow form.
	t.col, t.pendingWrap = col, false
	if t.modes.has(insertMode) {
		t.shiftCells(-1)
	} else {
		l.fill(col, col+1, t.blank())
	}
	if !t.put(glyph) {
		t.put(old)
		t.last = printedOther
	}
	return true
}

func (t *Terminal) newJoining(at junction) joining {
	t.scratch = utf8.AppendRune(t.table.AppendText(t.scratch[:0], at.glyph), at.next)
	text, wide := ansi.View(t.scratch), at.glyph.IsWide()
	if !t.codePointWidths {
		cluster, width := grid.NextCluster(text)
		if len(cluster) < len(text) {
			return joining{junction: at}
		}
		wide = wide || width == 2
	}
	if len(text) > grid.MaxClusterBytes {
		return joining{at, at.glyph, printedOther}
	}
	j := joining{at, t.table.Glyph(text, wide, grid.Pen{}), printedOther}
	// Only a joiner lets a plain rune into an emoji.
	if first, _ := utf8.DecodeRuneInString(text); unicode.Is(unicode.So, first) && at.next != '\u200d' {
		j.last = printedPlain
	}
	return j
}
