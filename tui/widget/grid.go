package widget

import (
	"slices"

	"github.com/flipbook/flipbook/tui"
)

// A Grid lays nodes out in columns and rows that line up. Make it in View.
type Grid struct {
	Columns           []Track // none is one column
	Rows              []Track // more are added as the cells need them
	ColumnGap, RowGap int
	// Cells go into the free places in reading order. A [Span] covers several, a tui.Spacer
	// leaves one empty, and a nil is skipped.
	Cells []tui.Node
}

// A Track is the rule for the size of a column or row of a [Grid]. The zero Track fits its
// cells, or has a Weight of 1 if one of them fills.
type Track struct {
	Size   int // exactly this many cells, or with a Weight at least this many
	Weight int // shares of the room that the other tracks leave
}

// A Span is a cell of a [Grid] that covers several columns or rows. Anywhere else it is just its node.
type Span struct {
	Columns, Rows int // 0 is 1
	Node          tui.Node
}

// Measure implements tui.Node.
func (s Span) Measure(space tui.Space) tui.Size { return space.Measure(s.Node) }

// Draw implements tui.Node.
func (s Span) Draw(c tui.Canvas) { c.Draw(c.Bounds(), s.Node) }

// place returns the cells that are not nil, each with the tracks that it covers.
func (g Grid) place() (nodes []tui.Node, places []tui.Rect) {
	freeFrom := make([]int, max(len(g.Columns), 1)) // the first row of each column with nothing in or below it
	var at tui.Rect
	for _, node := range g.Cells {
		if node == nil {
			continue
		}
		span, _ := node.(Span)
		at.Width, at.Height = clamp(span.Columns, 1, len(freeFrom)), max(span.Rows, 1)
		for at.Right() > len(freeFrom) || slices.Max(freeFrom[at.Col:at.Right()]) > at.Row {
			if at.Col++; at.Right() > len(freeFrom) {
				at.Col, at.Row = 0, at.Row+1
			}
		}
		nodes, places = append(nodes, node), append(places, at)
		for col := at.Col; col < at.Right(); col++ {
			freeFrom[col] = at.Bottom()
		}
	}
	return nodes, places
}

// A gridAxis is the columns or the rows of a grid.
type gridAxis struct {
	rules []Track
	gap   int
	sizes []int
	fills []bool // a cell in the track would take any size
}

func newGridAxis(rules []Track, count, gap int) *gridAxis {
	a := &gridAxis{make([]Track, count), max(gap, 0), make([]int, count), make([]bool, count)}
	for i, rule := range rules {
		a.rules[i], a.sizes[i] = rule, max(rule.Size, 0)
	}
	return a
}

// extent returns the size of count tracks, with the gaps between them.
func (a *gridAxis) extent(first, count int) int {
	size := a.gap * max(count-1, 0)
	for _, each := range a.sizes[first : first+count] {
		size += each
	}
	return size
}

// hold makes room for a cell in the last of its tracks that can grow.
func (a *gridAxis) hold(first, count, size int, fills bool) {
	for i := first + count - 1; i >= first; i-- {
		if rule := a.rules[i]; rule.Size <= 0 || rule.Weight > 0 {
			a.sizes[i] += max(size-a.extent(first, count), 0)
			a.fills[i] = a.fills[i] || fills && !slices.Contains(a.fills[first:first+count], true)
			return
		}
	}
}

func (a *gridAxis) weight(i int) int {
	if a.rules[i].Weight <= 0 && a.fills[i] {
		return 1
	}
	return max(a.rules[i].Weight, 0)
}

// natural returns the size that holds every cell, and whether the axis would take any other.
func (a *gridAxis) natural() (size int, fills bool) {
	for i := range a.sizes {
		fills = fills || a.weight(i) > 0
	}
	return a.extent(0, len(a.sizes)), fills
}

// fit shares room among the tracks that have a weight, and returns where each track starts.
// When there is too little room, the last tracks lose it.
func (a *gridAxis) fit(room int) (starts []int) {
	weights := make([]int, len(a.sizes))
	for i := range weights {
		if weights[i] = a.weight(i); weights[i] > 0 {
			a.sizes[i] = max(a.rules[i].Size, 0)
		}
	}
	shareOut(a.sizes, weights, room-a.gap*(len(a.sizes)-1))
	starts = make([]int, len(a.sizes))
	for i, at := 0, 0; i < len(starts); i++ {
		starts[i], a.sizes[i] = at, min(a.sizes[i], room-at)
		at = min(at+a.sizes[i]+a.gap, room)
	}
	return starts
}

// shareOut makes sizes add up to room, if they are less, by raising those that have a weight
// towards its proportions.
func shareOut(sizes, weights []int, room int) {
	if !slices.ContainsFunc(weights, func(weight int) bool { return weight > 0 }) {
		return
	}
	items := make([]tui.Item, len(sizes))
	for i, size := range sizes {
		if items[i] = tui.Fixed(size, nil); weights[i] > 0 {
			items[i] = tui.Spacer().Weight(weights[i]).Min(size)
		}
	}
	copy(sizes, tui.Space{Width: max(room, 0)}.Share(items...))
}

// A gridLayout is a grid measured in some space, with its columns fitted.
type gridLayout struct {
	nodes      []tui.Node
	places     []tui.Rect
	cols, rows *gridAxis
	colStarts  []int
	size       tui.Size
}

func (g Grid) layout(space tui.Space) (l gridLayout) {
	l.nodes, l.places = g.place()
	rowCount := len(g.Rows)
	for _, at := range l.places {
		rowCount = max(rowCount, at.Bottom())
	}
	l.cols, l.rows = newGridAxis(g.Columns, max(len(g.Columns), 1), g.ColumnGap), newGridAxis(g.Rows, rowCount, g.RowGap)
	// Spans come second, and add only what the single cells have not made room for.
	for _, spans := range []bool{false, true} {
		for i, at := range l.places {
			if at.Width > 1 == spans {
				size := space.Measure(l.nodes[i])
				l.cols.hold(at.Col, at.Width, size.Width, size.FillWidth)
			}
		}
	}
	l.size.Width, l.size.FillWidth = l.cols.natural()
	if space.Width >= tui.Unbounded {
		space.Width = l.size.Width
	}
	l.colStarts = l.cols.fit(space.Width)
	for _, spans := range []bool{false, true} {
		for i, at := range l.places {
			if at.Height > 1 == spans {
				space.Width = l.cols.extent(at.Col, at.Width)
				size := space.Measure(l.nodes[i])
				l.rows.hold(at.Row, at.Height, size.Height, size.FillHeight)
			}
		}
	}
	l.size.Height, l.size.FillHeight = l.rows.natural()
	return l
}

// Measure implements tui.Node.
func (g Grid) Measure(space tui.Space) tui.Size { return g.layout(space).size }

// Draw implements tui.Node.
func (g Grid) Draw(c tui.Canvas) {
	l := g.layout(c.Space())
	rowStarts := l.rows.fit(c.Height())
	for i, at := range l.places {
		col, row := l.colStarts[at.Col], rowStarts[at.Row]
		c.Draw(tui.Rect{
			Col: col, Width: min(l.cols.extent(at.Col, at.Width), c.Width()-col),
			Row: row, Height: min(l.rows.extent(at.Row, at.Height), c.Height()-row),
		}, l.nodes[i])
	}
}
