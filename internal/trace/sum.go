package trace

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// Stored traces hold these sums, so what goes into them cannot change within a version.

// FrameOf returns the sums of a screen: of its rows and title, and of its styles, its cursor and
// the cells that its images own.
func FrameOf(s *grid.Screen) Frame {
	var f Frame
	text, look := make([]byte, 0, 1024), make([]byte, 0, 1024)
	for _, row := range s.Rows {
		text = append(s.Refs.AppendText(text[:0], row...), '\n')
		look = look[:0]
		for col, c := range row {
			if col == 0 || c.Pen() != row[col-1].Pen() || c.IsImage() != row[col-1].IsImage() {
				look = appendLook(appendNumbers(look, col), c, &s.Refs)
			}
		}
		f.Text, f.Look = crc32.Update(f.Text, crc32.IEEETable, text), crc32.Update(f.Look, crc32.IEEETable, look)
	}
	f.Text = crc32.Update(f.Text, crc32.IEEETable, []byte(s.Title))
	if c := s.Cursor; c.Visible {
		f.Look = crc32.Update(f.Look, crc32.IEEETable, appendNumbers(look[:0], c.Col, c.Row, int(c.Shape)))
	}
	return f
}

func appendLook(dst []byte, c grid.Cell, refs *grid.Refs) []byte {
	if c.IsImage() {
		return append(dst, "image"...)
	}
	p := c.Pen()
	dst = appendNumbers(dst, int(p.Fg()), int(p.Bg()), int(p.UnderlineColor()), int(p.Attrs()), int(p.Underline()))
	return append(dst, refs.URL(p.Link())...)
}

func appendNumbers(dst []byte, numbers ...int) []byte {
	for _, n := range numbers {
		dst = binary.LittleEndian.AppendUint32(dst, uint32(n))
	}
	return dst
}

// ZonesOf returns the sum of a layout's IDs and focus. Sizes are left out, since they may follow the text.
func ZonesOf(layout tui.Layout) Zones {
	var ids []byte
	for _, zone := range layout.Zones() {
		ids = append(append(ids, zone.ID...), '\n')
	}
	return Zones{crc32.ChecksumIEEE(append(ids, layout.Focus()...))}
}
