package grid

import (
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
)

// TabWidth is the distance between tab stops.
const TabWidth = 8

// segment is the one place that asks for clusters and widths. Its options are
// fixed, so that no locale or environment variable changes a frame.
func segment(s string) (cluster string, width int) {
	g := displaywidth.Options{}.StringGraphemes(s)
	g.Next()
	cluster, width = g.Value(), g.Width()
	// The library lets an emoji selector widen anything, even a mark that has nothing to stand on.
	if first, size := utf8.DecodeRuneInString(cluster); strings.HasPrefix(cluster[size:], "\ufe0f") && (displaywidth.Options{}).Rune(first) == 0 {
		width = 0
	}
	return cluster, width
}

// plainWidths caches PlainWidth, two bits a rune: the width plus one, or zero
// before the first use.
var plainWidths [(unicode.MaxRune + 1) / 16]atomic.Uint32

// PlainWidth returns the width of a plain rune: one that is printable and never
// shares a cluster with another plain rune. It returns 0 for the rest, such as
// controls, marks, joiners, regional indicators and conjoining jamo.
func PlainWidth(r rune) int {
	if bits := plainWidths[r>>4].Load() >> (r & 15 * 2) & 3; bits != 0 {
		return int(bits - 1)
	}
	return learnWidth(r)
}

// KnownWide reports whether [PlainWidth] has given 2 for r. It is false for a rune not yet seen, and for
// what an overlong or a surrogate form decodes to.
func KnownWide(r rune) bool { return plainWidths[r>>4].Load()>>(r&15*2)&3 == 3 }

// IsLine reports whether r is a box-drawing or block character, which can fill a screen. All are narrow.
func IsLine(r rune) bool { return r >= 0x2500 && r < 0x25a0 }

func learnWidth(r rune) int {
	s := string(r)
	doubled, width := segment(s + s)
	after, _ := segment("a" + s)
	before, _ := segment(s + "a")
	if doubled != s || after != "a" || before != s || unicode.IsControl(r) {
		width = 0
	}
	plainWidths[r>>4].Or(uint32(width+1) << (r & 15 * 2))
	return width
}

// NextCluster returns the first grapheme cluster of the non-empty s and its width:
// 0 for controls and other invisible clusters, otherwise 1 or 2. A byte that is
// not UTF-8 is a cluster of width 1.
func NextCluster(s string) (cluster string, width int) {
	r, size := utf8.DecodeRuneInString(s)
	if r == utf8.RuneError && size == 1 {
		return s[:1], 1
	}
	if width = PlainWidth(r); width > 0 {
		if size == len(s) || s[size] < utf8.RuneSelf {
			return s[:size], width
		}
		if next, _ := utf8.DecodeRuneInString(s[size:]); PlainWidth(next) > 0 {
			return s[:size], width
		}
	} else if unicode.IsControl(r) {
		if strings.HasPrefix(s, "\r\n") {
			size = 2
		}
		return s[:size], 0
	}
	cluster, width = segment(s)
	// The segmenter lets a stray byte into a cluster; end the cluster before it.
	for i, r := range cluster {
		if r == utf8.RuneError && i > 0 && !strings.HasPrefix(cluster[i:], string(utf8.RuneError)) {
			return segment(cluster[:i])
		}
	}
	return cluster, width
}

