package widget

import "cmp"

// A textRow is one of the rows that a line of an editor or a log is wrapped into. Counting by line
// spares wrapping the lines that do not show.
type textRow struct{ line, part int }

func (r textRow) compare(other textRow) int { return cmp.Or(r.line-other.line, r.part-other.part) }
func (r textRow) before(other textRow) bool { return r.compare(other) < 0 }

// moved returns the row that is some rows below r. It stops at the first row, and after the last
// of the lines.
func (r textRow) moved(rows, lines int, rowsOf func(line int) int) textRow {
	for r.part += rows; r.part < 0 && r.line > 0; {
		r.line--
		r.part += rowsOf(r.line)
	}
	for rows > 0 && r.line < lines {
		count := rowsOf(r.line)
		if r.part < count {
			break
		}
		r = textRow{r.line + 1, r.part - count}
	}
	return textRow{r.line, max(r.part, 0)}
}
