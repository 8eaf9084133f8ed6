package tui

// An Item is a child of a Row or Column with a rule for its length: its width in a Row, its
// height in a Column. Anywhere else it is just its node. An Item with a nil node is empty room.
type Item struct {
	node Node
	length
}

// length is small enough for an Item to be built in registers.
type length struct {
	rule             lengthRule
	amount, min, max int32
}

func bounded(n, limit int) int32 { return int32(min(max(n, 0), limit)) }

type lengthRule uint8

const (
	auto lengthRule = iota
	fit
	fixed
	percent
	fill
)

func newItem(node Node, rule lengthRule, amount int) Item {
	return Item{node, length{rule: rule, amount: bounded(amount, Unbounded), max: Unbounded}}
}

// Fixed gives node exactly n cells.
func Fixed(n int, node Node) Item { return newItem(node, fixed, n) }

// Percent gives node a percentage of the line without its gaps, rounded down.
func Percent(n int, node Node) Item { return newItem(node, percent, n) }

// Fit gives node the size that it measures, even if it would fill.
func Fit(node Node) Item { return newItem(node, fit, 0) }

// Fill gives node a share of the room that the other children leave.
func Fill(node Node) Item { return newItem(node, fill, 1) }

// Spacer is empty room that fills, and so pushes its neighbours apart.
func Spacer() Item { return Fill(nil) }

// Weight makes the item fill, with n shares rather than one.
func (i Item) Weight(n int) Item {
	i.rule, i.amount = fill, bounded(n, 1<<16)
	return i
}

// Min gives the item at least n cells, if there is room.
func (i Item) Min(n int) Item {
	i.min = bounded(n, Unbounded)
	return i
}

// Max gives the item at most n cells.
func (i Item) Max(n int) Item {
	i.max = bounded(n, Unbounded)
	return i
}

// Measure implements [Node].
func (i Item) Measure(space Space) Size { return space.Measure(i.node) }

// Draw implements [Node].
func (i Item) Draw(c Canvas) { c.Draw(c.Bounds(), i.node) }
