package markdown

import (
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/code"
)

// A block is a paragraph or its like, beside the margins of the quotes and list items that it is in.
type block struct {
	margins   []margin
	continued int  // how many of those have started above it
	gap       bool // it starts with an empty row
	content   content
}

type content interface {
	node(images imageFinder) tui.Node
}

type marginKind uint8

const (
	quote marginKind = iota
	bullet
	numbered
)

type margin struct {
	kind       marginKind
	number     int
	delimiter  byte // after the number
	task, done bool
}

// marker returns what starts an item, and a space.
func (m margin) marker(glyphs *tui.Glyphs) (marker string) {
	if m.kind == numbered {
		marker = strconv.Itoa(m.number) + string(m.delimiter) + " "
	}
	switch {
	case m.done:
		return marker + string(glyphs.Checked) + " "
	case m.task:
		return marker + string(glyphs.Unchecked) + " "
	case m.kind == bullet:
		return glyphs.Bullet.String() + " "
	}
	return marker
}

// Each glyph has one width in every theme, and these have it in bytes.
var asciiGlyphs = tui.ASCIIGlyphs()

func (m margin) width() int {
	if m.kind == quote {
		return 2
	}
	return len(m.marker(&asciiGlyphs))
}

// leastText is how many columns are kept for the text, or half of them if that is less.
const leastText = 12

// fit returns the first margin that there is room for, and the width of those from it on.
func (b *block) fit(room int) (first, indent int) {
	room -= min(leastText, (room+1)/2)
	for first = len(b.margins); first > 0 && indent+b.margins[first-1].width() <= room; first-- {
		indent += b.margins[first-1].width()
	}
	return first, indent
}

func (b *block) top() int {
	if b.gap {
		return 1
	}
	return 0
}

func (b *block) size(space tui.Space, images imageFinder) (width, height int) {
	room := space.Width
	first, indent := b.fit(room)
	space.Width -= indent
	size := space.Measure(b.content.node(images))
	if width = indent + size.Width; first > 0 {
		width = room
	} else if indent > 0 { // so that in just this width it has the same margins
		width = min(max(width, indent+min(indent, leastText)), room)
	}
	return width, b.top() + max(size.Height, 1)
}

func (b *block) draw(c tui.Canvas, images imageFinder) {
	theme, top := c.Theme(), b.top()
	first, indent := b.fit(c.Width())
	col, marked := 0, 0 // marked is where the last bar or marker ends
	for i := first; i < len(b.margins); i++ {
		m, starts := b.margins[i], i >= b.continued
		switch {
		case m.kind == quote:
			bar := tui.Rect{Col: col, Width: 1, Height: c.Height()}
			if starts {
				bar.Row = top
			}
			c.Fill(bar, rune(theme.Glyphs.HeavyVertical), theme.Border)
			marked = col + m.width()
		case starts:
			style := theme.Accent
			if m.done {
				style = theme.Success
			}
			// The spaces are text, so that a copy of a nested list is nested.
			c.Text(marked, top, strings.Repeat(" ", col-marked)+m.marker(&theme.Glyphs), style)
			marked = col + m.width()
		}
		col += m.width()
	}
	c.Draw(tui.Rect{Col: indent, Row: top, Width: c.Width() - indent, Height: c.Height() - top}, b.content.node(images))
}

type heading struct {
	text  *prose
	level int
}

func (h heading) node(images imageFinder) tui.Node {
	if h.level > 2 {
		return h.text.node(images)
	}
	return underlined{h.text.node(images), h.level == 1}
}

// underlined is a node with a line below it, of the same width.
type underlined struct {
	child tui.Node
	heavy bool
}

func (u underlined) Measure(space tui.Space) tui.Size {
	size := space.Measure(u.child)
	size.Height++
	return size
}

func (u underlined) Draw(c tui.Canvas) {
	theme, size := c.Theme(), c.Space().Measure(u.child)
	glyph, style := theme.Glyphs.Horizontal, theme.Border
	if u.heavy {
		glyph, style = theme.Glyphs.HeavyHorizontal, theme.Accent
	}
	c.Draw(tui.Rect{Width: c.Width(), Height: size.Height}, u.child)
	c.Fill(tui.Rect{Row: size.Height, Width: size.Width, Height: 1}, rune(glyph), style)
}

type rule struct{}

func (r rule) node(imageFinder) tui.Node { return r }
func (rule) Measure(tui.Space) tui.Size  { return tui.Size{Width: 3, Height: 1} }

func (rule) Draw(c tui.Canvas) {
	c.Fill(tui.Rect{Width: c.Width(), Height: 1}, rune(c.Theme().Glyphs.Horizontal), c.Theme().Border)
}

// A listing is code on a fill of its own.
type listing struct{ code code.Block }

func (l listing) node(imageFinder) tui.Node        { return l }
func (l listing) Measure(space tui.Space) tui.Size { return space.Measure(tui.Pad(l.code, 0, 1)) }

func (l listing) Draw(c tui.Canvas) {
	c.Draw(c.Bounds(), tui.Pad(l.code, 0, 1).Style(tui.Style{Bg: c.Theme().Surface.Bg}))
}
