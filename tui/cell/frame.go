// Package cell describes a terminal's screen: colours, styles, rectangles, the width
// of text, and the [Frame] that tests inspect.
//
// Every position is 0-based, column then row.
package cell

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
)

// A Cell is one position on the screen.
type Cell struct {
	Text  string // a grapheme cluster; " " if blank, and "" for the second half of a wide one
	Width int    // 1, 2, or 0 for the second half of a wide cluster
	Style Style
	Image bool // an image owns the cell, whose Text is then " "
}

// A Frame is a snapshot of a screen. It never changes, and is cheap to copy and safe
// for concurrent use. The zero Frame has no cells.
type Frame grid.Snapshot

func (f Frame) screen() *grid.Screen { return grid.Snapshot(f).Screen() }

// Width returns the number of columns.
func (f Frame) Width() int { return f.screen().Width }

// Height returns the number of rows.
func (f Frame) Height() int { return f.screen().Height }

// Bounds returns the rectangle of the whole frame.
func (f Frame) Bounds() Rect { return Rect{Width: f.Width(), Height: f.Height()} }

// Title returns the window title.
func (f Frame) Title() string { return f.screen().Title }

// Cursor returns the text cursor.
func (f Frame) Cursor() Cursor {
	c := f.screen().Cursor
	return Cursor{c.Col, c.Row, c.Visible, CursorShape(c.Shape)}
}

// Cell returns the cell at col, row. It panics if that is outside the frame.
func (f Frame) Cell(col, row int) Cell {
	s := f.screen()
	if !f.Bounds().Contains(col, row) {
		panic(fmt.Sprintf("cell: col %d, row %d is outside the %dx%d frame", col, row, s.Width, s.Height))
	}
	c := s.Rows[row][col]
	return Cell{Text: s.Refs.Text(c), Width: c.Width(), Style: styleOf(c.Pen(), &s.Refs), Image: c.IsImage()}
}

// Row returns the text of a row without its trailing spaces. It panics if the row is
// outside the frame.
func (f Frame) Row(row int) string {
	s := f.screen()
	if row < 0 || row >= s.Height {
		panic(fmt.Sprintf("cell: row %d is outside the %dx%d frame", row, s.Width, s.Height))
	}
	var buf [256]byte
	return string(bytes.TrimRight(s.Refs.AppendText(buf[:0], s.Rows[row]...), " "))
}

// Rows returns the text of every row, as [Frame.Row] does.
func (f Frame) Rows() []string {
	rows := make([]string, f.Height())
	for i := range rows {
		rows[i] = f.Row(i)
	}
	return rows
}

// Text returns the rows joined by newlines, without the empty rows at the bottom.
func (f Frame) Text() string { return strings.TrimRight(strings.Join(f.Rows(), "\n"), "\n") }

// String returns the whole screen with each row between | marks, for messages.
func (f Frame) String() string {
	s := f.screen()
	var out []byte
	for _, row := range s.Rows {
		out = append(s.Refs.AppendText(append(out, '|'), row...), "|\n"...)
	}
	return strings.TrimSuffix(string(out), "\n")
}

// Crop returns the part of the frame inside area as a frame of its own. Half of a wide
// cluster becomes a space, and the cursor is hidden if it lies outside.
func (f Frame) Crop(area Rect) Frame {
	s := *f.screen()
	area = area.Intersect(f.Bounds())
	rows := make([][]grid.Cell, area.Height)
	wraps := make([]grid.Wrap, area.Height)
	for i := range rows {
		wraps[i] = s.WrapOf(area.Row+i).Crop(area.Col, area.Right())
		row := slices.Clone(s.Rows[area.Row+i])
		grid.Split(row, area.Col)
		grid.Split(row, area.Right())
		rows[i] = row[area.Col:area.Right()]
	}
	s.Width, s.Height, s.Rows, s.Wraps, s.Seams = area.Width, area.Height, rows, wraps, nil
	for _, seam := range f.screen().Seams {
		if seam.In(image.Rect(area.Col, area.Row, area.Right(), area.Bottom())) {
			s.Seams = append(s.Seams, seam.Moved(-area.Col, -area.Row))
		}
	}
	if area.Contains(s.Cursor.Col, s.Cursor.Row) {
		s.Cursor.Col -= area.Col
		s.Cursor.Row -= area.Row
	} else {
		s.Cursor = grid.Cursor{}
	}
	return Frame(grid.Freeze(&s))
}
