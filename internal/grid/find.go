package grid

import (
	"bytes"
	"image"
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Match is the cells that show a text: one rectangle, and one more after each soft wrap.
type Match []image.Rectangle

// Matches yields the places that show text, as cell.Frame.FindAll describes them.
func (s *Screen) Matches(text string) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		lines := bytes.Split(bytes.TrimSuffix([]byte(asItLooks(text)), []byte("\n")), []byte("\n"))
		plain := IsASCII(string(lines[0]))
		buf := make([]byte, 0, 256)
		var scratch, runsOn Match // runsOn is what the last wrapped match took of later rows
		for row := 0; row+len(lines) <= s.Height; row++ {
			if !s.runsOn(row) {
				buf = s.Refs.AppendText(buf[:0], s.Rows[row]...)
				if !bytes.Contains(buf, lines[0]) && (plain && !bytes.ContainsFunc(buf, hasLookalike) || !strings.Contains(asItLooks(string(buf)), string(lines[0]))) {
					continue
				}
			}
			for col := 0; col < s.Width; col++ {
				var ok bool
				if scratch, ok = s.matchBlock(scratch[:0], col, row, lines); !ok || slices.ContainsFunc(runsOn, image.Pt(col, row).In) {
					continue
				}
				match := slices.Clone(scratch)
				if !yield(match) {
					return
				}
				if len(match) > 1 {
					runsOn = match[1:]
				}
				col = match[0].Max.X - 1
			}
		}
	}
}

// asItLooks returns the same for texts that a reader could not tell apart on a screen.
func asItLooks(text string) string { return norm.NFD.String(strings.Map(lookalike, text)) }

// lookalike returns the plain space or hyphen for the others, and -1 for what takes no cell. The joiner
// stays, since it makes one emoji of several.
func lookalike(r rune) rune {
	const joiner = '\u200d'
	switch {
	case r < '\u00a0' || r == joiner || IsLine(r):
		return r
	case r == '\u2010' || r == '\u2011':
		return '-'
	case unicode.Is(unicode.Zs, r) && r != '\u3000' && r != '\u1680': // a wide one, and a stroke
		return ' '
	case r <= 0xffff && unicode.In(r, unicode.Cf, unicode.Variation_Selector): // the rest make flags and glyphs
		return -1
	}
	return r
}

func hasLookalike(r rune) bool { return lookalike(r) != r }

// matchBlock reports whether lines stand one below the other from col, row, and appends their cells to m.
func (s *Screen) matchBlock(m Match, col, row int, lines [][]byte) (Match, bool) {
	m = append(m, image.Rect(col, row, col, row))
	for _, line := range lines {
		for from := col; ; row++ {
			if row == s.Height {
				return m, false
			}
			end, rest, ok := s.matchRow(from, row, line)
			if !ok {
				return m, false
			}
			if len(m) == 1 && from == col && m[0].Max.Y == row {
				m[0].Max = image.Pt(max(m[0].Max.X, end), row+1)
			} else {
				m[len(m)-1] = image.Rect(from, row, end, row+1)
			}
			if len(rest) == 0 {
				break
			}
			line, from, m = rest, s.wrapAt(end, row).Next, append(m, image.Rectangle{})
		}
		if row++; len(m) > 1 {
			m = append(m, image.Rectangle{})
		}
	}
	m = slices.DeleteFunc(m, image.Rectangle.Empty)
	return m, len(m) > 0
}

// matchRow reports whether a row shows line from col on, either whole or up to a soft wrap. It
// returns the column after that, and what the next row must show.
func (s *Screen) matchRow(col, row int, line []byte) (end int, rest []byte, ok bool) {
	cells := s.Rows[row]
	var buf [MaxClusterBytes]byte
	for len(line) > 0 {
		if col >= len(cells) || cells[col].IsTail() {
			return end, rest, rest != nil
		}
		shown := s.Refs.AppendText(buf[:0], cells[col])
		if len(shown) > 1 {
			shown = []byte(asItLooks(string(shown)))
		}
		if line, ok = bytes.CutPrefix(line, shown); !ok {
			return end, rest, rest != nil
		}
		col += cells[col].Width()
		if s.wrapAt(col, row).Wraps() {
			end, rest = col, line
		}
	}
	return col, nil, true
}
