package widget

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// overprint returns what a terminal would show of a line that writes over itself, as a progress
// report does: with carriage returns, backspaces, and the sequences that erase or move in a line.
func overprint(line string) string {
	if !movesCursor(line) {
		return line
	}
	var (
		p   ansi.Parser
		row printedRow
	)
	for line != "" {
		kind, n := p.Next(line)
		switch line = line[n:]; kind {
		case ansi.Text:
			row.print(p.Data)
		case ansi.Control:
			row.control(p.Final)
		case ansi.Escape:
			row.escape(&p)
		case ansi.CSI:
			row.sequence(&p)
		case ansi.OSC:
			if url, ok := ansi.ParseLink(p.Data); ok {
				row.link = strings.Clone(url)
			}
		}
	}
	return row.String()
}

// movesCursor spares most lines, coloured ones too, from being parsed.
func movesCursor(line string) bool {
	if strings.IndexByte(line, '\r') >= 0 || strings.IndexByte(line, '\b') >= 0 || strings.Contains(line, "\x1b8") {
		return true
	}
	for {
		_, sequence, ok := strings.Cut(line, "\x1b[")
		if !ok {
			return false
		}
		digits := digitsAt(sequence, 0)
		line = sequence[digits:]
		if line != "" && (line[0] == 'C' || line[0] == 'D' || line[0] == 'G' || line[0] == 'u' || line[0] == 'K' && digits > 0) {
			return true
		}
	}
}

// A printedRow is one row of a terminal that has no right edge.
type printedRow struct {
	cells      []printedCell
	col, saved int
	ink
}

type ink struct {
	pen  grid.Pen
	link string
}

type printedCell struct {
	text string // empty in the second half of a wide character
	ink
}

var blankCell = printedCell{text: " "}

// maxJump is the furthest column past the text that a sequence can move to.
const maxJump = 1000

func (r *printedRow) print(text string) {
	for state := -1; text != ""; {
		var cluster string
		cluster, text, _, state = uniseg.FirstGraphemeClusterInString(text, state)
		width := cell.Width(cluster)
		if width == 0 {
			continue
		}
		for len(r.cells) < r.col+width {
			r.cells = append(r.cells, blankCell)
		}
		r.erase(r.col, r.col+width)
		for range width {
			r.cells[r.col] = printedCell{cluster, r.ink}
			r.col, cluster = r.col+1, ""
		}
	}
}

// erase blanks some columns, and the rest of any wide character that they cut.
func (r *printedRow) erase(from, to int) {
	for from > 0 && from < len(r.cells) && r.cells[from].text == "" {
		from--
	}
	for col := from; col < len(r.cells) && (col < to || r.cells[col].text == ""); col++ {
		r.cells[col] = blankCell
	}
}

func (r *printedRow) control(char byte) {
	const tabStop = 8
	switch char {
	case '\r':
		r.col = 0
	case '\b':
		r.col = max(r.col-1, 0)
	case '\t':
		r.col += tabStop - r.col%tabStop
	}
}

func (r *printedRow) escape(p *ansi.Parser) {
	if p.Intermediate != 0 {
		return
	}
	switch p.Final {
	case '7':
		r.saved = r.col
	case '8':
		r.col = r.saved
	}
}

func (r *printedRow) sequence(p *ansi.Parser) {
	if p.IsSGR() {
		r.pen = ansi.ApplySGR(r.pen, &p.Params)
	}
	if p.Prefix != 0 || p.Intermediate != 0 {
		return
	}
	switch last := max(len(r.cells), maxJump); p.Final {
	case 'C':
		r.col = min(r.col+p.Params.Count(0), last)
	case 'D':
		r.col = max(r.col-p.Params.Count(0), 0)
	case 'G':
		r.col = min(p.Params.Count(0)-1, last)
	case 's':
		r.saved = r.col
	case 'u':
		r.col = r.saved
	case 'K', 'J':
		switch p.Params.At(0) {
		case 0:
			r.erase(r.col, r.col)
			r.cells = r.cells[:min(r.col, len(r.cells))]
		case 1:
			r.erase(0, r.col+1)
		case 2:
			r.cells, r.col = r.cells[:0], min(r.col, maxJump)
		}
	}
}

// String returns the row with its styles and links. It ends in the ink that is in use.
func (r *printedRow) String() string {
	var (
		out  []byte
		last ink
	)
	end := len(r.cells)
	for end > 0 && r.cells[end-1] == blankCell {
		end--
	}
	for _, c := range append(r.cells[:end:end], printedCell{ink: r.ink}) {
		if c.pen != last.pen {
			out = ansi.AppendSGR(out, last.pen, c.pen)
		}
		if c.link != last.link {
			out = ansi.AppendLink(out, c.link)
		}
		out, last = append(out, c.text...), c.ink
	}
	return string(out)
}
