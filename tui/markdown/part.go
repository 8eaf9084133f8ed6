package markdown

import (
	"image"
	"slices"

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

	sizes recent[int32, extent] // by the room
}

type extent struct{ width, height int32 }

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
	measure := func() extent {
		var width, height int
		if p.block != nil {
			width, height = p.block.size(space, images)
		}
		for _, child := range p.children {
			w, h := child.size(space, images)
			width, height = max(width, w), min(height+h, tui.Unbounded)
		}
		return extent{int32(width), int32(height)}
	}
	var size extent
	if p.hasImages && images != nil {
		size = measure()
	} else {
		size = p.sizes.get(int32(space.Width), measure)
	}
	return int(size.width), int(size.height)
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

// wanted reports whether an area must be drawn.
func wanted(c tui.Canvas, area tui.Rect) bool { return area.Overlaps(c.Visible()) || wantsAll(c) }

// wantsAll reports whether what is out of sight must be drawn too. When nothing shows, that is to find
// the reader's place after a resize, which goes by all of the areas.
func wantsAll(c tui.Canvas) bool { return c.Visible().Empty() || c.Selecting() }
