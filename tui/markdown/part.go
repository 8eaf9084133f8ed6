package markdown

import (
	"image"
	"slices"
	"sync/atomic"

	"github.com/flipbook/flipbook/tui"
)

// A part is a block, or other parts one below another. It never changes, so it can remember its sizes.
type part struct {
	block    *block
	children []*part
	level    int // how many times settled parts were gathered to make it

	section    *section // that it was parsed from, if a link definition could change it
	lacksLinks bool     // it has a section, or a part within it has
	hasImages  bool     // so its size is the app's to change

	sizes atomic.Pointer[sizes]
}

// sizes is a part's size at the latest widths. A scroll view tries two, and a resize compares two more.
type sizes [4]struct{ room, width, height int32 }

// group returns the part that is made of others, or nil for none.
func group(children []*part) *part {
	if len(children) == 0 {
		return nil
	}
	return &part{
		children:   children,
		lacksLinks: slices.ContainsFunc(children, func(p *part) bool { return p.lacksLinks }),
		hasImages:  slices.ContainsFunc(children, func(p *part) bool { return p.hasImages }),
	}
}

type imageFinder func(address string) image.Image

// size returns the size of the part with all the height that it needs.
func (p *part) size(space tui.Space, images imageFinder) (width, height int) {
	space.Width, space.Height = max(space.Width, 1), tui.Unbounded
	var known sizes
	keeps := !p.hasImages || images == nil
	if kept := p.sizes.Load(); kept != nil && keeps {
		for _, size := range kept {
			if int(size.room) == space.Width {
				return int(size.width), int(size.height)
			}
		}
		copy(known[1:], kept[:])
	}
	if p.block != nil {
		width, height = p.block.size(space, images)
	}
	for _, child := range p.children {
		w, h := child.size(space, images)
		width, height = max(width, w), min(height+h, tui.Unbounded)
	}
	if keeps {
		known[0].room, known[0].width, known[0].height = int32(space.Width), int32(width), int32(height)
		p.sizes.Store(new(known))
	}
	return width, height
}

type partNode struct {
	*part
	images imageFinder
}

func (n partNode) Measure(space tui.Space) tui.Size {
	width, height := n.size(space, n.images)
	return tui.Size{Width: width, Height: height, FillWidth: true}
}

func (n partNode) Draw(c tui.Canvas) {
	if n.block != nil {
		n.block.draw(c, n.images)
	}
	row := 0
	for _, child := range n.children {
		_, height := child.size(c.Space(), n.images)
		if area := (tui.Rect{Row: row, Width: c.Width(), Height: height}); wanted(c, area) {
			c.Draw(area, partNode{child, n.images})
		}
		row += height
	}
}

// wanted reports whether an area must be drawn. When nothing shows, that is to find the reader's
// place after a resize, which goes by all of the areas.
func wanted(c tui.Canvas, area tui.Rect) bool {
	visible := c.Visible()
	return area.Overlaps(visible) || visible.Empty() || c.Selecting()
}
