package cell

import (
	"bytes"
	"iter"
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
)

// Contains reports whether text is on the screen, as [Frame.Find] looks for it.
func (f Frame) Contains(text string) bool {
	_, ok := f.Find(text)
	return ok
}

// Find returns the cells of the first place, in reading order, that shows text. A
// match is made of whole cells. Text with several lines matches where they stand one
// below the other, starting in the same column. Empty text matches nowhere.
func (f Frame) Find(text string) (Rect, bool) {
	for area := range f.matches(text) {
		return area, true
	}
	return Rect{}, false
}

// FindAll returns every place that [Frame.Find] could, without those that overlap an
// earlier one on the same row.
func (f Frame) FindAll(text string) []Rect { return slices.Collect(f.matches(text)) }

func (f Frame) matches(text string) iter.Seq[Rect] {
	return func(yield func(Rect) bool) {
		s := f.screen()
		lines := bytes.Split(bytes.TrimSuffix([]byte(text), []byte("\n")), []byte("\n"))
		buf := make([]byte, 0, 256)
		for row := 0; row+len(lines) <= s.Height; row++ {
			if buf = s.Refs.AppendText(buf[:0], s.Rows[row]...); !bytes.Contains(buf, lines[0]) {
				continue
			}
			for col := 0; col < s.Width; col++ {
				if width := blockWidth(s, col, row, lines); width > 0 {
					if !yield(Rect{col, row, width, len(lines)}) {
						return
					}
					col += width - 1
				}
			}
		}
	}
}

// blockWidth returns the width of lines if they stand at col, row, and otherwise 0.
func blockWidth(s *grid.Screen, col, row int, lines [][]byte) int {
	width := 0
	var buf [grid.MaxClusterBytes]byte
	for i, line := range lines {
		cells := s.Rows[row+i][col:]
		n := 0
		for len(line) > 0 {
			if n >= len(cells) || cells[n].IsTail() {
				return 0
			}
			var ok bool
			if line, ok = bytes.CutPrefix(line, s.Refs.AppendText(buf[:0], cells[n])); !ok {
				return 0
			}
			n += cells[n].Width()
		}
		width = max(width, n)
	}
	return width
}
