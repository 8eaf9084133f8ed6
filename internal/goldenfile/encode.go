// Package goldenfile reads, writes and compares golden frames. docs/formats.md defines the format.
package goldenfile

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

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
func placeText(area cell.Rect) string { return string(appendPlace(nil, area)) }

func appendPlace(dst []byte, area cell.Rect) []byte {
	dst = appendSpan(append(dst, "col"...), area.Col, area.Width)
	return appendSpan(append(dst, ", row"...), area.Row, area.Height)
}

func appendSpan(dst []byte, first, count int) []byte {
	if count == 1 {
		return strconv.AppendInt(append(dst, ' '), int64(first), 10)
	}
	dst = strconv.AppendInt(append(dst, "s "...), int64(first), 10)
	return strconv.AppendInt(append(dst, '-'), int64(first+count-1), 10)
}

// rowText returns a row of the grid, and a line for each glyph that would not be read back from it:
// one that joins its neighbour, or to which a terminal gave another width than ours.
func rowText(frame cell.Frame, row int) (text string, glyphs []string) {
	screen := grid.Snapshot(frame).Screen()
	out := make([]byte, 1, 1+2*screen.Width)
	out[0] = '|'
	previous, afterPlain := 0, true // where the last glyph begins in out
	for col, c := range screen.Rows[row] {
		start := len(out)
		r, single := c.Rune()
		plain := single && grid.PlainWidth(r) == c.Width()
		switch {
		case c.IsTail():
			continue
		case c.IsImage():
			out, plain = append(out, imageMark...), true
		case plain && afterPlain:
			out = utf8.AppendRune(out, r)
		case standsAlone(string(out[previous:]), screen.Refs.Text(c), c.Width()):
			out = screen.Refs.AppendText(out, c)
		default:
			place := placeText(cell.Rect{Col: col, Row: row, Width: c.Width(), Height: 1})
			glyphs = append(glyphs, place+": "+strconv.QuoteToASCII(screen.Refs.Text(c)))
			out = append(out, strings.Repeat(glyphMark, c.Width())...)
			start, plain = len(out)-len(glyphMark), true
		}
		previous, afterPlain = start, plain
	}
	return string(out[1:]), glyphs
}

func standsAlone(previous, text string, width int) bool {
	before, _ := grid.NextCluster(previous + text)
	cluster, measured := grid.NextCluster(text + "|")
	return before == previous && cluster == text && measured == width
}

// A block is a rectangle of cells that have something in common.
type block[T comparable] struct {
	area  cell.Rect
	value T
}

// stack joins each run, given in reading order, to the same run in the row above.
func stack[T comparable](runs []block[T]) []block[T] {
	blocks := make([]block[T], 0, len(runs))
	reaching := map[int]int{} // by column, the latest block that begins there
	for _, run := range runs {
		if i, ok := reaching[run.area.Col]; ok {
			if b := &blocks[i]; b.area.Bottom() == run.area.Row && b.area.Width == run.area.Width && b.value == run.value {
				b.area.Height++
				continue
			}
		}
		reaching[run.area.Col], blocks = len(blocks), append(blocks, run)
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
	screen := grid.Snapshot(frame).Screen()
	blocks := stack(runsOf(screen.Width, screen.Height, func(col, row int) grid.Pen { return screen.Rows[row][col].Pen() }))
	lines, names := make([]string, len(blocks)), map[grid.Pen]string{}
	var line []byte
	for i, b := range blocks {
		name, ok := names[b.value]
		if !ok {
			name = frame.Cell(b.area.Col, b.area.Row).Style.String()
			names[b.value] = name
		}
		line = append(append(appendPlace(line[:0], b.area), ": "...), name...)
		lines[i] = string(line)
	}
	return lines
}
