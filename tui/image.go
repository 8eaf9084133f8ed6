package tui

import (
	"image"
	"reflect"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/imagecache"
)

// An ImageNode shows a picture. [Image] makes one, and its methods return a changed copy.
type ImageNode struct {
	source         image.Image
	scaling        scaling
	alignX, alignY Align
	revised        bool
	revision       int
}

type scaling uint8

const (
	scaleFit scaling = iota
	scaleFill
	scaleStretch
)

// Image shows the whole of img, as large as fits its rectangle, centred and in proportion. It fills the
// room that it is given, and where that has no end it measures at its own size. A nil or empty img
// draws nothing.
//
// The picture owns the cells that it covers: clipping crops it, and whatever is drawn over it takes
// those cells. It is shown by the terminal's [ImageProtocol]. Unless that is half blocks it never
// reaches the terminal's last row, where Sixel would scroll the screen.
//
// Keep img in the model: it is scaled and sent once, on another goroutine, and recognised by its
// identity after that. So it must not change once passed, unless it has a [ImageNode.Revision].
//
// Keys are answered while a picture is scaled and encoded, and its cells stay blank or keep their last
// picture. An animation that outruns the encoder drops frames. On a slow link, output still waits
// behind an image that is being sent. An app keeps at most 256 pictures or 64 MiB that have left the
// view, and 32 MiB of encoded sequences.
//
// Pixels less than half opaque show the inherited background, and the rest are opaque. Only kitty
// graphics, and Sixel in tmux, blend them with it. In printed lines a picture is drawn in half blocks.
// An inline view that ends in a picture gets a blank row below it, and is not cropped.
func Image(img image.Image) ImageNode {
	if v := reflect.ValueOf(img); img == nil || v.Kind() == reflect.Pointer && v.IsNil() || img.Bounds().Empty() {
		img = nil
	}
	return ImageNode{source: img, alignX: AlignCenter, alignY: AlignCenter}
}

// Fill covers the whole rectangle in proportion, and crops what is left over.
func (n ImageNode) Fill() ImageNode {
	n.scaling = scaleFill
	return n
}

// Stretch covers the whole rectangle with the whole picture, out of proportion if need be.
func (n ImageNode) Stretch() ImageNode {
	n.scaling = scaleStretch
	return n
}

// Align places a picture that does not cover its rectangle, or chooses the part that [ImageNode.Fill]
// keeps. AlignStretch means AlignStart.
func (n ImageNode) Align(horizontal, vertical Align) ImageNode {
	n.alignX, n.alignY = max(horizontal, AlignStart), max(vertical, AlignStart)
	return n
}

// Revision lets Update change the image's pixels in place. Give it a new number after each change, and
// use it from the first frame on: each revision is copied as it is drawn.
func (n ImageNode) Revision(number int) ImageNode {
	n.revised, n.revision = true, number
	return n
}

// Measure implements [Node].
func (n ImageNode) Measure(space Space) Size {
	if n.source == nil {
		return Size{}
	}
	cell := cellSize(space.Capabilities())
	size, room := n.source.Bounds().Size(), toPixels(space.Width, space.Height, cell)
	if size.X > room.X || size.Y > room.Y {
		size = proportioned(size, room, false)
	}
	cells := imagecache.ToCells(size, cell)
	return Size{Width: cells.X, Height: cells.Y, FillWidth: true, FillHeight: true}
}

func cellSize(caps Capabilities) image.Point { return image.Pt(caps.CellWidth, caps.CellHeight) }

// toPixels keeps its result low enough for the product of two sizes not to overflow.
func toPixels(cols, rows int, cell image.Point) image.Point {
	return image.Pt(min(cols, Unbounded/cell.X)*cell.X, min(rows, Unbounded/cell.Y)*cell.Y)
}

// proportioned returns the size in proportion to size that just fits in room, or just covers it.
func proportioned(size, room image.Point, cover bool) image.Point {
	scale := func(length, to, from int) int {
		return int(min(max((int64(length)*int64(to)+int64(from/2))/int64(from), 1), Unbounded))
	}
	if wider := int64(size.X)*int64(room.Y) > int64(size.Y)*int64(room.X); wider != cover {
		return image.Pt(room.X, scale(size.Y, room.X, size.X))
	}
	return image.Pt(scale(size.X, room.Y, size.Y), room.Y)
}

