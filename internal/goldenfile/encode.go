// Package goldenfile reads, writes and compares golden frames. docs/goldens.md defines the format.
package goldenfile

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

const (
	magic   = "flipbook golden"
	version = 1

	imageMark = "▒" // stands in the grid for a cell that an image owns
	glyphMark = "?" // and for a glyph that is spelled out below it
)

// Encode returns the golden file of a frame.
func Encode(frame cell.Frame) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s %d\nsize: %s\ncursor: %s\n", magic, version, sizeText(frame), cursorText(frame))
	if frame.Title() != "" {
		fmt.Fprintf(&out, "title: %q\n", frame.Title())
	}
	out.WriteByte('\n')
	var glyphs []string
	for row := range frame.Height() {
		text, spelled := rowText(frame, row)
		fmt.Fprintf(&out, "|%s|\n", text)
		glyphs = append(glyphs, spelled...)
	}
	writeSection(&out, "glyphs", glyphs)
	writeSection(&out, "styles", styleLines(frame))
	writeSection(&out, "images", imageLines(frame))
	return out.Bytes()
}

func writeSection(out *bytes.Buffer, name string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintf(out, "\n%s:\n%s\n", name, strings.Join(lines, "\n"))
	}
}

func sizeText(frame cell.Frame) string { return fmt.Sprintf("%dx%d", frame.Width(), frame.Height()) }

// cursorText leaves out the place of a hidden cursor, which nobody sees.
func cursorText(frame cell.Frame) string {
	c := frame.Cursor()
	if !c.Visible {
		return "hidden"
	}
	text := placeText(cell.Rect{Col: c.Col, Row: c.Row, Width: 1, Height: 1})
	if c.Shape != cell.CursorDefault {
		text += ", " + c.Shape.String()
	}
	return text
}

// placeText returns text such as "col 15, row 2" or "cols 0-9, rows 2-3".
func placeText(area cell.Rect) string {
	span := func(unit string, first, count int) string {
		if count == 1 {
			return fmt.Sprintf("%s %d", unit, first)
		}
		return fmt.Sprintf("%ss %d-%d", unit, first, first+count-1)
	}
	return span("col", area.Col, area.Width) + ", " + span("row", area.Row, area.Height)
}

// rowText returns a row of the grid, and a line for each glyph that would not be read back from it:
// one that joins its neighbour, or to which a terminal gave another width than ours.
func rowText(frame cell.Frame, row int) (text string, glyphs []string) {
	var out strings.Builder
	previous := "|"
	for col := range frame.Width() {
		c := frame.Cell(col, row)
		switch {
		case c.Width == 0:
			continue
		case c.Image:
			c.Text = imageMark
		case !standsAlone(previous, c):
			place := placeText(cell.Rect{Col: col, Row: row, Width: c.Width, Height: 1})
			glyphs = append(glyphs, place+": "+strconv.QuoteToASCII(c.Text))
			out.WriteString(strings.Repeat(glyphMark, c.Width-1))
			c.Text = glyphMark
		}
		out.WriteString(c.Text)
		previous = c.Text
	}
	return out.String(), glyphs
}

func standsAlone(previous string, c cell.Cell) bool {
	if len(previous) == 1 && len(c.Text) == 1 && c.Width == 1 {
		return true
	}
	before, _ := grid.NextCluster(previous + c.Text)
	cluster, width := grid.NextCluster(c.Text + "|")
	return before == previous && cluster == c.Text && width == c.Width
}

// A block is a rectangle of cells that have something in common.
type block[T comparable] struct {
	area  cell.Rect
	value T
}

// stack joins each run, given in reading order, to the same run in the row above.
func stack[T comparable](runs []block[T]) []block[T] {
	var blocks []block[T]
	awaited := map[block[T]]int{}
	for _, run := range runs {
		i, ok := awaited[run]
		if ok {
			blocks[i].area.Height++
			delete(awaited, run)
		} else {
			i, blocks = len(blocks), append(blocks, run)
		}
		run.area.Row++
		awaited[run] = i
	}
	return blocks
}

// runsOf returns the runs of equal values other than zero, in reading order.
func runsOf[T comparable](width, height int, at func(col, row int) T) []block[T] {
	var runs []block[T]
	var zero T
	for row := range height {
		previous := zero
		for col := range width {
			value := at(col, row)
			switch value {
			case zero:
			case previous:
				runs[len(runs)-1].area.Width++
			default:
				runs = append(runs, block[T]{cell.Rect{Col: col, Row: row, Width: 1, Height: 1}, value})
			}
			previous = value
		}
	}
	return runs
}

func styleLines(frame cell.Frame) []string {
	var lines []string
	styleAt := func(col, row int) cell.Style { return frame.Cell(col, row).Style }
	for _, b := range stack(runsOf(frame.Width(), frame.Height(), styleAt)) {
		lines = append(lines, placeText(b.area)+": "+b.value.String())
	}
	return lines
}
