package goldenfile

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// How much of a mismatch its message shows.
const (
	maxRowsShown    = 30
	maxChangesShown = 20
)

// A Mismatch is the error for a frame that differs from its golden.
type Mismatch struct {
	Want, Got cell.Frame
	Areas     []cell.Rect // the cells that differ, as runs in reading order
	Changes   []string    // such as "col 15, row 2: fg green → red"
}

// Compare returns nil if frame is the one in a golden file, a *Mismatch if it is another, and
// otherwise an error that says what is wrong with the file.
func Compare(golden []byte, frame cell.Frame) error { return compare(golden, frame, false) }

// CompareTolerant is like [Compare], but lets a photo pass whose sketch is close to the golden's.
func CompareTolerant(golden []byte, frame cell.Frame) error { return compare(golden, frame, true) }

func compare(golden []byte, frame cell.Frame, tolerant bool) error {
	actual := Encode(frame)
	if bytes.Equal(golden, actual) {
		return nil
	}
	want, err := parse(golden)
	if err != nil {
		return err
	}
	got, err := parse(actual)
	if err != nil {
		return fmt.Errorf("the frame cannot be a golden: %w", err)
	}
	if tolerant {
		excuse(want.images, got.images)
	}
	m := &Mismatch{Want: want.frame(), Got: frame}
	m.Changes = slices.Concat(
		change("size:", sizeText(m.Want), sizeText(frame)),
		change("cursor:", cursorText(m.Want), cursorText(frame)),
		change("title:", strconv.Quote(m.Want.Title()), strconv.Quote(frame.Title())),
	)
	m.compareCells(want, got)
	if len(m.Changes) == 0 {
		return nil
	}
	return m
}

func change[T comparable](what string, want, got T) []string {
	if want == got {
		return nil
	}
	return []string{fmt.Sprintf("%s %v → %v", what, want, got)}
}

// A cellChange is how one cell differs. Neighbours with the same one are reported together.
type cellChange struct {
	text  bool
	other string
}

func (m *Mismatch) compareCells(want, got *parser) {
	shared := m.Want.Bounds().Intersect(m.Got.Bounds())
	runs := runsOf(shared.Width, shared.Height, func(col, row int) cellChange {
		a, b := m.Want.Cell(col, row), m.Got.Cell(col, row)
		if a.Image || b.Image {
			return cellChange{other: strings.Join(change("content", want.content(col, row), got.content(col, row)), "")}
		}
		// The second half of a wide glyph goes with the first.
		if a.Width == 0 && b.Width == 0 {
			a.Text, b.Text = m.Want.Cell(col-1, row).Text, m.Got.Cell(col-1, row).Text
		}
		if a == b {
			return cellChange{}
		}
		return cellChange{a.Text != b.Text || a.Width != b.Width, styleChanges(a.Style, b.Style)}
	})
	for i, run := range runs {
		m.Areas = append(m.Areas, run.area)
		if run.value.text {
			text := fmt.Sprintf("text %q → %q", textOf(m.Want, run.area), textOf(m.Got, run.area))
			runs[i].value.other = strings.TrimSuffix(text+", "+run.value.other, ", ")
		}
	}
	for _, b := range stack(runs) {
		m.Changes = append(m.Changes, placeText(b.area)+": "+b.value.other)
	}
}

// content describes the image that owns a cell, or says that none does.
func (p *parser) content(col, row int) string {
	c := p.screen.Rows[row][col]
	if !c.IsImage() {
		return "text"
	}
	id, _, _ := c.Tile()
	return p.images[id].String()
}

func textOf(frame cell.Frame, run cell.Rect) []byte {
	s := grid.Snapshot(frame).Screen()
	return s.Refs.AppendText(nil, s.Rows[run.Row][run.Col:run.Right()]...)
}

func styleChanges(want, got cell.Style) string {
	attrs := func(s cell.Style) string { return cmp.Or(strings.Join(s.Attrs(), "+"), "none") }
	return strings.Join(slices.Concat(
		change("fg", want.Fg, got.Fg),
		change("bg", want.Bg, got.Bg),
		change("attributes", attrs(want), attrs(got)),
		change("underline-color", want.UnderlineColor, got.UnderlineColor),
		change("link", strconv.Quote(want.Link), strconv.Quote(got.Link)),
	), ", ")
}

// Error lists the changes, and shows the rows that differ with their cells marked.
func (m *Mismatch) Error() string {
	lines := slices.Clone(m.Changes[:min(len(m.Changes), maxChangesShown)])
	if more := len(m.Changes) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	for shown, areas := 0, m.Areas; len(areas) > 0; shown++ {
		row, marks := areas[0].Row, ""
		if shown == maxRowsShown {
			lines = append(lines, "", fmt.Sprintf("and more from row %d on", row))
			break
		}
		for ; len(areas) > 0 && areas[0].Row == row; areas = areas[1:] {
			marks += strings.Repeat(" ", areas[0].Col-len(marks)) + strings.Repeat("^", areas[0].Width)
		}
		want, _ := rowText(m.Want, row)
		got, _ := rowText(m.Got, row)
		lines = append(lines, "", fmt.Sprintf("row %d", row), "want |"+want+"|", "got  |"+got+"|", "      "+marks)
	}
	return strings.Join(lines, "\n")
}