// arrange returns the cells of the canvas that the picture takes, and what it shows in them.
func (n ImageNode) arrange(c *Canvas, cell image.Point) (Rect, imagecache.Cut) {
	room := toPixels(c.Width(), c.Height(), cell)
	size := room
	if n.scaling != scaleStretch {
		size = proportioned(n.source.Bounds().Size(), room, n.scaling == scaleFill)
	}
	x, width := n.alignX.place(room.X, size.X)
	y, height := n.alignY.place(room.Y, size.Y)
	cells := imagecache.ToCells(image.Pt(width, height), cell)
	col, _ := n.alignX.place(cells.X, c.Width())
	row, _ := n.alignY.place(cells.Y, c.Height())
	return Rect{Col: col, Row: row, Width: cells.X, Height: cells.Y}, imagecache.Cut{Size: size, Window: image.Rect(x, y, x+width, y+height)}
}

// Limits on the pixels that are kept of one picture.
const (
	maxUnclippedPixels = 1 << 22 // of a larger one, only the part that shows is scaled
	maxImagePixels     = 1 << 25 // more than an 8K screen; as package sixel has it
	maxImageSide       = 1 << 14
)

func within(size image.Point, pixels int) bool {
	return size.X <= maxImageSide && size.Y <= maxImageSide && size.X*size.Y <= pixels
}

// Draw implements [Node].
func (n ImageNode) Draw(c Canvas) {
	if n.source == nil || c.clip.Empty() {
		return
	}
	cell := cellSize(c.surface.caps)
	area, shown := n.arrange(&c, cell)
	if c.narrow(area); c.clip.Empty() {
		return
	}
	if !within(shown.Window.Size(), maxUnclippedPixels) || max(area.Width, area.Height) > grid.MaxSize {
		part := c.Visible()
		window := image.Rectangle{Min: toPixels(part.Col, part.Row, cell), Max: toPixels(part.Right(), part.Bottom(), cell)}
		shown.Window = window.Add(shown.Window.Min).Intersect(shown.Window)
		c.narrow(part)
	}
	asText := c.surface.caps.picturesAreText() || !within(shown.Window.Size(), maxImagePixels)
	img := c.surface.images.Get(n.source, imagecache.Look{
		Cut: shown, Cell: cell, Background: c.pen.Bg(), Blocks: asText, Revised: n.revised, Revision: n.revision,
	})
	if asText {
		c.drawTiles(func(col, row int) grid.Cell { return img.HalfBlock(col, row, grid.TrueColor) })
	} else {
		c.drawTiles(c.surface.table.AddImage(img).Tile)
	}
}

func (c *Canvas) drawTiles(tile func(col, row int) grid.Cell) {
	part := c.Visible()
	for y, row := range c.surface.Rows(c.clip) {
		grid.Split(row, c.clip.Col)
		grid.Split(row, c.clip.Right())
		for x := range part.Width {
			row[c.clip.Col+x] = tile(part.Col+x, part.Row+y)
		}
	}
}

// adaptImages redraws the images that have been copied from another screen, where this terminal cannot
// show them as they are.
func (c *Canvas) adaptImages(from *grid.Screen) {
	caps := c.surface.caps
	for _, p := range from.Placements() {
		lacksHalves := caps.Images == ImagesBlocks && p.Image.Halves == nil
		if !caps.picturesAreText() && !lacksHalves && p.Image.CellSize == cellSize(caps) {
			continue
		}
		cols, rows := p.Image.Cells()
		tiles, pixels := image.Rect(0, 0, cols, rows), p.Image.Pixels
		if p.Image.Part != nil && cols*rows > from.Width*from.Height { // most of it cannot show
			tiles = image.Rectangle{}
			for _, strip := range p.Strips {
				tiles = tiles.Union(strip.Tiles())
			}
			pixels = func() *image.NRGBA { return p.Image.Crop(tiles) }
		}
		node := Image(pixels()).Stretch()
		for _, strip := range p.Strips {
			c.Sub(Rect{Col: strip.At.X, Row: strip.At.Y, Width: strip.Width, Height: 1}).
				Draw(Rect{Col: tiles.Min.X - strip.Tile.X, Row: tiles.Min.Y - strip.Tile.Y, Width: tiles.Dx(), Height: tiles.Dy()}, node)
		}
	}
}

// clearLastRow keeps images off the screen's last row. An inline view, which may stand at the bottom
// of the terminal, gets a blank row instead while there is room for one.
func (s *surface) clearLastRow(terminalHeight int) {
	if s.Screen.Height == 0 || !s.table.HasImages() || s.caps.Images == ImagesBlocks {
		return
	}
	last := s.Screen.Rows[s.Screen.Height-1]
	for x, c := range last {
		if !c.IsImage() {
			continue
		}
		if s.Screen.Height < terminalHeight {
			s.Grow(s.Screen.Height + 1)
			return
		}
		id, _, _ := c.Tile()
		last[x] = s.table.Image(id).Blank()
	}
}