// word returns the first eight bytes of s, the first lowest.
func word(s string) uint64 {
	s = s[:8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// printable reports whether every byte of w is from ' ' to '~'.
func printable(w uint64) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	return (w|(w+ones)|(w-' '*ones))&highs == 0
}

func (p Pen) ascii(char byte) Cell { return Cell{p.lo | uint64(char^' '), p.hi} }

// asciiRun returns the length of the prefix of s in which every byte is a cluster
// of width 1.
func asciiRun(s string) int {
	n := 0
	for n+8 <= len(s) && printable(word(s[n:])) {
		n += 8
	}
	for n < len(s) && s[n]-' ' <= '~'-' ' {
		n++
	}
	if n > 0 && n < len(s) && s[n] >= utf8.RuneSelf {
		n-- // a mark may follow the last one
	}
	return n
}

// asciiPrefix is asciiRun, up to limit.
func asciiPrefix(s string, limit int) int {
	if limit < len(s)-2 { // two bytes further, so that the cut is not mistaken for the end of a cluster
		s = s[:limit+2]
	}
	return min(asciiRun(s), limit)
}

// IsASCII reports whether every byte of s is a cluster of width 1.
func IsASCII(s string) bool {
	if len(s) < 8 {
		for i := range len(s) {
			if s[i]-' ' > '~'-' ' {
				return false
			}
		}
		return true
	}
	for n := 0; n+8 < len(s); n += 8 {
		if !printable(word(s[n:])) {
			return false
		}
	}
	return printable(word(s[len(s)-8:]))
}

// Fit returns the length in bytes and the width of the longest prefix of the line s
// that takes at most limit columns when it starts col columns after a tab stop.
func Fit(s string, col, limit int) (size, width int) {
	for size < len(s) && limit >= 0 {
		room := limit - width
		if n := asciiPrefix(s[size:], room); n > 0 {
			size, width = size+n, width+n
			continue
		}
		cluster, w := NextCluster(s[size:])
		if cluster == "\t" {
			w = TabWidth - (col+width)%TabWidth
		}
		if w > room {
			break
		}
		size, width = size+len(cluster), width+w
	}
	return size, width
}

// Print draws the line s into row, starting at column col and touching only the
// columns from lo up to hi, which lie within row. Tab stops are counted from the
// column origin. It returns the column after the text, or one at or past hi if the
// text was cut there. Controls draw nothing, and half a wide glyph is a space.
func (t *Table) Print(row []Cell, lo, hi, origin, col int, s string, p Pen) int {
	if col < lo {
		size, width := Fit(s, max(col-origin, 0), lo-col)
		s, col = s[size:], col+width
	}
	if s == "" || col >= hi {
		return col
	}
	start := max(col, lo)
	splitsLeft := start > 0 && start < hi && row[start].IsTail()
	for s != "" && col < hi {
		if col >= lo {
			n := asciiPrefix(s, hi-col)
			p.write(row[col:], s[:n])
			if s, col = s[n:], col+n; s == "" || col == hi {
				break
			}
		}
		cluster, width := NextCluster(s)
		s = s[len(cluster):]
		tab := cluster == "\t"
		if tab {
			width = TabWidth - max(col-origin, 0)%TabWidth
		}
		switch {
		case width == 0:
		case tab || col < lo || col+width > hi:
			Fill(row[min(max(col, lo), hi):min(col+width, hi)], p.Blank())
		case width == 1:
			row[col] = t.Glyph(cluster, false, p)
		default:
			row[col], row[col+1] = t.Glyph(cluster, true, p), p.Tail()
		}
		col += width
	}
	if end := min(col, hi); end > start {
		if splitsLeft {
			row[start-1].lo &^= glyphMask
		}
		if end < len(row) && row[end].IsTail() {
			row[end].lo &^= glyphMask
		}
	}
	return col
}

// PrintASCII is [Table.Print] for a line that is not empty, fits in row and passes [IsASCII].
func PrintASCII(row []Cell, col int, s string, p Pen) {
	Split(row, col)
	Split(row, col+len(s))
	p.write(row[col:], s)
}

// write gives each byte of s a cell.
func (p Pen) write(cells []Cell, s string) {
	for ; len(s) >= 8; s, cells = s[8:], cells[8:] {
		to := (*[8]Cell)(cells)
		to[0], to[1], to[2], to[3] = p.ascii(s[0]), p.ascii(s[1]), p.ascii(s[2]), p.ascii(s[3])
		to[4], to[5], to[6], to[7] = p.ascii(s[4]), p.ascii(s[5]), p.ascii(s[6]), p.ascii(s[7])
	}
	for i := range cells[:len(s)] {
		cells[i] = p.ascii(s[i])
	}
}

// StripControls returns s as valid UTF-8 without C0 and C1 controls, so that it can
// stand inside an escape sequence without ending it.
func StripControls(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, s)
}
