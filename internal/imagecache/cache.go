// Package imagecache scales the pictures of a view, and keeps each for as long as it shows and a
// while after, so that it is scaled and sent once.
package imagecache

import (
	"cmp"
	"image"
	"image/draw"
	"reflect"
	"slices"
	"sync"

	"github.com/flipbook/flipbook/internal/grid"
)

// A Look is everything but its source that decides how a picture looks.
type Look struct {
	Cut        Cut
	Cell       image.Point // in pixels
	Background grid.Color
	Blocks     bool // it is for half blocks, so a cell has two pixels

	Revised  bool // the source changes in place
	Revision int
}

// A Cut is a window on a picture that has been scaled to a size.
type Cut struct {
	Size   image.Point
	Window image.Rectangle
}

// What a Cache keeps of pictures that have left the view, their sources included.
const (
	maxIdleImages     = 256
	maxIdleImageBytes = 64 << 20
)

// A Cache gives a picture the same *grid.Image in frame after frame. The zero Cache is empty.
type Cache struct {
	byLook map[Look][]*entry
	order  []*entry
	frame  int
}

type entry struct {
	look   Look
	source reflect.Value // see identify
	image  *grid.Image
	used   int // the last frame that drew it
}

// Get returns the picture of source with a look.
func (c *Cache) Get(source image.Image, look Look) *grid.Image {
	id := identify(source)
	for _, e := range c.byLook[look] {
		if same(e.source, id) {
			e.used = c.frame
			return e.image
		}
	}
	if c.byLook == nil {
		c.byLook = map[Look][]*entry{}
	}
	e := &entry{look, id, prepare(look, source), c.frame}
	c.byLook[look], c.order = append(c.byLook[look], e), append(c.order, e)
	return e.image
}

// EndFrame drops the pictures that have been out of view the longest, down to the limits.
func (c *Cache) EndFrame() {
	slices.SortFunc(c.order, func(a, b *entry) int { return cmp.Compare(b.used, a.used) })
	count, bytes := 0, 0
	c.order = slices.DeleteFunc(c.order, func(e *entry) bool {
		if e.used == c.frame {
			return false
		}
		size := e.image.Memory()
		if count == maxIdleImages || bytes+size > maxIdleImageBytes {
			c.forget(e)
			return true
		}
		count, bytes = count+1, bytes+size
		return false
	})
	c.frame++
}

func (c *Cache) forget(e *entry) {
	c.byLook[e.look] = slices.DeleteFunc(c.byLook[e.look], func(other *entry) bool { return other == e })
	if len(c.byLook[e.look]) == 0 {
		delete(c.byLook, e.look)
	}
}

// maxSourcePixels is more than any camera takes. A larger source, such as an image.Uniform, is sampled.
const maxSourcePixels = 1 << 28

// prepare returns the picture for a look. Scaling waits until somebody wants the pixels.
func prepare(look Look, source image.Image) *grid.Image {
	bounds := source.Bounds()
	pixels := int(min(int64(bounds.Dx())*int64(bounds.Dy()), maxSourcePixels))
	img := &grid.Image{CellSize: look.Cell, Background: look.Background, SourceBytes: 4 * pixels}
	shown := look.Cut
	if look.Blocks {
		img.CellSize, shown = image.Pt(1, 2), shown.inHalfBlocks(look.Cell)
	}
	img.Size = shown.Window.Size()

	// Half blocks are needed at once, so their cost must not grow with the source.
	if look.Blocks || pixels == maxSourcePixels {
		scaled := scale(sample(source, shown.Size), shown)
		img.Pixels = func() *image.NRGBA { return scaled }
		return img
	}
	if look.Revised {
		frozen := image.NewRGBA(bounds)
		draw.Draw(frozen, bounds, source, bounds.Min, draw.Src)
		source = frozen
	}
	img.Pixels = sync.OnceValue(func() *image.NRGBA { return scale(source, shown) })
	return img
}

// inHalfBlocks returns the cut for a screen whose cells are one pixel wide and two tall.
func (c Cut) inHalfBlocks(cell image.Point) Cut {
	convert := func(p image.Point) image.Point { return ToCells(image.Pt(p.X, 2*p.Y), cell) }
	start := image.Pt(c.Window.Min.X/cell.X, 2*c.Window.Min.Y/cell.Y)
	return Cut{convert(c.Size), image.Rectangle{Min: start, Max: start.Add(convert(c.Window.Size()))}}
}

// ToCells returns how many cells a size in pixels takes.
func ToCells(size, cell image.Point) image.Point {
	return image.Pt((size.X+cell.X-1)/cell.X, (size.Y+cell.Y-1)/cell.Y)
}
