// Package selection is the geometry of selected text: which bytes lie under the pointer, which cells
// show a range of them, and how pieces that were drawn apart join when they are copied.
package selection

import (
	"math"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Leaf is one text as it was written, and where its rows were drawn.
type Leaf struct {
	Part int // of the pane
	Text string
	// Concealed is the ranges of Text whose style hides them. They are never copied.
	Concealed []Span

	Top, Height int // of the rows, on the screen
	Row         func(index int) Row
	Clip        cell.Rect
}

// A Span is a half-open range of bytes.
type Span struct{ Start, End int }

// A Row is the part of a text that one row shows, and the column at which it starts.
type Row struct {
	Span
	Col int
}

func (l *Leaf) bottom() int { return l.Top + l.Height }

// column returns where a byte of a row is drawn.
func (l *Leaf) column(row Row, offset int) int {
	_, width := grid.Fit(l.Text[row.Start:min(max(offset, row.Start), row.End)], 0, math.MaxInt)
	return row.Col + width
}

// distance returns how many columns a cell on one of the rows lies beside the text.
func (l *Leaf) distance(col, y int) int {
	row := l.Row(y - l.Top)
	return max(row.Col-col, col-l.column(row, row.End)+1, 0)
}

// A Unit is how much one press selects.
type Unit uint8

// The units of one, two and three clicks.
const (
	Cluster Unit = iota
	Word
	Line // as it was written
)

// unitAt returns the unit at a cell on one of the rows. Beside the text, a cluster is empty.
func (l *Leaf) unitAt(col, y int, unit Unit) Span {
	row := l.Row(y - l.Top)
	size, _ := grid.Fit(l.Text[row.Start:row.End], 0, max(col-row.Col, 0))
	at := row.Start + size
	if unit == Cluster {
		if col < row.Col || at == row.End {
			return Span{at, at}
		}
		cluster, _ := grid.NextCluster(l.Text[at:])
		return Span{at, at + len(cluster)}
	}
	line := Span{strings.LastIndexByte(l.Text[:at], '\n') + 1, len(l.Text)}
	if n := strings.IndexByte(l.Text[at:], '\n'); n >= 0 {
		line.End = at + n
	}
	if unit == Line {
		return line
	}
	// A word never reaches back over a space, so a long line need not be read from its start.
	word := Span{End: line.Start + strings.LastIndexByte(l.Text[line.Start:at], ' ') + 1}
	word.Start = word.End
	for rest, state := l.Text[word.End:line.End], -1; rest != "" && word.End <= at; {
		var next string
		next, rest, state = uniseg.FirstWordInString(rest, state)
		word = Span{word.End, word.End + len(next)}
	}
	return word
}

// cells calls yield with the cells that show a span, row by row.
func (l *Leaf) cells(span Span, yield func(cell.Rect)) {
	for y := max(l.Top, l.Clip.Row); y < min(l.bottom(), l.Clip.Bottom()); y++ {
		row := l.Row(y - l.Top)
		left := l.column(row, span.Start)
		yield(cell.Rect{Col: left, Row: y, Width: l.column(row, span.End) - left, Height: 1}.Intersect(l.Clip))
	}
}

// appendText appends what may be copied of a span.
func (l *Leaf) appendText(text []byte, span Span) []byte {
	for _, concealed := range l.Concealed {
		if concealed.End > span.Start && concealed.Start < span.End {
			text = appendPrintable(text, l.Text[span.Start:max(concealed.Start, span.Start)])
			span.Start = min(concealed.End, span.End)
		}
	}
	return appendPrintable(text, l.Text[span.Start:span.End])
}

// appendPrintable leaves out the controls that drew nothing, which could act where they are pasted.
func appendPrintable(text []byte, piece string) []byte {
	return append(text, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || r == wordJoiner {
			return -1
		}
		return r
	}, piece)...)
}

// wordJoiner shows nothing, and only keeps a line from breaking.
const wordJoiner = '\u2060'

// separator returns what stands between a leaf and the next when both are copied.
func (l *Leaf) separator(next *Leaf) string {
	switch {
	case next.Part != l.Part:
		return "\n"
	case next.Top > l.bottom():
		return "\n\n"
	case next.Top != l.bottom()-1:
		return "\n"
	}
	if last := l.Row(l.Height - 1); next.Row(0).Col != l.column(last, last.End) && !strings.HasSuffix(l.Text, " ") {
		return " "
	}
	return ""
}
