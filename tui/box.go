package tui

import (
	"cmp"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// A BoxNode surrounds its child with padding, a border and a margin. [Box], [Pad], [Styled] and
// [Center] make one, and its methods return a changed copy.
type BoxNode struct {
	child   Node
	pen     grid.Pen
	border  *Border // nil for none
	title   string
	padding insets
	more    *boxExtras
}

// boxExtras keeps what is rare out of the node, of which a view may make thousands. It never changes.
type boxExtras struct {
	link           string
	borderStyles   *[4]Style // nil for the theme's
	margin         insets
	marginStyle    Style
	width, height  int  // zero to fit the child
	clip           Size // zero for no limit
	alignX, alignY Align
}

var (
	noBoxExtras boxExtras
	themeBorder = RoundedBorder // stands for the theme's, which has the same sides
)

func (b *BoxNode) extras() *boxExtras {
	if b.more == nil {
		return &noBoxExtras
	}
	return b.more
}

// changeExtras gives the box a copy of its own to change.
func (b *BoxNode) changeExtras() *boxExtras {
	b.more = new(*b.extras())
	return b.more
}

// Box returns child in a border. By default that takes its characters and its style from the theme,
// and lights up while the focus is inside.
func Box(child Node) BoxNode { return BoxNode{child: child, border: &themeBorder} }

// Pad returns child with padding, given as for [BoxNode.Padding], and no border.
func Pad(child Node, cells ...int) BoxNode { return BoxNode{child: child}.Padding(cells...) }

// Styled returns child with a style to inherit, whose background covers the whole rectangle.
func Styled(style Style, child Node) BoxNode { return BoxNode{child: child}.Style(style) }

// Center returns child, at the size that it measures, in the middle of the room.
func Center(child Node) BoxNode { return BoxNode{child: child}.Align(AlignCenter, AlignCenter) }

// Border sets the characters of the border.
func (b BoxNode) Border(border Border) BoxNode {
	b.border = &border
	if border == NoBorder {
		b.border = nil
	}
	return b
}

// BorderStyle sets the style of the border: one for all sides, or two to four as for Padding.
func (b BoxNode) BorderStyle(styles ...Style) BoxNode {
	b.changeExtras().borderStyles = new(sides("BorderStyle", styles))
	return b
}

// Title shows text in the top border.
func (b BoxNode) Title(text string) BoxNode {
	b.title = text
	return b
}

// Style sets the style that the child inherits. Its background covers the padding and lies
// behind the border, unless that has a BorderStyle.
func (b BoxNode) Style(style Style) BoxNode {
	b.pen = grid.Pack(&style)
	if style.Link != b.extras().link {
		b.changeExtras().link = style.Link
	}
	return b
}

// Padding leaves cells inside the border. As in CSS, one value is for all sides; two are
// vertical and horizontal; three are top, horizontal and bottom; four are top, right, bottom
// and left. It panics on any other number.
func (b BoxNode) Padding(cells ...int) BoxNode {
	b.padding = newInsets("Padding", cells)
	return b
}

// Margin leaves cells outside the border, given as for Padding.
func (b BoxNode) Margin(cells ...int) BoxNode {
	b.changeExtras().margin = newInsets("Margin", cells)
	return b
}

// MarginStyle gives the margin the background of a style.
func (b BoxNode) MarginStyle(style Style) BoxNode {
	b.changeExtras().marginStyle = style
	return b
}

// Clip keeps the box, with its margin, within a width and a height, either of which may be 0 for
// no limit. A box that measures more is cut off there, border and all.
func (b BoxNode) Clip(width, height int) BoxNode {
	b.changeExtras().clip = Size{Width: max(width, 0), Height: max(height, 0)}
	return b
}

// Width fixes the width, with padding and border but without margin. The box is then never wider,
// whatever room it is given.
func (b BoxNode) Width(n int) BoxNode {
	b.changeExtras().width = min(max(n, 0), Unbounded)
	return b
}

// Height fixes the height, as Width does the width.
func (b BoxNode) Height(n int) BoxNode {
	b.changeExtras().height = min(max(n, 0), Unbounded)
	return b
}

// Align places the child inside the padding. The default stretches it.
func (b BoxNode) Align(horizontal, vertical Align) BoxNode {
	more := b.changeExtras()
	more.alignX, more.alignY = horizontal, vertical
	return b
}

// titleTrim is the corner, line and space on each side of a title.
const titleTrim = 6

// Measure implements [Node].
func (b BoxNode) Measure(space Space) Size {
	size, clip := b.measureWhole(space), b.extras().clip
	if clip.Width > 0 {
		size.Width = min(size.Width, clip.Width)
	}
	if clip.Height > 0 {
		size.Height = min(size.Height, clip.Height)
	}
	return size
}

// clipped returns the canvas of the whole box, of which only what Clip allows is visible.
func (b *BoxNode) clipped(c Canvas) Canvas {
	room, whole, clip := c.Space(), c.Bounds(), b.extras().clip
	if clip.Width > 0 {
		room.Width = Unbounded
	}
	if clip.Height > 0 {
		room.Height = Unbounded
	}
	size := b.measureWhole(room)
	shown := Rect{Width: min(cmp.Or(clip.Width, Unbounded), whole.Width), Height: min(cmp.Or(clip.Height, Unbounded), whole.Height)}
	whole = shown
	if shown.Width == clip.Width && !size.FillWidth {
		whole.Width = max(size.Width, shown.Width)
	}
	if shown.Height == clip.Height && !size.FillHeight {
		whole.Height = max(size.Height, shown.Height)
	}
	return c.Sub(shown).Sub(whole)
}

func (b *BoxNode) measureWhole(space Space) Size {
	more := b.extras()
	space = space.shrink(more.margin.cols(), more.margin.rows())
	if more.width > 0 {
		space.Width = min(space.Width, more.width)
	}
	if more.height > 0 {
		space.Height = min(space.Height, more.height)
	}
	frame := b.padding.plus(b.border.insets())
	size := space.shrink(frame.cols(), frame.rows()).Measure(b.child)
	size.Width += frame.cols()
	size.Height += frame.rows()
	if b.title != "" && b.border != nil && b.border.Top != 0 {
		size.Width = max(size.Width, cell.Width(b.title)+titleTrim)
	}
	if more.width > 0 {
		size.Width, size.FillWidth = more.width, false
	}
	if more.height > 0 {
		size.Height, size.FillHeight = more.height, false
	}
	size.Width += more.margin.cols()
	size.Height += more.margin.rows()
	return size
}

// Draw implements [Node].
func (b BoxNode) Draw(c Canvas) {
	more := b.extras()
	if more.clip != (Size{}) {
		c = b.clipped(c)
	}
	area := more.margin.inside(c.Bounds())
	if more.width > 0 {
		area.Width = min(area.Width, more.width)
	}
	if more.height > 0 {
		area.Height = min(area.Height, more.height)
	}
	if more.marginStyle != (Style{}) {
		c.Fill(Rect{Width: area.Width + more.margin.cols(), Height: area.Height + more.margin.rows()}, ' ', more.marginStyle)
		c.Fill(area, ' ', Style{})
	}
	c.narrow(area)
	outside := c
	c.paint(c.Bounds(), c.surface.linked(b.pen, more.link).Over(c.pen))

	inner := b.padding.plus(b.border.insets()).inside(c.Bounds())
	if more.alignX != AlignStretch || more.alignY != AlignStretch {
		size := c.Sub(inner).Space().Measure(b.child)
		col, width := more.alignX.place(size.Width, inner.Width)
		row, height := more.alignY.place(size.Height, inner.Height)
		inner = Rect{Col: inner.Col + col, Row: inner.Row + row, Width: width, Height: height}
	}
	zones := len(c.surface.Tree)
	c.Draw(inner, b.child)
	if b.border == nil || c.clip.Empty() {
		return
	}

	styles, title := more.borderStyles, Style{Bold: true}
	if styles != nil {
		c, title = outside, title.Over(styles[0])
	} else {
		style := c.Theme().Border
		if c.surface.Tree[zones:].HasFocus() {
			style, title = c.Theme().Accent, title.Over(c.Theme().Accent)
		}
		styles = &[4]Style{style, style, style, style}
	}
	border := b.border
	if border == &themeBorder {
		border = &c.Theme().Glyphs.Box
	}
	border.draw(&c, styles)
	if room := c.Width() - titleTrim; b.title != "" && b.border.Top != 0 && room > 0 {
		c.narrow(Rect{Col: 2, Width: room + 2, Height: 1})
		pen := c.penFor(&title)
		c.print(c.print(c.print(0, 0, " ", pen), 0, cell.Truncate(b.title, room, "…"), pen), 0, " ", pen)
	}
}
